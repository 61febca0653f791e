import pytest
from fixtures.engines import wait_until
from fixtures.mock_engine import FINISH, MockEngine, token
from fixtures.notes import LANGUAGES, MESSAGES, SETS, SYSTEM, measure, tell
from fixtures.program import Server, first, ids_of

NOTES = {"take_notes": True}


def whiteboard(wall, answer, **book):
    parts = wall.post("book", parent=answer["id"], system=SYSTEM, book=book)["parts"]
    return "".join(part["text"] for part in parts if part["kind"] == "whiteboard" and not part["dropped"])


def test_notes_are_a_second_trip_on_a_fork_and_go_into_later_books(wall):
    told, notes = tell(wall, "The meeting is on Tuesday at 4 pm.")
    assert notes[0]["evidence"] == "The meeting is on Tuesday at 4 pm."
    trip = told["note_trip"]
    assert trip["sent"] > trip["cached"] >= told["prompt_tokens"] + told["length"] - 2
    assert notes[0]["text"] in trip["text"]
    assert notes[0]["text"] in whiteboard(wall, told)

    counted = wall.post("book", question="When?", parent=told["id"], system=SYSTEM, with_tokens=True)
    assert wall.ask("When?", parent=told["id"], system=SYSTEM)["prompt_ids"] == counted["prompt_ids"]
    other_branch = wall.ask("Hello.", dials={"max_tokens": 2})
    assert whiteboard(wall, other_branch) == ""
    assert other_branch["note_trip"] is None


def test_the_next_book_is_read_ahead_as_far_as_its_question(wall):
    told = tell(wall, "My dog is called Biscuit.")[0]
    told = tell(wall, "The password is tangerine.", parent=told["id"])[0]

    def has_read_ahead():
        last = max(wall.get("monitor")["activity"], key=lambda stretch: stretch["begin_ms"])
        return last["kind"] == "prefill" and last["end_ms"]

    wait_until(has_read_ahead)
    answer = wall.ask("Who", parent=told["id"], system=SYSTEM, dials={"max_tokens": 1})
    # It reads the question, and the marks that end that message and start the answer.
    assert answer["prompt_tokens"] - answer["timing"]["cached_tokens"] <= 8


def test_a_later_exchange_is_noted_and_not_the_first_again(wall):
    told = tell(wall, "My dog is called Biscuit.")[0]
    assert "tangerine" in tell(wall, "The password is tangerine.", parent=told["id"])[1][0]["text"]


@pytest.fixture(scope="module")
def quick_wall():
    """Rules choose the user's statements, so a mock that says nothing will do for the model."""
    with MockEngine([token("."), FINISH]) as engine, Server("--engine", engine.url) as wall:
        yield wall


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_plain_facts_are_kept_and_small_talk_is_not(quick_wall, language, name):
    result = measure(quick_wall, MESSAGES[language][name], answer_tokens=4)
    assert (result.missed, result.unsaid) == ([], [])
    assert len(result.needless) <= 2, result.needless


def test_i_live_in_lisbon_is_noted_in_the_users_own_words(wall):
    [note] = tell(wall, "I live in Lisbon.")[1]
    assert (note["text"], note["evidence"], note["basis"]) == ("I live in Lisbon.", "I live in Lisbon.", "question")


def test_an_invented_note_stays_out_until_the_user_vouches_for_it():
    with MockEngine() as engine, Server("--engine", engine.url) as wall:
        told = wall.ask("I live in Lisbon.")
        engine.script = [token("- Lisbon is sunny.", {"- Lisbon is sunny.": 1}), FINISH]
        wall.post(f"answers/{told['id']}/notes")
        invented = next(
            event["note"] for event in wall.events() if event["type"] == "note" and event["note"]["flagged"]
        )
        assert (invented["text"], invented["evidence"]) == ("Lisbon is sunny.", "The exchange never says “sunny”.")
        assert whiteboard(wall, told).endswith("- I live in Lisbon.")
        wall.post(f"notes/{invented['id']}", text=invented["text"])
        assert whiteboard(wall, told).endswith("- I live in Lisbon.\n- Lisbon is sunny.")


def test_editing_switching_off_and_deleting(wall):
    answer = wall.ask("Hello.", dials={"max_tokens": 2})
    note = wall.post("notes", text="The key is red.")["id"]
    wall.post(f"notes/{note}", text="The key is blue.")
    assert whiteboard(wall, answer).endswith("- The key is blue.")
    assert whiteboard(wall, answer, send_notes=False) == whiteboard(wall, answer, notes_budget=5) == ""
    wall.post(f"notes/{note}", off=True)
    assert whiteboard(wall, answer) == ""
    assert "1 to 1000 bytes" in wall.post(f"notes/{note}", 400, text=" ")["error"]
    wall.post(f"notes/{note}/delete")
    wall.post(f"notes/{note}", 404, pinned=True)


def test_repeat_sends_the_same_book_whatever_the_whiteboard_says_now(wall):
    answer = wall.ask("Tell me a story.", dials={"temperature": 1, "max_tokens": 8})
    wall.post("notes", text="The hero is a snail.")
    again = wall.finished(wall.post(f"answers/{answer['id']}/repeat")["id"])
    assert (again["prompt_ids"], ids_of(again)) == (answer["prompt_ids"], ids_of(answer))


def test_the_context_dial_ends_an_answer_and_a_larger_one_is_only_counted(wall):
    answer = wall.ask("Write a long story.", book={"context": 48})
    assert (answer["stop"], answer["prompt_tokens"] + answer["length"]) == ("context", 48)
    plan = {"question": "word " * 9000, "book": {"context": 24000}}
    assert wall.post("book", **plan)["problem"] is None
    assert "context of 8192" in wall.post("answers", 400, **plan)["error"]


def test_a_prefill_starts_the_answer_and_stays_in_the_history(wall):
    answer = wall.ask("Name a colour.", book={"parts": {"prefill": "My pick is"}}, dials={"max_tokens": 3})
    assert f"My pick is{answer['text']}<|im_end|>" in wall.post("book", parent=answer["id"])["prompt"]


def test_a_long_prefill_says_how_long_is_left(wall):
    answer = wall.post("answers", question="many words " * 1500)["id"]
    assert first(wall.events(f"answers/{answer}/events"), "prefill")["ms_left"] > 0


def test_a_base_model_takes_no_notes(gpt2):
    with Server("--model", gpt2) as server:
        answer = server.ask("Once upon", book=NOTES, dials={"max_tokens": 2})
        assert "base model" in server.post(f"answers/{answer['id']}/notes", 400)["error"]
        assert answer["note_trip"] is None
