import json

import pytest
from fixtures.models import save_tiny
from fixtures.program import first, refusal, run, seeit

DIALS = {"temperature": 1, "mirostat": 2, "top_k": 5, "cfg_scale": 1.5, "banned_tokens": [500], "max_tokens": 6}


def grow_a_tree(server):
    root = server.ask("Ärger über <b>Öl</b>", system="S", dials=DIALS, seed=1, book={"parts": {"lore": "L"}})
    answers = [root, server.ask("Then?", parent=root["id"], dials=DIALS), server.branch(root, 3, tokens=[7])]
    server.post(f"notes/{server.post('notes', text='A note')['id']}", pinned=True)
    return answers


def stored(server, conversation, answers):
    return [server.get(f"conversations/{conversation}/answers/{answer['id']}") for answer in answers]


def test_a_conversation_outlasts_the_program_and_needs_no_model(serve):
    with serve() as server:
        answers = grow_a_tree(server)
    with serve("--no-model") as server:
        assert stored(server, 1, answers) == answers
        outline = server.get("conversations/1")
        assert (outline["title"], outline["notes"][0]["pinned"]) == ("Ärger über <b>Öl</b>", True)
        assert "No model" in server.post("conversations/1/open", 503)["error"]


def test_a_reopened_answer_is_inspected_branched_and_continued_as_before(serve):
    with serve() as server:
        root, child, _ = grow_a_tree(server)
        funnel = server.inspect(child, 4)
        whole = server.ask(
            "Then?", parent=root["id"], dials=DIALS | {"max_tokens": 12}, seed=child["seed"], book={"send_notes": False}
        )
    with serve() as server:
        assert server.ask("A new one", dials=DIALS)["id"] == 1
        server.post("conversations/1/open")
        assert len(first(server.events(), "conversation")["answers"]) == 4
        assert server.inspect(child, 4) == funnel
        assert server.branch(child, 2)["tokens"][:6] == child["tokens"]
        server.post(f"answers/{child['id']}/continue")
        assert server.finished(child["id"])["tokens"] == whole["tokens"]
        assert stored(server, 1, [child])[0]["tokens"] == whole["tokens"]


def test_another_model_follows_up_but_never_recomputes(serve, tmp_path):
    with serve() as server:
        root = grow_a_tree(server)[0]
    with serve("--model", save_tiny(tmp_path / "other", "llama", spread=0.3)) as server:
        server.post("conversations/1/open")
        for verb, body in [("inspect", {"position": 1}), ("branch", {"position": 1}), ("continue", {}), ("repeat", {})]:
            assert "tiny wrote this answer" in server.post(f"answers/{root['id']}/{verb}", 409, **body)["error"]
        assert server.ask("More", parent=root["id"], dials=DIALS)["model"]["name"] == "other"
        assert server.branch(root, 0, text="Edited", goes_on=False)["text"] == "Edited"


def test_list_search_rename_and_delete(serve, home, tmp_path):
    with serve() as server:
        grow_a_tree(server)
        server.post("clear")
        server.post("answers", 400, question="refused " * 999)
        server.ask("100% other", dials=DIALS, seed=1)
        found = lambda text: [row["id"] for row in server.post("conversations/search", search=text)["conversations"]]  # noqa: E731
        assert [found(text) for text in ("", "äRGER ÜBER", "then?", "0% o", "'; DROP")] == [[2, 1], [1], [1], [2], []]
        server.post("conversations/2/rename", title="Renamed")
        assert [row["title"] for row in seeit("conversations", "renamed", env=home)["conversations"]] == ["Renamed"]
        server.post("conversations/2/rename", 400, title=" ")
        server.post("conversations/2/delete")
        server.post("conversations/2/delete", 404)
        assert found("") == [1]
        assert not any(b"100% other" in file.read_bytes() for file in tmp_path.glob("seeit.db*"))
        assert server.ask("Next", dials=DIALS)["stop"] == "length"
        assert found("") == [3, 1]


def test_export_and_import_lose_nothing(serve, home, tmp_path):
    with serve() as server:
        answers = grow_a_tree(server)
        exported = server.send("GET", "/api/export").read()
    assert run("export", 1, env=home).stdout == exported
    edited = "\ufeff" + json.dumps(json.loads(exported), indent=2).replace("\n", "\r\n")
    (tmp_path / "copy.txt").write_bytes(edited.encode())
    assert seeit("import", tmp_path / "copy.txt", env=home) == {"id": 2}
    with serve("--no-model") as server:
        padded = edited.encode() + b" " * (5 << 20)  # More than any other request may hold.
        assert json.load(server.send("POST", "/api/conversations/import", padded)) == {"id": 3}
        assert stored(server, 2, answers) == stored(server, 3, answers) == answers
        assert server.send("GET", "/api/conversations/3/export").read() == exported


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.update(version=3), "newer See It Think"),
        (lambda file: file.update(version=2), "packed answer must be text"),
        (lambda file: file.update(version=2, answers=["AAAA"]), "damaged"),
        (lambda file: file.pop("format"), "not a conversation"),
        (lambda file: file["answers"].reverse(), "answer 1 of 3"),
        (lambda file: file["answers"][1].update(parent=2), "no answer 2"),
        (lambda file: file["answers"][1].update(id=1), "used twice"),
        (lambda file: file["answers"][1].update(prompt_shared=9999), "prompt_shared must be"),
        (lambda file: file["answers"][2]["fork"].update(position=99), "past its own end"),
        (lambda file: file["answers"][0]["tokens"][0].update(p=7), '"p" must be from 0 to 1'),
        (lambda file: file["answers"][0]["ending"].update(stop="bored"), '"stop" cannot be'),
        (lambda file: file["notes"][0].update(source=9), "note 1 of 1"),
    ],
)
def test_a_spoilt_file_is_refused_whole(serve, home, tmp_path, spoil, cause):
    with serve() as server:
        grow_a_tree(server)
        file = server.get("export")
    spoil(file)
    (tmp_path / "bad.json").write_text(json.dumps(file))
    assert cause in refusal("import", tmp_path / "bad.json", env=home)
    assert len(seeit("conversations", env=home)["conversations"]) == 1
