import math

import pytest
from fixtures.program import first, ids_of, read_events

STORY = "Write a long story about a lighthouse."
WARM = {"temperature": 1, "max_tokens": 12}


def test_a_stream_resumes_from_any_number(wall):
    answer = wall.ask(STORY, dials=WARM, seed=1)
    path = f"answers/{answer['id']}/events"
    events = list(wall.events(path))
    assert [event["token"] for event in events if event["type"] == "token"] == answer["tokens"]
    assert (events[0]["type"], events[-1]["type"]) == ("answer", "end")
    assert list(wall.events(f"{path}?after={events[4]['number']}")) == events[5:]
    headers = {"Authorization": f"Bearer {wall.secret}", "Last-Event-ID": events[7]["number"]}
    assert list(read_events(wall.send("GET", f"/api/{path}", headers=headers))) == events[8:]


def test_a_paused_answer_and_200_open_streams_hold_up_nothing(wall):
    streams = [wall.send("GET", "/api/events") for _ in range(200)]  # Nobody reads them yet.
    paused = wall.post("answers", question=STORY, paused=True)["id"]
    wall.post(f"answers/{paused}/step")
    first(wall.events(f"answers/{paused}/events"), "token")

    other = wall.ask("What is the capital of France?", dials={"max_tokens": 10})
    assert "Paris" in other["text"]
    assert len(wall.get(f"answers/{paused}")["tokens"]) == 1
    wall.post(f"answers/{paused}/stop")
    assert wall.finished(paused)["stop"] == "stopped"

    for stream in streams:
        events, heard = read_events(stream), []
        while (event := next(events))["type"] != "end":
            heard += [event["token"]] if event["type"] == "token" and event["answer"] == other["id"] else []
        assert heard == other["tokens"]
        stream.close()


def test_stop_ends_a_long_prefill(wall):
    answer_id = wall.post("answers", question="word " * 7000)["id"]
    first(wall.events(f"answers/{answer_id}/events"), "prefill")
    wall.post(f"answers/{answer_id}/stop")
    answer = wall.finished(answer_id)
    assert (answer["stop"], answer["tokens"]) == ("stopped", [])


@pytest.mark.parametrize(
    "dials", [{}, {"temperature": 1, "mirostat": 2}, {"temperature": 1, "cfg_scale": 1.5, "dry_multiplier": 1}]
)
def test_continue_writes_what_one_long_answer_would(wall, dials):
    answer = wall.ask(STORY, dials=dials | {"max_tokens": 8}, seed=5)
    assert answer["stop"] == "length"
    wall.post(f"answers/{answer['id']}/continue")
    continued, whole = wall.finished(answer["id"]), wall.ask(STORY, dials=dials | {"max_tokens": 16}, seed=5)
    assert (continued["tokens"], continued["text"]) == (whole["tokens"], whole["text"])


def test_an_ended_answer_cannot_go_on_and_an_unfinished_one_cannot_be_followed(wall):
    ended = wall.ask("What is the capital of France?", system="Keep it short.")
    assert "end token" in wall.post(f"answers/{ended['id']}/continue", 409)["error"]
    paused = wall.post("answers", question=STORY, paused=True)["id"]
    assert "not finished" in wall.post("answers", 409, question="And then?", parent=paused)["error"]


def test_a_follow_up_sees_the_chat_and_reuses_the_cache(wall):
    told = wall.ask("My dog is called Biscuit.", dials={"max_tokens": 20})
    asked = wall.ask("What is my dog called?", parent=told["id"], dials={"max_tokens": 20})
    assert "Biscuit" in asked["text"]
    assert asked["timing"]["cached_tokens"] >= len(told["prompt_ids"])


def test_a_branch_goes_on_from_another_guess_and_destroys_nothing(wall):
    trunk = wall.ask(STORY, dials=WARM, seed=2)
    other = next(guess for guess in trunk["tokens"][5]["top"] if guess["id"] != trunk["tokens"][5]["id"])
    branch = wall.branch(trunk, 5, tokens=[other["id"]])
    assert branch["tokens"][:5] == trunk["tokens"][:5]
    assert {key: branch["tokens"][5][key] for key in other} == other
    assert [token["picked_by"] for token in branch["tokens"][5:7]] == ["hand", "dice"]
    assert wall.get(f"answers/{trunk['id']}") == trunk
    assert ids_of(wall.branch(trunk, 5, tokens=[trunk["tokens"][5]["id"]]))[:12] == ids_of(trunk)
    assert "cannot branch at 13" in wall.post(f"answers/{trunk['id']}/branch", 400, position=13)["error"]


def test_typed_text_stays_text(wall):
    branch = wall.branch(wall.ask(STORY, dials=WARM), 0, text="a<|im_end|>b", goes_on=False)
    assert (branch["text"], branch["stop"]) == ("a<|im_end|>b", "typed")


def test_the_summary_counts_what_each_dial_did(wall):
    answer = wall.ask(STORY, dials=WARM | {"top_k": 100_000, "min_p": 0.1}, seed=1)
    acted = {stage["name"]: (stage["acted"], stage["tokens"]) for stage in answer["summary"]["stages"]}
    assert acted == {"top_k": (0, 12), "min_p": (12, 12), "temperature": (0, 12)}
    assert answer["summary"]["log10_p"] == pytest.approx(
        sum(math.log10(token["p"]) for token in answer["tokens"]), abs=1e-4
    )


def test_clearing_forgets_everything_even_in_mid_answer(wall):
    running = wall.post("answers", question=STORY)["id"]
    wall.post("clear")
    assert "no answer" in wall.get(f"answers/{running}")["error"]
    events = wall.events()
    assert [next(events)["type"], next(events)["status"]["state"]] == ["cleared", "ready"]


def test_continuing_an_earlier_answer_leaves_a_later_one_as_it_was(wall):
    guided = {"temperature": 1, "cfg_scale": 2, "max_tokens": 6}
    earlier = wall.ask(STORY, dials={"max_tokens": 6})
    later = wall.ask("And then?", parent=earlier["id"], dials=guided, seed=1)
    wall.post(f"answers/{earlier['id']}/continue", paused=True)
    assert wall.inspect(later, 2)["pick"] == later["tokens"][2]["id"]
    wall.post(f"answers/{earlier['id']}/pace", paused=False)
    wall.finished(earlier["id"])
    assert wall.branch(later, 0)["tokens"] == later["tokens"]
