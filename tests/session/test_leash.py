from fixtures.program import Server, ids_of, seeit

STORY = "Write a long story about a lighthouse."
LOOPING = {"repeat_penalty": 0.5, "max_tokens": 200}


def test_the_leash_ends_a_loop_which_can_go_on_or_be_broken(wall):
    answer = wall.ask(STORY, dials=LOOPING, leash={"loop_repeats": 5})
    assert answer["stop"] == "loop"
    begin, again, ids = answer["loop"]["begin"], answer["loop"]["again"], ids_of(answer)
    assert ids[again:] == ids[begin : begin + len(ids) - again]
    assert len(ids) - begin >= 4 * (again - begin)

    wall.post(f"answers/{answer['id']}/continue")
    assert ids_of(wall.finished(answer["id"]))[:200] == ids_of(wall.ask(STORY, dials=LOOPING))
    assert wall.ask(STORY, dials=LOOPING | {"repeat_penalty": 1.2}, leash={"loop_repeats": 5})["stop"] != "loop"


def test_reasoning_is_closed_at_its_budget(tiny):
    flags = ["--model", tiny, "--raw", "--max-tokens", 12, "--ban", "499,500", "Hi<think>"]
    tokens = seeit("ask", "--reasoning-tokens", 4, *flags)["tokens"]
    closing = next(index for index, token in enumerate(tokens) if token["picked_by"] == "leash")
    assert (tokens[closing]["text"], len(tokens)) == ("</think>", 12)
    assert [token["part"] for token in tokens[:closing]].count("reasoning") >= 4
    assert tokens[-1]["part"] == "answer"
    assert "leash" not in [token["picked_by"] for token in seeit("ask", *flags)["tokens"]]


def test_the_leash_is_kept_for_each_model(tiny, tiny_original, tmp_path):
    home = {"SEEIT_HOME": str(tmp_path)}
    with Server("--model", tiny, env=home) as server:
        server.post("leash", reasoning_tokens=9)
        assert "from 2 to" in server.post("leash", 400, loop_repeats=1)["error"]
    with Server("--model", tiny, env=home) as server:
        assert server.get("leash")["leash"] == {"loop_repeats": None, "reasoning_tokens": 9}
    with Server("--model", tiny_original, env=home) as server:
        assert server.get("leash")["leash"] == {"loop_repeats": 5, "reasoning_tokens": 160}
