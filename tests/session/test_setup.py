"""The conversation owns its set-up and its shown path, and experiments leave both alone."""

import json

import pytest
from fixtures.program import Server, first, ids_of
from fixtures.roleplay import card, chat, lorebook, message, upload
from transformers import AutoTokenizer

SHORT = {"temperature": 1.25, "max_tokens": 3, "banned_tokens": [500]}
TRIAL = {"kind": "dials", "group": 1, "column": 0, "label": "Hot"}


@pytest.fixture
def serve(tiny, tmp_path):
    return lambda home="home": Server("--model", tiny, env={"SEEIT_HOME": str(tmp_path / home)})


def ask(server, question=None, **body):
    return server.ask(question, use_setup=True, **body)


def play(server, persona="A sailor.", **files):
    book = {"take_notes": False, "parts": {"persona": persona}, "play": {"user": "Ann"} | files}
    return server.post("setup", dials=SHORT, book=book, reading=True)


def sent(server, answer):
    return server.post(f"answers/{answer['id']}/book")["prompt"]


def without_revision(setup):
    return setup | {"revision": 0}


def lines_of(server):
    return [json.loads(line) for line in server.send("POST", "/api/conversations/1/sillytavern").read().splitlines()]


def test_a_roleplay_goes_on_as_it_was_after_a_restart(serve):
    with serve() as server:
        lore = upload(server, lorebook({"constant": True, "content": "Foxes are red."}))["id"]
        setup = play(server, character=upload(server, card())["id"], lorebooks=[lore])
        before = ask(server, "Hello")
    with serve() as server:
        assert server.get("setup")["dials"]["temperature"] == 0
        server.post("conversations/1/open")
        assert without_revision(server.get("setup")) == without_revision(setup)
        after = ask(server, "Again")
        assert (after["parent"], after["dials"]["temperature"]) == (before["id"], 1.25)
        for text in ("You are Zoë.", "mends clocks", "A sailor.", "Foxes are red."):
            assert text in sent(server, after)


def test_a_request_without_the_setup_gets_the_released_defaults_and_leaves_it_alone(serve):
    with serve() as server:
        setup = play(server, character="odile")
        answer = server.finished(server.post("answers", question="Hi", dials={"max_tokens": 1})["id"])
        assert (answer["system"], answer["dials"]["temperature"], answer["parent"]) == (None, 0, None)
        assert "play" not in answer["book"]
        assert server.get("setup") == setup


def test_a_conversation_with_no_setup_of_its_own_goes_on_as_its_last_answer_was_asked(serve):
    with serve() as server:
        server.ask("Hi", system="Be odd.\nVery.", dials=SHORT, book={"context": 200})
        server.post("clear")
        server.post("conversations/1/open")
        setup = server.get("setup")
        assert (setup["system"], setup["book"]["context"]) == ("Be odd.\nVery.", 200)
        assert setup["dials"] == setup["dials"] | SHORT


def test_exports_and_searches_follow_the_shown_path(serve):
    with serve() as server:
        server.post("setup", dials=SHORT, book={})
        turns = [ask(server, f"Turn {number}") for number in (1, 2, 3)]
        retry = ask(server, beside=turns[0]["id"])
        assert (retry["parent"], retry["question"]) == (None, "Turn 1")
        assert server.post("show", answer=turns[0]["id"], onward=True) == {"shown": turns[2]["id"]}
    with serve() as server:
        assert [line["mes"] for line in lines_of(server) if line.get("is_user")] == ["Turn 1", "Turn 2", "Turn 3"]
        assert server.send("POST", "/api/conversations/1/handout").read().count(b'"question":"Turn ') == 3
        hit = server.post("conversations/search", search="turn 1")["conversations"][0]["match"]["answer"]
        assert server.post("conversations/1/open", answer=hit) == {"newest": retry["id"], "shown": turns[2]["id"]}


def test_an_imported_chat_keeps_the_users_setup_and_brings_its_character(serve):
    with serve() as server:
        character = upload(server, card())["id"]
        lore = upload(server, lorebook({"constant": True, "content": "Foxes are red."}))["id"]
        book = {"take_notes": True, "parts": {"persona": "A sailor."}, "play": {"lorebooks": [lore]}}
        server.post("setup", system="Mine.", dials=SHORT, book=book)
        conversation = upload(server, chat(message("Hi", True), message("Hello")))["conversation"]
        server.post(f"conversations/{conversation}/open")
        setup = server.get("setup")
        assert (setup["system"], setup["book"]["parts"]["persona"]["text"]) == ("Mine.", "A sailor.")
        assert setup["book"]["take_notes"]
        assert (setup["book"]["play"]["lorebooks"], setup["book"]["play"]["character"]) == ([lore], character)


def test_an_imported_chat_finds_a_character_that_comes_with_the_program(serve):
    with serve() as server:
        imported = upload(server, chat(message("Hi", True), message("Hello")).replace(b"Zo\\u00eb", b"Tock"))
        server.post(f"conversations/{imported['conversation']}/open")
        assert server.get("setup")["book"]["play"]["character"] == "tock"


def test_a_deleted_lorebook_is_named_and_the_chat_goes_on_without_it(serve):
    with serve() as server:
        woods = lorebook({"constant": True, "content": "Foxes are red."})
        lore = upload(server, woods, "Woods.json")["id"]
        play(server, lorebooks=[lore])
        ask(server, "Hello")
        server.post("imports/delete", id=lore)
    with serve() as server:
        server.post("conversations/1/open")
        assert server.get("setup")["missing_files"] == [{"id": lore, "name": "Woods"}]
        assert "Foxes" not in sent(server, ask(server, "Still there?"))
        upload(server, woods, "Woods.json")
        assert server.get("setup")["missing_files"] == []


def test_an_export_carries_its_setup_and_files_to_another_install(serve):
    with serve() as server:
        lore = upload(server, lorebook({"constant": True, "content": "Foxes are red."}), "Woods.json")["id"]
        setup = play(server, character=upload(server, card())["id"], lorebooks=[lore])
        ask(server, "Hello")
        file = server.send("GET", "/api/export").read()
    with serve("other") as server:
        imported = upload(server, file, "mine.json")
        assert "The lorebook “Woods”" in imported["used"]
        server.post(f"conversations/{imported['conversation']}/open")
        assert without_revision(server.get("setup")) == without_revision(setup)
        prompt = sent(server, ask(server, "Again"))
        assert "Foxes are red." in prompt and "mends clocks" in prompt


def test_the_greeting_and_the_characters_name_are_found_and_are_in_a_handout(serve):
    with serve() as server:
        play(server, character=upload(server, card(first_mes="Tick tock, stranger."))["id"])
        ask(server, "Hello")
        for search in ("TICK TOCK", "zoë"):
            assert server.post("conversations/search", search=search)["conversations"][0]["match"]["answer"] == 1
        handout = server.send("POST", "/api/conversations/1/handout").read().decode()
        assert '"character":"Zoë","greeting":"Tick tock, stranger."' in handout
        assert "A sailor" not in handout and "mends clocks" not in handout


def test_a_lesson_only_borrows_the_wall(serve):
    with serve() as server:
        mine = server.post("setup", dials=SHORT, book={"context": 300})
        chatted = ask(server, "Mine")
        lesson = {"name": server.get("lessons")["lessons"][0]["name"], "step": 1, "answers": [None, 7]}
        server.post("lesson", **lesson)
        assert server.post("setup", reset=True, book={"context": 64})["dials"]["temperature"] == 0
        server.post("clear")
        assert first(server.events(), "lesson")["lesson"] == lesson
        ask(server, "A step", dials=SHORT)
        server.post("lesson/end")
        assert without_revision(server.get("setup")) == without_revision(mine)
        assert ask(server, "Mine again")["parent"] == chatted["id"]

        server.post("lesson", **lesson)
        server.post("conversations/1/delete")
        ask(server, "A step")
        server.post("lesson/end")
        assert ask(server, "Anew")["parent"] is None


def test_an_experiment_leaves_the_chat_alone_until_it_is_kept(serve):
    with serve() as server:
        server.post("setup", dials=SHORT, book={})
        chatted = ask(server, "Chat")
        trial = ask(server, beside=chatted["id"], aside=TRIAL, dials=SHORT | {"top_k": 7})
        branch = server.branch(trial, 1, tokens=[7])
        assert (branch["aside"], branch["dials"]["top_k"]) == (TRIAL, 7)
        assert lines_of(server)[-1]["swipes"] == [chatted["text"]]
        assert ask(server, "Next")["parent"] == chatted["id"]
        server.post("show", answer=branch["id"])
        assert ask(server, "Other")["parent"] == branch["id"]
        assert server.get(f"answers/{branch['id']}")["aside"] is None


def test_a_second_click_on_ask_is_refused(serve):
    with serve() as server:
        server.post("answers", question="Hi", use_setup=True, paused=True)
        assert "not finished" in server.post("answers", 409, question="Hi", use_setup=True)["error"]


def test_asking_again_says_what_changed_in_the_book(serve):
    with serve() as server:
        server.post("setup", dials={"max_tokens": 3}, book={})
        answer = ask(server, "Hi")
        same = ask(server, beside=answer["id"])
        assert (same["changed_parts"], ids_of(same)) == ([], ids_of(answer))
        server.post("notes", text="A fact.")
        assert ask(server, beside=answer["id"])["changed_parts"] == ["whiteboard"]


def test_a_model_switch_is_not_blamed_on_the_user(serve, tiny):
    with serve() as server:
        answer = server.post("answers", question="Hi", paused=True)["id"]
        server.switch(tiny, precision="int4")
        ended = server.finished(answer)
        assert (ended["stop"], ended["why"]) == ("stopped", "Another model took over, which ended it.")
        assert ended["model"]["identity"] != server.get("model")["model"]["identity"]


def test_bans_cross_models_as_words_and_a_base_models_prompt_stands_aside(smol, gpt2, tmp_path):
    ours, theirs = (AutoTokenizer.from_pretrained(folder) for folder in (smol, gpt2))
    dials = {"banned_tokens": ours.encode(" Paris<|im_start|>"), "max_tokens": 2}
    with Server("--model", smol, env={"SEEIT_HOME": str(tmp_path)}) as server:
        server.post("presets", name="No Paris", dials=dials)
        server.post("setup", dials=dials, book={})
        chatted = ask(server, "Hi")
        server.switch(gpt2)
        preset, setup = server.get("presets")["presets"][-1], server.get("setup")
        assert preset["dials"]["banned_tokens"] == setup["dials"]["banned_tokens"] == theirs.encode(" Paris")
        assert "<|im_start|>" in preset["notice"] and setup["notices"] == [preset["notice"]]
        prompt = ask(server, "Once upon")
        assert (prompt["aside"]["kind"], prompt["parent"], prompt["system"]) == ("prompt", None, None)

        server.switch(smol)
        assert server.get("setup")["dials"]["banned_tokens"] == dials["banned_tokens"]
        assert ask(server, "And?")["parent"] == chatted["id"]


def exported(server, conversation=1):
    return server.send("GET", f"/api/conversations/{conversation}/export").read().decode()


@pytest.mark.parametrize("played", [True, False])
def test_a_clients_chat_gets_nothing_of_the_roleplay_on_the_wall(serve, played):
    with serve() as server:
        lore = upload(server, lorebook({"constant": True, "content": "Foxes are red."}))["id"]
        before = play(server, character=upload(server, card())["id"], lorebooks=[lore])
        server.post("setup", system="A private rule.")
        if played:
            ask(server, "Hello")
        server.as_client("/v1/chat/completions", messages=[{"role": "user", "content": "Hi"}], max_tokens=2)
        follow_up = ask(server, "And then?")
        everything = sent(server, follow_up) + exported(server, 1 + played)
        assert [word for word in ("clocks", "Foxes", "sailor", "private rule") if word in everything] == []
        server.post("clear")
        assert server.get("setup")["book"] == before["book"]


def test_preparing_the_next_chat_leaves_the_open_one_alone(serve):
    with serve() as server:
        before = play(server, character=upload(server, card())["id"])
        ask(server, "Hello")
        stored = exported(server)
        book = before["book"] | {"play": before["book"]["play"] | {"user": "Bea"}}
        assert server.post("setup", next_chat={"book": book, "dials": {"top_k": 7}})["book"] == before["book"]
        assert exported(server) == stored
        server.post("clear")
        after = server.get("setup")
        assert (after["book"]["play"]["user"], after["dials"]["top_k"], after["next_chat"]) == ("Bea", 7, None)
        assert exported(server) == stored


def test_an_export_carries_the_preset_that_its_dials_began_from(serve):
    with serve() as server:
        preset = upload(server, {"temp": 0.8, "top_k": 12, "genamt": 3}, "Mild.json")
        server.post("setup", dials=preset["dials"], book={"take_notes": False})
        server.post("setup", dials=preset["dials"] | {"top_k": 13})
        ask(server, "Hello")
        assert [file["name"] for file in json.loads(exported(server))["files"]] == ["Mild"]


def test_a_tuned_preset_keeps_dry_and_the_penalty_on_for_llama_cpp(serve):
    theirs = {"temp": 0.8, "dry_multiplier": 0.8, "dry_penalty_last_n": 0, "rep_pen": 1.1, "rep_pen_range": 0}
    with serve() as server:
        preset = upload(server, theirs)
        reply = server.post("presets/export", dials=preset["dials"] | {"temperature": 1.2}, base=preset["id"])
    assert json.loads(reply["file"]) == theirs | {"temp": 1.2, "dry_penalty_last_n": 8192, "rep_pen_range": 8192}


def test_an_edited_lorebook_gets_a_name_of_its_own(serve):
    versions = [lorebook({"constant": True, "content": f"Foxes are {colour}."}) for colour in ("red", "grey", "grey")]
    with serve() as server:
        first, second, again = (upload(server, version, "Woods.json") for version in versions)
    assert [file["name"] for file in (first, second, again)] == ["Woods", "Woods (2)", "Woods (2)"]
    assert second["earlier_versions"] == [first["id"]]


def test_texts_that_were_written_beside_a_chat_are_found(serve):
    with serve() as server:
        server.post("setup", dials=SHORT, book={"take_notes": False})
        ask(server, "Hello")
        server.post("setup", raw=True)
        texts = [ask(server, text) for text in ("Once a zebra", "Twice a yak")]
        for word, text in zip(("zebra", "yak"), texts, strict=True):
            (found,) = server.post("conversations/search", search=word)["conversations"]
            assert found["match"]["answer"] == text["id"]
