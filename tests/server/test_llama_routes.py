"""The routes of llama-server that SillyTavern's llama.cpp type uses."""

import json

import pytest
import sentencepiece
from fixtures.gguf_files import Type, write_gguf
from fixtures.models import reference_scores, use_sentence_piece
from fixtures.program import Server, seeit
from transformers import AutoTokenizer

TEXT = "The capital of France is"


@pytest.fixture
def send(wall):
    key = {"Authorization": f"Bearer {wall.get('client')['key']}"}
    return lambda path, **body: wall.send("POST" if body else "GET", path, json.dumps(body) if body else None, key)


def test_a_stream_has_one_token_and_its_odds_in_each_chunk(send, smol):
    lines = send("/completion", prompt=TEXT, n_predict=12, temperature=0, n_probs=3, stream=True).read().splitlines()
    *chunks, last = (json.loads(line[6:]) for line in lines if line.startswith(b"data: "))
    assert (last["stop"], last["stop_type"], last["tokens_predicted"], len(chunks)) == (True, "limit", 12, 12)
    assert [[odds["token"] for odds in chunk["completion_probabilities"]] for chunk in chunks] == [
        [chunk["content"]] for chunk in chunks
    ]
    expected = reference_scores(smol, AutoTokenizer.from_pretrained(smol).encode(TEXT))[-1].log_softmax(-1).topk(3)
    guesses = chunks[0]["completion_probabilities"][0]["top_logprobs"]
    assert [guess["logprob"] for guess in guesses] == pytest.approx(expected.values.tolist(), abs=0.15)


def test_a_range_of_0_is_off_as_it_is_there(wall, send):
    ranges = {"repeat_last_n": 0, "rep_pen_range": 0, "dry_penalty_last_n": 0}
    reply = json.load(send("/completion", prompt="One, two, three,", temperature=0, stop=[" five"], **ranges))
    assert (reply["content"], reply["stop_type"], reply["stopping_word"]) == (" four,", "word", " five")
    dials = wall.get(f"answers/{wall.get('export')['answers'][-1]['id']}")["dials"]
    assert (dials["repeat_last_n"], dials["dry_penalty_last_n"]) == (0, 0)


def test_counting_and_the_context_need_the_key(wall, send, smol):
    assert json.load(send("/tokenize", content=TEXT))["tokens"] == AutoTokenizer.from_pretrained(smol).encode(TEXT)
    assert json.load(send("/props"))["default_generation_settings"] == {"n_ctx": 8192}
    assert [wall.send("POST", path, "{}", {}).status for path in ("/completion", "/tokenize")] == [401, 401]


def test_another_wall_is_not_taken_for_llama_server(wall):
    access = wall.get("client")
    answer = seeit("ask", "--engine", access["url"], "--max-tokens", 2, "Hi", env={"SEEIT_API_KEY": access["key"]})
    assert len(answer["tokens"]) == 2


def completion(server, **body):
    status, reply = server.as_client("/v1/completions", **{"temperature": 0, "max_tokens": 1} | body)
    assert status == 200, reply
    return reply["choices"][0]


def test_an_echo_is_the_clients_own_text_with_sentence_piece(tiny, tmp_path):
    path = write_gguf(use_sentence_piece(tiny), tmp_path / "model.gguf", Type.F32)
    pieces = sentencepiece.SentencePieceProcessor(model_file=str(tiny / "tokenizer.model"))
    with Server("--model", path, "--engine", "builtin") as server:
        for text in ("One two", " One  two", "the 東 object"):
            choice = completion(server, prompt=text, echo=True, logprobs=1, max_tokens=0)
            starts = [piece.begin for piece in pieces.encode(text, out_type="immutable_proto").pieces]
            assert (choice["text"], choice["logprobs"]["text_offset"]) == (text, [0, *starts])


def test_an_empty_prompt_starts_a_new_text(wall, smol):
    tokenizer = AutoTokenizer.from_pretrained(smol)
    best = reference_scores(smol, tokenizer.encode("<|endoftext|>"))[-1].argmax().item()
    assert completion(wall, prompt="", logprobs=1)["logprobs"]["tokens"] == [tokenizer.decode(best)]


@pytest.mark.parametrize("bias", [{" Rome": 100}, [[" Rome", 100]], [[" Paris", False], [" Rome", 50], [" Rome", 50]]])
def test_a_bias_may_name_a_text(wall, bias):
    assert completion(wall, prompt=TEXT, logit_bias=bias)["text"] == " Rome"
