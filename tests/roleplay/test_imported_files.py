"""Imports as they are stored, played and exported."""

import json
import zipfile

import pytest
from fixtures.models import tiny_tokenizer
from fixtures.program import Server, run, seeit
from fixtures.roleplay import archive, as_bytes, card, chat, lorebook, message, png, text_chunk, upload

CHAT = [
    message("Hello.", swipes=["Hello.", "Hey."], swipe_id=0),
    message("One", True, send_date=1717600000000),
    message("A secret", True, is_system=True, send_date="no date at all"),
    message("Two", True, send_date=None),
    message("B, edited", swipes=["A", "B", "C"], swipe_id="1", extra={"model": "big-model"}),
    message("And more."),
    message("Well?", True),
]


@pytest.fixture
def home(tmp_path):
    return {"SEEIT_HOME": str(tmp_path / "home")}


@pytest.fixture
def server(tiny_original, home):
    with Server("--model", tiny_original, env=home) as started:
        yield started


def original(server, file):
    return server.send("POST", "/api/imports/original", json.dumps({"id": file["id"]})).read()


def portrait(server, file):
    return server.send("GET", f"/api/imports/portrait?id={file['id']}")


def test_a_card_keeps_its_original_and_gets_a_portrait_and_a_cost(server):
    picture = png(text_chunk("chara", card(mes_example="", personality="", scenario="")))
    file = upload(server, picture, "Zo%C3%AB%20v2.json")
    assert (file["name"], file["file_name"], original(server, file)) == ("Zoë", "Zoë v2.json", picture)
    assert portrait(server, file).read() == png()
    assert upload(server, picture)["id"] == file["id"]
    listed = server.get("imports")["files"]
    assert [file["name"] for file in listed] == ["Zoë", "Odile", "Tock"]
    counts = [len(tiny_tokenizer().encode(text)) for text in ("Zoë mends clocks.\nShe hums.", "Hello, User.")]
    assert listed[0]["cost"] == {"permanent": counts[0], "temporary": counts[1]}


def test_an_archive_with_200_mb_of_pictures_and_a_portrait_that_is_a_script(server):
    def charx(icon, **more):
        assets = [{"type": "icon", "name": "main", "uri": "embeded://assets/icon.png"}]
        return archive(
            {"card.json": as_bytes(card(3, assets=assets, tags=list(more))), "assets/icon.png": icon} | more,
            zipfile.ZIP_STORED,
        )

    assert portrait(server, upload(server, charx(png(), big=bytes(200_000_000)))).headers["Content-Type"] == "image/png"
    assert portrait(server, upload(server, charx(b"<svg onload='go()'/>"))).status == 404


def test_a_refused_file_changes_nothing(server):
    before = [server.get(path) for path in ("imports", "conversations", "presets")]
    for bad, cause in [
        (png(), "no character card"),
        (chat(*CHAT)[:-9], "Line 8: It is not valid JSON: it is cut off"),
        (archive({"card.json": bytes(40_000_000)}), "limit"),
    ]:
        assert cause in upload(server, bad)["error"]
    assert [server.get(path) for path in ("imports", "conversations", "presets")] == before


def test_a_presets_secrets_are_never_stored_and_it_replaces_no_saved_preset(server, tmp_path):
    server.post("presets", name="Mine", dials={"top_k": 3})
    secrets = {
        "proxy_password": "hunter2",
        "custom_include_headers": "X-Key: hunter2",
        "extensions": {"a": {"api_key": "hunter2"}},
    }
    file = upload(server, {"temperature": 0.4, "prompts": []} | secrets, "Mine.json")
    assert json.loads(original(server, file)) == {"temperature": 0.4, "prompts": [], "extensions": {"a": {}}}
    assert "proxy_password" in file["unused"][1] + file["unused"][2]
    assert not any(b"hunter2" in path.read_bytes() for path in (tmp_path / "home").glob("seeit.db*"))
    saved = {
        preset["name"]: preset["dials"]["temperature"] for preset in server.get("presets")["presets"] if preset["saved"]
    }
    assert saved == {"Mine": 0, "Mine (2)": 0.4}


def test_a_chats_swipes_are_branches_and_its_hidden_messages_are_not_sent(server):
    zoe = upload(server, card(first_mes="UNUSED", mes_example=""))
    file = upload(server, chat(*CHAT).replace(b"\n", b"\r\n").decode().encode("utf-8-sig"), "chat.txt")
    newest = server.post(f"conversations/{file['conversation']}/open")["newest"]
    answers = server.get(f"conversations/{file['conversation']}")["answers"]
    text_of = {answer["id"]: answer["ending"]["text"] for answer in answers} | {None: None}
    assert [(text_of[answer["parent"]], answer["ending"]["text"]) for answer in answers] == [
        (None, "Hey."),
        (None, "Hello."),
        ("Hello.", "A"),
        ("Hello.", "C"),
        ("Hello.", "B, edited"),
        ("B, edited", "And more."),
        ("And more.", ""),
    ]
    book = server.get(f"answers/{newest}")["book"]
    assert (book["play"]["character"], book["play"]["user"]) == (zoe["id"], "Ann")
    parts = server.post("book", parent=newest, question="So.", book=book)["parts"]
    assert [part["text"] for part in parts[3:-1]] == ["Hello.", "One\n\nTwo", "B, edited", "And more.", "Well?", "So."]


def test_an_exported_chat_gives_back_what_was_imported(home, tmp_path):
    (path := tmp_path / "chat.jsonl").write_bytes(chat(*CHAT))
    number = seeit("import", path, env=home)["conversation"]
    # Also by way of our own file.
    (copy := tmp_path / "copy.json").write_text(json.dumps(seeit("export", number, env=home)))
    exported = run("export", seeit("import", copy, env=home)["id"], "--sillytavern", env=home).stdout
    header, *lines = map(json.loads, exported.splitlines())
    assert (header["user_name"], header["character_name"], header["chat_metadata"]) == ("Ann", "Zoë", {})
    for line, given in zip(lines, CHAT, strict=True):
        assert {name: line[name] for name in ("name", "is_user", "mes")} == {
            name: given[name] for name in ("name", "is_user", "mes")
        }
        assert (line["is_system"], line["send_date"]) == (
            given.get("is_system", False),
            given["send_date"] or line["send_date"],
        )
    assert [(line["swipes"], line["swipe_id"]) for line in (lines[0], lines[4])] == [
        (["Hello.", "Hey."], 0),
        (["A", "B, edited", "C"], 1),
    ]


def test_a_played_chat_outlasts_its_files_and_exports_with_its_greeting_and_retries(server):
    zoe = upload(server, card(1, personality="", scenario="", mes_example=""))
    lore = upload(server, lorebook({"key": ["clock"], "content": "It is late."}))
    how = {
        "book": {"play": {"character": zoe["id"], "lorebooks": [lore["id"]], "user": "Ann"}},
        "dials": {"max_tokens": 4, "temperature": 2},
    }
    tries = [server.ask("A clock?", seed=seed, **how) for seed in (1, 2)]
    assert tries[0]["prompt_tokens"] == server.post("book", question="A clock?", **how)["tokens"]
    exported = server.send("POST", "/api/conversations/1/sillytavern").read().splitlines()
    lines = [json.loads(line) for line in exported[1:]]
    assert [(line["name"], line["mes"]) for line in lines] == [
        ("Zoë", "Hello, Ann."),
        ("Ann", "A clock?"),
        ("Zoë", tries[1]["text"]),
    ]
    assert lines[2]["swipes"] == [answer["text"] for answer in tries]

    server.post("imports/delete", id=lore["id"])
    assert "not here" in server.post("answers", 404, question="Hi", **how)["error"]
    server.post("clear")
    server.post("conversations/1/open")
    sent = server.post(f"answers/{tries[0]['id']}/book", with_tokens=True)
    assert (sent["prompt_ids"], sent["parts"][0]["why"]) == (
        tries[0]["prompt_ids"],
        "Fired by “clock” in the last message",
    )
