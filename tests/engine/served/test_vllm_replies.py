"""What vLLM sends only under load or on a GPU, on a mock. test_real_engines.py can run on a real one."""

import json
from math import log

from fixtures.mock_engine import Handler, MockEngine
from fixtures.program import Server
from transformers import AutoTokenizer


class VllmHandler(Handler):
    def do_GET(self):
        models = {"data": [{"id": "mock", "owned_by": "vllm", "max_model_len": 500}]}
        self.reply(*((200, models) if self.path == "/v1/models" else (404, {})))

    def do_POST(self):
        if self.path == "/v1/completions":
            return super().do_POST()
        body, tokenizer = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server.tokenizer
        if self.path == "/detokenize":
            return self.reply(200, {"prompt": tokenizer.decode(body["tokens"])})
        text = body.get("prompt") or tokenizer.apply_chat_template(
            body["messages"], add_generation_prompt=True, tokenize=False
        )
        ids = tokenizer.encode(text)
        return self.reply(200, {"tokens": ids, "token_strs": tokenizer.convert_ids_to_tokens(ids)})


def chunk(text, ids, finish=None):
    names = [f"token_id:{token}" for token in ids]
    top = [{name: log(0.5), "token_id:2000": log(0.25)} for name in names]
    logprobs = {"tokens": names, "token_logprobs": [log(0.5)] * len(ids), "top_logprobs": top}
    return {"choices": [{"text": text, "logprobs": logprobs, "finish_reason": finish}]}


def test_chunks_of_several_tokens_or_none_and_an_error_inside_the_stream(smol):
    tokenizer = AutoTokenizer.from_pretrained(smol)
    words, rocket = tokenizer.encode("Up we go"), tokenizer.encode("🚀")
    script = [chunk("Up we go", words), chunk("", []), chunk("", rocket[:1]), chunk("🚀", rocket[1:])]
    with MockEngine([*script, chunk("", [2], "stop")], handler=VllmHandler) as engine:
        engine.tokenizer = tokenizer
        with Server("--engine", engine.url) as server:
            answer = server.ask("Hi", dials={"repeat_penalty": 1.1})
            assert (answer["text"], answer["stop"], answer["length"]) == ("Up we go🚀", "end", len(words + rocket) + 1)
            assert [guess["text"] for guess in answer["tokens"][1]["top"]] == [" we", tokenizer.decode([2000])]
            assert engine.requests[-1].items() >= {"repetition_penalty": 1.1, "top_k": -1, "min_p": 0}.items()

            server.ask("Hi", dials={"temperature": 1, "top_p": 0})
            assert 0 < engine.requests[-1]["top_p"] < 1e-4

            server.branch(answer, len(words + rocket))
            assert engine.requests[-1]["prompt"] == answer["prompt_ids"] + words + rocket
            engine.script = [script[0], {"object": "error", "message": "EngineCore died"}]
            failed = server.ask("Hi")
            assert (failed["text"], "EngineCore died" in failed["why"]) == ("Up we go", True)

            engine.script = [chunk("Up", words[:1]), chunk("", [2], "stop")]
            engine.script[0]["choices"][0]["logprobs"] |= {"token_logprobs": 5, "top_logprobs": {"a": 1}}
            odd = server.ask("Hi")
            assert (odd["text"], odd["stop"], odd["tokens"][0]["p"]) == ("Up", "end", None)
