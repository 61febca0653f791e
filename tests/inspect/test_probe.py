def last_state(wall, number):
    return next(event for event in wall.events() if event.get("probe") == number and event["finished"])


def test_a_planted_fact_is_recalled_and_an_absent_one_is_not(wall):
    state = last_state(wall, wall.post("probe", fact="The boat is called Marigold.", longest=256)["probe"])
    assert (state["word"], state["error"], round(state["progress"], 6)) == ("Marigold", None, 1)
    assert len(state["points"]) == 12
    for point in state["points"]:
        assert point["length"] - 40 < point["tokens"] < point["length"]
        assert point["p"] < 0.01 if point["depth"] is None else point["p"] > 0.1


def test_the_probe_stops_and_lets_a_question_through(wall):
    number = wall.post("probe", longest=8192)["probe"]
    assert "Paris" in wall.ask("What is the capital of France?", dials={"max_tokens": 10})["text"]
    wall.post("probe/stop")
    assert last_state(wall, number)["progress"] < 0.5
    assert "a sentence" in wall.post("probe", 400, fact="Walnut.")["error"]
    assert "context of 8192" in wall.post("probe", 400, longest=9000)["error"]
