"""Every score from vLLM, on a mock that runs transformers, and on the real one where SEEIT_TEST_VLLM names it."""

import json
import threading
from contextlib import contextmanager

import pytest
import torch
from engine.served.test_vllm_replies import VllmHandler
from fixtures.answer_odds import reference_log_odds, reference_logprob
from fixtures.mock_engine import MockEngine
from fixtures.models import reference_model, reference_scores
from fixtures.program import Server, ids_of
from transformers import AutoTokenizer, RepetitionPenaltyLogitsProcessor

TEXT = "The cat sat on the mat, and the dog sat on"


class ScoringVllm(VllmHandler):
    """It picks greedily, after the bias and the repeat penalty, and reports what came before them."""

    def score_prompt(self, ids, count):
        self.server.texts_scored += 1
        with torch.no_grad():
            rows = self.server.reference(torch.tensor([ids])).logits[0].log_softmax(-1)
        listed = [
            {
                token: {"logprob": row[token].item(), "rank": (row > row[token]).sum().item() + 1}
                for token in [own, *row.topk(count).indices.tolist()]
            }
            for own, row in zip(ids[1:], rows, strict=False)
        ]
        return self.reply(200, {"choices": [{"text": "", "prompt_logprobs": [None, *listed]}]})

    def do_POST(self):
        if self.path != "/v1/completions":
            return super().do_POST()
        body, server = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server
        if server.stalls:
            server.has_stalled.set()
            self.rfile.read(1)  # Returns when the other side closes.
            return server.hung_up_on.set()
        if "prompt_logprobs" in body:
            return self.score_prompt(body["prompt"], body["prompt_logprobs"])
        if body["logprobs"] == -1 and server.capped:
            return self.reply(400, {"error": {"message": "Requested more logprobs than max allowed: 20"}})
        prompt = torch.tensor([body["prompt"]])
        with torch.no_grad():
            raw = server.reference(prompt).logits[0, -1]
        scores = raw.clone()
        for token, bias in (body.get("logit_bias") or {}).items():
            scores[int(token)] += bias
        scores = RepetitionPenaltyLogitsProcessor(float(body["repetition_penalty"]))(prompt, scores[None])[0]
        allowed = body.get("allowed_token_ids")
        pick = max(allowed, key=lambda token: scores[token]) if allowed else scores.argmax().item()
        reported = raw if server.raw_logits else raw.log_softmax(-1)
        values, ids = reported.topk(len(raw) if body["logprobs"] == -1 else body["logprobs"])
        top = {f"token_id:{token}": value for token, value in zip(ids.tolist(), values.tolist(), strict=True)}
        logprobs = {"token_logprobs": [reported[pick].item()], "tokens": [f"token_id:{pick}"], "top_logprobs": [top]}
        reply = {
            "choices": [{"text": server.tokenizer.decode([pick]), "logprobs": logprobs, "finish_reason": "length"}]
        }
        if not body["stream"]:
            return self.reply(200, reply)
        self.send_response(200)
        self.end_headers()
        return self.play([reply])


@contextmanager
def wall_on_a_mock(smol, capped=False, raw_logits=False):
    with MockEngine(handler=ScoringVllm) as engine:
        engine.tokenizer, engine.reference = AutoTokenizer.from_pretrained(smol), reference_model(smol)
        engine.capped, engine.raw_logits, engine.texts_scored = capped, raw_logits, 0
        engine.stalls, engine.has_stalled = False, threading.Event()
        with Server("--engine", engine.url) as server:
            server.mock = engine
            yield server


@pytest.fixture(params=["log-odds", "raw_logits", "real"])
def server(request, smol):
    if request.param == "real":
        wall = Server("--engine", request.getfixturevalue("vllm_url"))
    else:
        wall = wall_on_a_mock(smol, raw_logits=request.param == "raw_logits")
    with wall as started:
        started.raw_logits = request.param == "raw_logits"
        yield started


def test_the_funnel_with_a_repeat_penalty_is_that_of_transformers(server, smol):
    answer = server.ask(TEXT, raw=True, dials={"max_tokens": 1, "temperature": 1, "repeat_penalty": 1.3})
    funnel = server.inspect(answer, 0, whole=True, search="lightho")
    prompt = AutoTokenizer.from_pretrained(smol).encode(TEXT)
    scores = reference_scores(smol, prompt)[-1]
    after = RepetitionPenaltyLogitsProcessor(1.3)(torch.tensor([prompt]), scores[None].clone())[0].softmax(-1)
    ids = [guess["id"] for guess in funnel["guesses"]]
    assert [guess["score"] for guess in funnel["guesses"]] == pytest.approx(scores[ids].tolist(), abs=0.005)
    assert [guess["p_after"] for guess in funnel["guesses"]] == pytest.approx(after[ids].tolist(), abs=0.001)
    assert (funnel["vocabulary"], " lighthouse" in [guess["text"] for guess in funnel["found"]]) == (49152, True)

    own = None if server.raw_logits else pytest.approx(scores.softmax(-1)[ids_of(answer)[0]].item(), abs=0.001)
    assert answer["tokens"][0]["p"] == own
    assert any("without --logprobs-mode" in text for text in server.get("model")["notices"]) == server.raw_logits


def test_the_missing_flag_is_named_and_the_partial_funnel_stays(smol):
    with wall_on_a_mock(smol, capped=True) as server:
        answer = server.ask(TEXT, raw=True, dials={"max_tokens": 1})
        assert server.inspect(answer, 0, whole=True)["partial"]
        assert "--max-logprobs -1" in server.get("model")["model"]["engine"]["why_partial"]
        assert "--max-logprobs -1" in server.post(f"answers/{answer['id']}/tally", 400, position=0)["error"]


def test_why_and_diff_are_those_of_transformers_with_kl_for_an_opened_token(server, smol):
    asked = {"text": "The cat is Tom. It sat down. Its name is", "raw": True, "answer": " Tom, of course"}
    if server.raw_logits:
        assert "one position at a time" in server.post("why", 400, **asked)["error"]
        return
    why = server.post("why", **asked)
    assert why["logprob"] == reference_logprob(smol, None, asked["text"], asked["answer"])
    shorter = "It sat down. Its name is"
    assert why["pieces"][0]["logprob_without"] == reference_logprob(smol, None, shorter, asked["answer"])

    (ours, _), (other, _) = (reference_log_odds(smol, None, text, asked["answer"]) for text in (asked["text"], shorter))
    tokens = server.post("diff", **asked, other_text=shorter, open=1)["tokens"]
    divergence = pytest.approx((ours.exp() * (ours - other))[1].sum().item(), abs=0.001)
    assert [token["kl"] for token in tokens] == [None, divergence, None, None]
    assert [guess["text"] for guess in tokens[0]["top_other"]] == [
        AutoTokenizer.from_pretrained(smol).decode(token) for token in other[0].topk(5).indices
    ]


def test_why_needs_no_flag_and_sends_as_many_texts_as_it_said(smol):
    with wall_on_a_mock(smol, capped=True) as server:
        path = f"answers/{server.ask('One. Two. Three, and', raw=True, dials={'max_tokens': 1})['id']}/why"
        said = server.post(f"{path}/requests", position=0)["requests"]
        assert server.mock.texts_scored == 0
        assert server.post(path, position=0)["done"]
        assert said - 1 == server.mock.texts_scored > 0  # Without the whole text there is nothing to send.
