import json

import pytest
from fixtures.clients import client_of, newest
from fixtures.engines import llama_server
from fixtures.gguf_files import with_makers_template, write_gguf
from fixtures.models import GRANITE_TOOLS, download
from fixtures.program import Server
from fixtures.schemas import FLAG, TEXT, between, record, several, validate
from huggingface_hub import hf_hub_download
from pydantic import BaseModel
from transformers import AutoTokenizer


def tool(name, description, **properties):
    return {
        "type": "function",
        "function": {"name": name, "description": description, "parameters": record(**properties)},
    }


CITY = TEXT | {"description": "The city's name", "pattern": "^[A-Z][a-z]{1,12}$"}
WEATHER = tool("get_weather", "Gets the weather in a city.", city=CITY)
ALARM = tool("set_alarm", "Sets an alarm.", hour=between(0, 23), days=several({"enum": ["Mo", "12"]}, 2), loud=FLAG)
TOOLS = [WEATHER, ALARM]
ASKED = [{"role": "user", "content": "What is the weather in Boston?"}]
TEMPLATES = [
    "Qwen-Qwen3-0.6B",
    "Qwen-Qwen2.5-7B-Instruct",
    "Qwen3.5-4B",
    "google-gemma-4-31B-it",
    "ibm-granite-granite-4.0",
    "meta-llama-Llama-3.2-3B-Instruct",
    "mistralai-Ministral-3-14B-Reasoning-2512",
    "mistralai-Mistral-Nemo-Instruct-2407",
]


@pytest.fixture(scope="module")
def granite():
    hf_hub_download(GRANITE_TOOLS, "chat_template.jinja")
    return download(GRANITE_TOOLS)


@pytest.fixture(scope="module")
def caller(granite):
    with Server("--model", granite) as server:
        yield server


def reply_to(server, messages, stream, **more):
    chat, ask = client_of(server).chat.completions, {"model": "", "messages": messages, "temperature": 0} | more
    if not stream:
        return chat.create(**ask).choices[0]
    with chat.stream(**ask) as events:
        return events.get_final_completion().choices[0]


def said(choice):
    """The message as a client sends it back."""
    calls = [
        {
            "id": call.id,
            "type": "function",
            "function": {"name": call.function.name, "arguments": call.function.arguments},
        }
        for call in choice.message.tool_calls
    ]
    return {"role": "assistant", "content": choice.message.content, "tool_calls": calls}


def transformers_prompt(folder, messages, **more):
    """Templates take arguments as an object, where clients send a string."""
    messages = json.loads(json.dumps(messages))
    for message in messages:
        message["content"] = message["content"] or ""
        for call in message.get("tool_calls", []):
            call["function"]["arguments"] = json.loads(call["function"]["arguments"])
    tokenizer = AutoTokenizer.from_pretrained(folder)
    return tokenizer.apply_chat_template(messages, tools=TOOLS, add_generation_prompt=True, tokenize=False, **more)


def our_prompt(server, folder):
    return AutoTokenizer.from_pretrained(folder).decode(newest(server)["prompt_ids"])


class Person(BaseModel):
    name: str
    age: int
    languages: list[str]


@pytest.mark.parametrize("stream", [False, True])
def test_the_clients_parse_gives_a_pydantic_model(caller, stream):
    messages = [{"role": "user", "content": "Ada is 36 and speaks English. Give this as JSON."}]
    chat, ask = client_of(caller).chat.completions, {"model": "", "messages": messages, "temperature": 0}
    if stream:
        choice = reply_to(caller, messages, True, response_format=Person)
    else:
        choice = chat.parse(**ask, response_format=Person).choices[0]
    assert choice.message.parsed == Person(name="Ada", age=36, languages=["English"])


@pytest.mark.parametrize("stream", [False, True])
def test_a_whole_tool_loop(caller, granite, stream):
    tokenizer = AutoTokenizer.from_pretrained(granite)
    choice = reply_to(caller, ASKED, stream, tools=TOOLS)
    (call,) = choice.message.tool_calls
    assert (choice.finish_reason, choice.message.content or None) == ("tool_calls", None)
    assert (call.function.name, json.loads(call.function.arguments)) == ("get_weather", {"city": "Boston"})
    assert newest(caller)["prompt_ids"] == tokenizer.encode(transformers_prompt(granite, ASKED))

    messages = [*ASKED, said(choice), {"role": "tool", "tool_call_id": call.id, "content": '{"celsius": 17}'}]
    choice = reply_to(caller, messages, stream, tools=TOOLS)
    assert (choice.finish_reason, "17" in choice.message.content, choice.message.tool_calls) == ("stop", True, None)
    assert newest(caller)["prompt_ids"] == tokenizer.encode(transformers_prompt(granite, messages))


@pytest.mark.large
def test_a_tool_loop_through_llama_server(granite, tmp_path):
    gguf = write_gguf(granite, tmp_path / "granite.gguf", rule=None)
    with llama_server(gguf) as (url, _), Server("--engine", url) as server:
        choice = reply_to(server, ASKED, True, tools=TOOLS)
        (call,) = choice.message.tool_calls
        assert json.loads(call.function.arguments) == {"city": "Boston"}
        messages = [*ASKED, said(choice), {"role": "tool", "tool_call_id": call.id, "content": '{"celsius": 17}'}]
        assert "17" in reply_to(server, messages, False, tools=TOOLS).message.content
        status, reply = server.as_client("/v1/chat/completions", messages=ASKED, tools=TOOLS, tool_choice="required")
        assert (status, "built-in engine" in reply["error"]["message"]) == (400, True)


def test_every_tool_choice_and_several_calls(caller):
    def names(messages, **more):
        calls = reply_to(caller, messages, True, tools=TOOLS, max_tokens=90, **more).message.tool_calls
        return [call.function.name for call in calls or []]

    hello = [{"role": "user", "content": "Hello!"}]
    both = [{"role": "user", "content": "What is the weather in Boston and in Paris?"}]
    assert names(hello) == []
    assert len(names(hello, tool_choice="required")) == 1
    assert names(ASKED, tool_choice={"type": "function", "function": {"name": "set_alarm"}}) == ["set_alarm"]
    assert names(both) == ["get_weather"] * 2
    assert names(both, parallel_tool_calls=False) == ["get_weather"]
    assert reply_to(caller, ASKED, False, tools=TOOLS, tool_choice="none", max_tokens=8).message.tool_calls is None


def test_a_cut_call_is_no_call(caller):
    choice = reply_to(caller, ASKED, False, tools=TOOLS, max_tokens=8)
    assert (choice.finish_reason, choice.message.tool_calls, newest(caller)["incomplete"]) == ("length", None, True)


def test_on_the_wall_the_next_message_is_the_result_and_why_can_blame_a_tool(caller, granite):
    how = {"book": {"parts": {"tools": json.dumps(TOOLS)}}, "dials": {"temperature": 0}}
    called = caller.ask(ASKED[0]["content"], alone=True, **how)
    (call,) = called["calls"]
    answer = caller.ask("It is 17 degrees.", parent=called["id"], **how)
    function = {"name": call["name"], "arguments": call["arguments"]}
    messages = [*ASKED, {"role": "assistant", "content": "", "tool_calls": [{"function": function}]}]
    expected = transformers_prompt(granite, [*messages, {"role": "tool", "content": "It is 17 degrees."}])
    assert answer["prompt_ids"] == AutoTokenizer.from_pretrained(granite).encode(expected)

    parts = caller.post(f"answers/{called['id']}/book")["parts"]
    assert max(parts, key=lambda part: part["tokens"])["kind"] == "tools"
    position = next(at for at, token in enumerate(called["tokens"]) if "weather" in token["text"])
    why = caller.post(f"answers/{called['id']}/why", position=position)
    assert [piece["part"] for piece in why["pieces"]].count("tools") >= len(TOOLS)


@pytest.mark.parametrize("name", TEMPLATES)
def test_each_familys_calls_are_held_read_and_written_back(tiny, name):
    with Server("--model", with_makers_template(tiny, name)) as server:
        whole = []
        for seed in range(8):
            function = TOOLS[seed % 2]["function"]
            how = {"tool_choice": {"type": "function", "function": {"name": function["name"]}}, "seed": seed}
            how |= {"extra_body": {"chat_template_kwargs": {"enable_thinking": False}}}
            choice = reply_to(server, ASKED, seed > 3, tools=TOOLS, temperature=1, max_tokens=400, **how)
            if choice.finish_reason == "length":
                continue
            (call,) = choice.message.tool_calls
            validate(json.loads(call.function.arguments), function["parameters"])
            whole.append(choice)
        assert len(whole) >= 4
        result = {"role": "tool", "tool_call_id": whole[-1].message.tool_calls[0].id, "content": "Done."}
        messages = [*ASKED, said(whole[-1]), result]
        reply_to(server, messages, False, tools=TOOLS, max_tokens=1, extra_body=how["extra_body"])
        assert our_prompt(server, tiny) == transformers_prompt(tiny, messages, enable_thinking=False)


@pytest.mark.parametrize(
    ("template", "tools", "cause"),
    [
        (None, TOOLS, "no place for tools"),
        ("LFM2.5-Instruct", TOOLS, "cannot read"),
        ("Qwen-Qwen3-0.6B", [WEATHER, WEATHER], "Two tools"),
        ("Qwen-Qwen3-0.6B", [{"type": "web_search"}], "only a function"),
        ("Qwen-Qwen3-0.6B", [tool("a", "", b={"not": {}})], '"a", at #/properties/b'),
    ],
)
def test_tools_that_cannot_be_offered_are_refused(tiny, template, tools, cause):
    with Server("--model", with_makers_template(tiny, template) if template else tiny) as server:
        status, reply = server.as_client("/v1/chat/completions", messages=ASKED, tools=tools)
    assert status == 400
    assert cause in reply["error"]["message"]
