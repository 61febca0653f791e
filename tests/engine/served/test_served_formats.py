import json

import pytest
from fixtures.clients import client_of
from fixtures.mock_engine import MockEngine
from fixtures.program import Server
from fixtures.schemas import between, record, text, validate

QUESTION = "What is the capital of France?"
SCHEMA = record(town=text(20), age=between(1, 9))
TOOLS = [{"type": "function", "function": {"name": "find", "parameters": SCHEMA}}]


@pytest.mark.large
@pytest.mark.parametrize("served", ["llama", "ollama"], indirect=True)
def test_a_schema_is_passed_on_and_what_it_removed_is_shown(served):
    answer = served.ask(QUESTION, alone=True, dials={"schema": json.dumps(SCHEMA), "temperature": 0, "max_tokens": 60})
    validate(json.loads(answer["text"]), SCHEMA)
    assert list(json.loads(answer["text"])) == ["town", "age"]
    token = answer["tokens"][0]
    assert (token["top"][0]["text"], token["forced"]) == ("The", True)
    assert token["top"][0]["id"] in token["unfit"]
    assert "Ask again" in served.post(f"answers/{answer['id']}/branch", 400, position=1, text=" ")["error"]


@pytest.mark.large
@pytest.mark.parametrize("served", ["llama"], indirect=True)
def test_llama_server_takes_choices_and_adaptive_p(served):
    assert served.ask(QUESTION, alone=True, dials={"choices": ['"Oui"', "Non\\"]})["text"] in ('"Oui"', "Non\\")
    dials = {"adaptive_target": 0.01, "temperature": 1, "max_tokens": 12}
    tokens = served.ask(QUESTION, alone=True, seed=1, dials=dials)["tokens"]
    assert sum(token["p"] < 0.05 for token in tokens) > 9


@pytest.mark.large
@pytest.mark.parametrize("served", ["llama", "ollama"], indirect=True)
def test_what_a_server_cannot_do_is_refused_or_greyed_out(served):
    assert "It takes: schema" in served.post("answers", 400, question=QUESTION, dials={"regex": "a"})["error"]
    assert "banned_phrases" in served.get("model")["model"]["engine"]["missing_dials"]


def test_an_openai_server_gets_tools_and_its_calls_come_back():
    def piece(index, **function):
        return {"choices": [{"delta": {"tool_calls": [{"index": index, "function": function}]}}]}

    script = [piece(0, name="find"), piece(0, arguments='{"town": "A'), piece(0, arguments='", "age": 1}')]
    script += [piece(1, name="find", arguments="{}"), {"choices": [{"delta": {}, "finish_reason": "tool_calls"}]}]
    with MockEngine(script) as engine, Server("--engine", engine.url) as server:
        chat, messages = client_of(server).chat.completions, [{"role": "user", "content": QUESTION}]
        message = chat.create(model="", messages=messages, tools=TOOLS, tool_choice="required").choices[0].message
        assert json.dumps(engine.requests[-1]["tools"]) == json.dumps(TOOLS)
        assert engine.requests[-1]["tool_choice"] == "required"
        assert [call.function.arguments for call in message.tool_calls] == ['{"town": "A", "age": 1}', "{}"]

        result = {"role": "tool", "tool_call_id": message.tool_calls[0].id, "content": "Found."}
        chat.create(model="", messages=[*messages, message, result], tools=TOOLS)
        _, called, sent = engine.requests[-1]["messages"]
        assert (called["tool_calls"][0]["id"], sent["tool_call_id"]) == (result["tool_call_id"],) * 2
        assert json.loads(called["tool_calls"][0]["function"]["arguments"]) == {"town": "A", "age": 1}
