"""What a client asks for is done, or refused by name. Requests are joined only where one quotes the other."""

import pytest
from fixtures.mock_engine import MockEngine
from fixtures.program import Server

HI = [{"role": "user", "content": "Hi"}]
TOOLS = [{"type": "function", "function": {"name": "add"}}]
PICTURE = {"type": "image_url", "image_url": {"url": "data:,"}}


def chat(server, **fields):
    return server.as_client("/v1/chat/completions", **{"messages": HI, "max_tokens": 1, "temperature": 0} | fields)


@pytest.mark.parametrize(
    "fields",
    [
        {"tools": TOOLS},
        {"tool_choice": "required"},
        {"tool_choice": TOOLS[0]},
        {"functions": [{"name": "add"}]},
        {"response_format": {"type": "yaml"}},
        {"structured_outputs": {"structural_tag": "a"}},
        {"modalities": ["text", "audio"]},
        {"best_of": 3},
        {"messages": [{"role": "user", "content": [PICTURE]}]},
        {"messages": [*HI, {"role": "assistant", "function_call": TOOLS[0]["function"]}, *HI]},
    ],
)
def test_a_field_that_cannot_be_honoured_is_refused_by_name(wall, fields):
    status, reply = chat(wall, **fields)
    assert status == 400
    assert (reply["error"]["type"], reply["error"]["param"]) == ("invalid_request_error", *fields)


def test_a_field_that_changes_nothing_is_accepted(wall):
    idle = {"tools": [], "tool_choice": "auto", "response_format": {"type": "text"}, "grammar": "", "json_schema": {}}
    assert chat(wall, **idle, modalities=["text"], best_of=1)[0] == 200
    assert chat(wall, tools=TOOLS, tool_choice="none")[0] == 200


def test_a_format_is_passed_on_to_a_server_that_may_know_it():
    with MockEngine() as engine, Server("--engine", engine.url) as wall:
        assert chat(wall, response_format={"type": "json_object"})[0] == 200
        assert engine.requests[-1]["response_format"] == {"type": "json_object"}


def parent_of_newest(wall):
    return wall.get("export")["answers"][-1]["parent"]


@pytest.mark.parametrize(
    ("later", "follows"),
    [
        ({"prompt": "{} think that it will rain"}, False),
        ({"prompt": "User: Hello\nBot: {}\nUser: And?\nBot:"}, False),
        ({"prompt": "User: Hi\nBot: {}\nUser: And?\nBot:"}, True),
        ({"messages": ["Hi", "{}", "And?"]}, True),
        ({"messages": ["Hi", "Bot: {}", "And?"]}, True),
        ({"messages": ["Hi", "Well, {} said so.", "And?"]}, False),
        ({"messages": ["High noon", "{}", "And?"]}, False),
    ],
)
def test_a_request_follows_only_an_exchange_that_it_quotes_whole(wall, later, follows):
    said = chat(wall)[1]["choices"][0]["message"]["content"]
    if "prompt" in later:
        wall.as_client("/v1/completions", prompt=later["prompt"].format(said), max_tokens=1)
    else:
        turns = zip(("user", "assistant", "user"), later["messages"], strict=True)
        chat(wall, messages=[{"role": role, "content": text.format(said)} for role, text in turns])
    assert (parent_of_newest(wall) is not None) == follows
