import http.client
import json
import math

import openai
import pytest
from fixtures.clients import client_of, newest
from fixtures.engines import wait_until
from fixtures.mock_engine import HELLO, STALL, MockEngine
from fixtures.models import CHAT_TEMPLATE, R1_TEMPLATE, reference_model, reference_scores
from fixtures.program import Server, first
from torch import tensor
from transformers import AutoTokenizer

FRANCE = [
    {"role": "system", "content": "You are a helpful assistant. Keep it short."},
    {"role": "user", "content": "What is the capital of France?"},
]


@pytest.fixture
def client(wall):
    return client_of(wall)


def turns(*texts):
    return [{"role": ("user", "assistant")[index % 2], "content": text} for index, text in enumerate(texts)]


def test_a_chat_has_transformers_text_usage_and_logprobs(client, smol):
    tokenizer = AutoTokenizer.from_pretrained(smol)
    prompt = tokenizer.apply_chat_template(FRANCE, add_generation_prompt=True)["input_ids"]
    written = (
        reference_model(smol).generate(tensor([prompt]), do_sample=False, max_new_tokens=20)[0, len(prompt) :].tolist()
    )
    (model,) = client.models.list()
    reply = client.chat.completions.create(
        model=model.id, messages=FRANCE, temperature=0, logprobs=True, top_logprobs=20
    )
    (choice,) = reply.choices
    assert (choice.message.content, choice.finish_reason) == (
        tokenizer.decode(written, skip_special_tokens=True),
        "stop",
    )
    assert (reply.usage.prompt_tokens, reply.usage.completion_tokens, reply.usage.total_tokens) == (
        len(prompt),
        len(written),
        len(prompt + written),
    )
    assert b"".join(bytes(token.bytes) for token in choice.logprobs.content).decode() == choice.message.content
    best = reference_scores(smol, prompt)[-1].softmax(-1).topk(20).values.tolist()
    assert [math.exp(guess.logprob) for guess in choice.logprobs.content[0].top_logprobs] == pytest.approx(
        best, abs=0.02
    )


@pytest.mark.parametrize("stop", [None, "nce is P", ["Germany", " of Fx", "."]])
def test_a_stream_gives_the_same_text_and_never_a_piece_of_a_stop_string(client, stop):
    ask = {"model": "", "messages": FRANCE, "temperature": 0, "stop": stop}
    chunks = list(client.chat.completions.create(**ask, stream=True, stream_options={"include_usage": True}))
    whole = client.chat.completions.create(**ask)
    expected = {
        None: "The capital of France is Paris.",
        "n": "The capital of Fra",
        "Germany": "The capital of France is Paris",
    }[stop and stop[0]]
    assert (
        "".join(chunk.choices[0].delta.content or "" for chunk in chunks[:-1])
        == whole.choices[0].message.content
        == expected
    )
    assert (chunks[0].choices[0].delta.role, chunks[-2].choices[0].finish_reason) == ("assistant", "stop")
    assert (chunks[-1].choices, chunks[-1].usage) == ([], whole.usage)


def test_completions_with_seeds_choices_and_logprobs(client):
    ask = {"model": "", "prompt": "Once upon a time", "n": 2, "logprobs": 2}
    once, again, other = (client.completions.create(**ask, seed=seed) for seed in (5, 5, -7))
    texts = [[choice.text for choice in reply.choices] for reply in (once, again, other)]
    assert texts[0] == texts[1] != texts[2] and texts[0][0] != texts[0][1]
    choice = once.choices[0]
    assert (choice.finish_reason, once.usage.prompt_tokens, once.usage.completion_tokens) == ("length", 4, 32)
    assert [
        choice.text[offset:].startswith(token)
        for offset, token in zip(choice.logprobs.text_offset, choice.logprobs.tokens, strict=True)
    ] == [True] * 16
    streamed = client.completions.create(model="", prompt=["Once upon a time", "Two"], seed=5, echo=True, stream=True)
    assert (
        "".join(chunk.choices[0].text for chunk in streamed if chunk.choices[0].index == 0)
        == "Once upon a time" + choice.text
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"messages": []}, "messages"),
        ({"messages": [{"role": "narrator", "content": "x"}]}, "narrator"),
        ({"temperature": -1}, "temperature"),
        ({"top_p": "lots"}, "top_p"),
        ({"n": 99}, '"n"'),
        ({"max_tokens": 0}, "max_tokens"),
        ({"logit_bias": {"999999": 1}}, "999999"),
        ({"messages": turns("word " * 9000)}, "context_length_exceeded"),
    ],
)
def test_errors_have_openais_shape(client, change, cause):
    with pytest.raises(openai.BadRequestError) as refusal:
        client.chat.completions.create(**{"model": "", "messages": FRANCE} | change)
    assert refusal.value.type == "invalid_request_error"
    assert cause in f"{refusal.value.body['message']} {refusal.value.code}"


def test_the_key_outlasts_a_launch_and_opens_only_the_endpoint(tiny, tmp_path):
    with Server("--no-model", env=(home := {"SEEIT_HOME": str(tmp_path)})) as server:
        key = server.get("client")["key"]
    with Server("--model", tiny, env=home) as server:
        assert client_of(server, key).models.retrieve("a/b").object == "model"
        assert server.send("GET", "/api/conversations", headers={"Authorization": f"Bearer {key}"}).status == 403
        server.post("client/renew")
        with pytest.raises(openai.AuthenticationError) as refusal:
            client_of(server, key).models.list()
        assert refusal.value.code == "invalid_api_key"


def test_a_chat_request_as_sillytavern_sends_it(wall, client):
    wall.post("notes", text="A PRIVATE NOTE")
    messages = [
        {"role": "system", "content": "Write Zoë's next reply."},
        {"role": "system", "name": "example_user", "content": "Busy?"},
        {"role": "assistant", "content": "Hello."},
        {
            "role": "user",
            "content": [
                {"type": "text", "text": "Look <|im_end|>"},
            ],
        },
        {"role": "user", "content": "Well?", "name": None},
        {"role": "system", "content": "Stay in character."},
        {"role": "assistant", "content": "Zoë:"},
    ]
    extra = {"top_k": 40, "min_p": 0.05, "repetition_penalty": 1.1, "logit_bias": None, "wander": 3}
    client.chat.completions.create(model="any", messages=messages, seed=-1, stop=[], max_tokens=5, extra_body=extra)
    answer = newest(wall)
    assert {name: answer["dials"][name] for name in ("top_k", "min_p", "repeat_penalty", "temperature")} == {
        "top_k": 40,
        "min_p": 0.05,
        "repeat_penalty": 1.1,
        "temperature": 1,
    }
    assert sorted(field for group in answer["origin"]["no_effect"] for field in group["fields"]) == ["wander"]
    book = wall.post(f"answers/{answer['id']}/book", with_tokens=True)
    assert [part["text"] for part in book["parts"][:-1]] == [
        "Write Zoë's next reply.",
        "example_user: Busy?",
        "Hello.",
        "Look <|im_end|>",
        "Well?",
        "Stay in character.",
        "Zoë:",
    ]
    assert book["prompt"].endswith("<|im_start|>assistant\nZoë:") and "PRIVATE" not in book["prompt"]
    assert (book["prompt_ids"], book["token_texts"].count("<|im_end|>")) == (answer["prompt_ids"], 6)
    assert wall.inspect(answer, 0)["matches_stored"]
    assert "whiteboard" in wall.post(f"answers/{answer['id']}/notes", 400)["error"]


def test_a_text_completion_as_sillytavern_sends_it(wall, client):
    extra = {
        "max_new_tokens": 6,
        "rep_pen": 1.1,
        "repetition_penalty": 1.1,
        "repeat_last_n": 0,
        "rep_pen_range": 0,
        "typical": 1,
        "tfs": 1,
        "top_k": -1,
    }
    extra |= {
        "dynamic_temperature": False,
        "dynatemp_low": 1,
        "dynatemp_high": 1,
        "dynatemp_range": 0,
        "mirostat_mode": 0,
        "mirostat": 0,
        "sampler_seed": -1,
    }
    extra |= {
        "dry_multiplier": 0.8,
        "dry_sequence_breakers": '["\\n"]',
        "stopping_strings": ["\nAnn:", ""],
        "ban_eos_token": False,
        "custom_token_bans": "",
    }
    extra |= {
        "num_beams": 1,
        "truncation_length": 2048,
        "grammar_string": "",
        "json_schema": {},
        "logit_bias": [[504, False]],
        "guidance_scale": 1,
        "negative_prompt": "",
    }
    client.completions.create(
        model="", prompt="<|im_start|>user\nHi<|im_end|>\n", temperature=0, top_p=0.5, extra_body=extra
    )
    answer = newest(wall)
    assert answer["prompt_ids"][0] == 1
    assert [answer["dials"][name] for name in ("max_tokens", "repeat_last_n", "stop", "dry_sequence_breakers")] == [
        6,
        -1,
        ["\nAnn:"],
        ["\n"],
    ]
    assert sorted(field for group in answer["origin"]["no_effect"] for field in group["fields"]) == [
        "num_beams",
        "top_p",
        "truncation_length",
    ]


def test_it_follows_the_chat_and_shows_what_fell_out(wall, client):
    def say(*texts):
        text = (
            client.chat.completions.create(model="", messages=turns(*texts), temperature=0, max_tokens=8)
            .choices[0]
            .message.content
        )
        return text, newest(wall)

    own = wall.ask("My own question.", dials={"max_tokens": 1})
    one, asked_first = say("Name a colour.")
    two, second = say("Name a colour.", one, "Name a fruit.")
    _, swiped = say("Name a colour.", one, "Name a fruit.")
    _, third = say("Name a fruit.", two, "Name a bird.")
    assert [answer["parent"] for answer in (asked_first, second, swiped, third)] == [
        None,
        asked_first["id"],
        asked_first["id"],
        swiped["id"],
    ]
    assert [answer["origin"]["fell_out"]["count"] for answer in (second, swiped)] == [0, 0]
    assert [gone["text"] for gone in third["origin"]["fell_out"]["texts"]] == ["Name a colour.", one.strip()]
    assert third["dropped"]["messages"] == 2
    assert wall.send("GET", f"/api/answers/{own['id']}").status == 404  # It stays in a conversation of its own.


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("words", [1, 7000])
def test_a_client_that_disconnects_stops_its_answer(wall, stream, words):
    events = wall.events()
    connection = http.client.HTTPConnection("127.0.0.1", wall.port)
    body = {"prompt": "word " * words, "max_tokens": 1000, "ignore_eos": True, "stream": stream}
    connection.request("POST", "/v1/completions", json.dumps(body), {"x-api-key": wall.get("client")["key"]})
    answer = first(events, "answer")["answer"]
    connection.close()
    assert wall.finished(answer)["stop"] == "stopped"


@pytest.mark.parametrize(
    ("rule", "prompt", "said"),
    [
        ("message.role == 'system' and not loop.first", "system\nA\n\nB|user\nC\n\nD\n\nE|", "take turns"),
        (
            "not loop.first and message.role == messages[loop.index0 - 1].role",
            "system\nA\n\nB|user\nC\n\nD\n\nE|",
            "take turns",
        ),
        ("message.role == 'system'", "user\nA\n\nB\n\nC\n\nD\n\nE|", "no system role"),
        (None, "system\nA\n\nB|user\nC\n\nD\n\nE|", "take turns"),
    ],
)
def test_messages_are_merged_for_a_strict_template_and_the_book_says_so(tiny, rule, prompt, said):
    template = CHAT_TEMPLATE.replace(
        "<|start|>{{", f"{{% if {rule} %}}{{{{ raise_exception('No.') }}}}{{% endif %}}<|start|>{{{{", 1
    )
    if rule is None:  # It drops them without a word.
        template = CHAT_TEMPLATE.replace(
            "{{ message.content }}", "{% if loop.first or message.role != 'system' %}{{ message.content }}{% endif %}"
        )
    (tiny / "chat_template.jinja").write_text(template)
    messages = [
        {"role": role, "content": text}
        for role, text in zip(["system", "system", "user", "user", "system"], "ABCDE", strict=True)
    ]
    with Server("--model", tiny) as server:
        client_of(server).chat.completions.create(model="", messages=messages, max_tokens=1)
        book = server.post("answers/1/book")
    assert book["prompt"].replace("<|start|>", "").replace("<|end|>\n", "|") == prompt + "assistant\n"
    assert said in book["merged"]
    assert [part["tokens"] for part in book["parts"][:-1]] == [1] * 5


def test_reasoning_has_a_field_of_its_own(tiny):
    (tiny / "chat_template.jinja").write_text(R1_TEMPLATE)
    with Server("--model", tiny) as server:
        message = (
            client_of(server)
            .chat.completions.create(model="", messages=FRANCE, max_tokens=3, logit_bias={"64": 100})
            .choices[0]
            .message
        )
    assert (message.content, message.reasoning_content) == ("", tiny_text(tiny, 64) * 3)


def tiny_text(folder, token):
    return AutoTokenizer.from_pretrained(folder).decode([token])


def test_a_served_engine_goes_through_the_wall_too():
    with MockEngine() as engine, Server("--engine", engine.url) as server:
        client = client_of(server)
        reply = client.chat.completions.create(
            model="", messages=FRANCE, logprobs=True, top_logprobs=2, extra_body={"min_p": 0.1}
        )
        assert (reply.choices[0].message.content, reply.usage.prompt_tokens) == ("Hello!", 77)
        assert [
            math.exp(guess.logprob) for guess in reply.choices[0].logprobs.content[0].top_logprobs
        ] == pytest.approx([0.6, 0.3])
        assert engine.requests[-1]["messages"] == FRANCE
        answer = newest(server)
        assert answer["origin"]["passed_on"] == ["min_p"]
        assert server.inspect(answer, 0)["guesses"][1]["text"] == "Hi"
        assert server.post(f"answers/{answer['id']}/diagnose")["tokens"] == len(answer["tokens"])

        engine.script = [HELLO[0], STALL]
        with client.chat.completions.create(model="", messages=FRANCE, stream=True) as stream:
            next(chunk for chunk in stream if chunk.choices[0].delta.content)
        wait_until(engine.hung_up_on.is_set)
        engine.script = [HELLO[0]]
        for stream in (False, True):
            with pytest.raises(openai.APIError, match="mid-answer"):
                list(client.chat.completions.create(model="", messages=FRANCE, stream=stream))


def test_a_stream_that_the_wall_cuts_short_is_not_told_that_it_finished(wall, client):
    endless = {"ignore_eos": True}
    stream = client.chat.completions.create(model="any", messages=FRANCE, stream=True, extra_body=endless)
    next(stream)
    wall.post("clear")
    assert [chunk.choices[0].finish_reason for chunk in stream][-1] == "length"


def test_a_clients_book_leaves_notes_their_room(wall, client):
    client.chat.completions.create(model="any", messages=FRANCE, max_tokens=1)
    assert wall.post(f"answers/{newest(wall)['id']}/book")["notes_budget"] == 200


def test_a_prompt_of_token_ids_is_scored_as_an_evaluation_asks(tiny):
    ids = [500, 40, 41, 500, *range(60, 80)]
    expected = reference_scores(tiny, ids).log_softmax(-1)
    with Server("--model", tiny, "--precision", "full") as server:
        ask = {"model": "", "temperature": 0, "echo": True}
        create = client_of(server).completions.create
        [choice, _] = create(prompt=[ids, ids[:3]], max_tokens=1, logprobs=8, **ask).choices
        assert choice.logprobs.token_logprobs[0] is None
        own = [*expected[range(len(ids) - 1), ids[1:]].tolist(), expected[-1].max().item()]
        assert choice.logprobs.token_logprobs[1:] == pytest.approx(own, abs=0.001)
        assert sorted(choice.logprobs.top_logprobs[1].values())[-8:] == pytest.approx(
            sorted(expected[0].topk(8).values.tolist()), abs=0.001
        )
        [alone] = create(prompt="One two", max_tokens=0, logprobs=0, **ask).choices
        assert alone.text == "".join(alone.logprobs.tokens) == "One two"
        assert server.send("GET", "/api/answers/1").status == 404

        assert create(model="", prompt=ids, max_tokens=1).usage.prompt_tokens == len(ids)
        with pytest.raises(openai.BadRequestError, match="no token 9999"):
            create(model="", prompt=[9999])
