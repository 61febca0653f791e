"""Runs each fuzz target from a few good files. The arguments are seconds for each, then any targets' names."""

import base64
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from fixtures import mock_engine, roleplay
from fixtures.program import BUILD
from gguf_seeds import GGUF_SEEDS

HEADER = {
    "__metadata__": {"format": "pt"},
    "a": {"dtype": "F32", "shape": [2, 4], "data_offsets": [0, 32]},
    "b": {"dtype": "BF16", "shape": [16], "data_offsets": [32, 64]},
}
TOKENIZER = {
    "added_tokens": [{"id": 6, "content": "<|end|>", "special": True, "lstrip": True, "rstrip": True}],
    "normalizer": {"type": "Sequence", "normalizers": [{"type": "NFC"}]},
    "pre_tokenizer": {
        "type": "Sequence",
        "pretokenizers": [
            {"type": "Digits", "individual_digits": True},
            {"type": "Split", "behavior": "Isolated", "pattern": {"Regex": " ?\\p{L}+|\\s+"}},
            {"type": "ByteLevel", "add_prefix_space": True, "use_regex": True},
        ],
    },
    "post_processor": {
        "type": "TemplateProcessing",
        "single": [{"SpecialToken": {"id": "s"}}, {"Sequence": {"id": "A"}}],
        "special_tokens": {"s": {"ids": [6]}},
    },
    "model": {"vocab": {"t": 0, "h": 1, "e": 2, "th": 3, "the": 4, "Ġ": 5}, "merges": ["t h", ["th", "e"]]},
}
ENTRY = {"keys": ["fox", "/ow+l/i"], "secondary_keys": ["den"], "content": "@@depth 2\nRed.", "insertion_order": 3}
ENTRY |= {"position": "after_char", "extensions": {"position": 4, "depth": 2, "probability": 50, "selectiveLogic": 1}}
CARD = roleplay.card(3, character_book={"entries": [ENTRY], "token_budget": 90}, alternate_greetings=["Hi {{user}}"])
CARD["data"] |= {"assets": [{"type": "icon", "uri": "embeded://a.png", "name": "main"}], "tags": ["x"]}
CARD["data"]["extensions"] = {"depth_prompt": {"prompt": "Be brief.", "depth": 4, "role": "system"}}
SAMPLERS = {"temp": 0.8, "top_k": 40, "rep_pen": 1.1, "rep_pen_range": 64, "sampler_order": [6, 0, 1, 5]}
SAMPLERS |= {"samplers": ["top_k", "temperature"], "dry_sequence_breakers": '["\\n"]', "max_length": 4096}
SAMPLERS |= {"banned_tokens": "[1]", "logit_bias": [{"text": "[2]", "value": 1}], "mirostat_mode": 0, "genamt": 80}
PROMPTS = {
    "temperature": 1,
    "prompts": [{"identifier": "main", "content": "Go.", "role": "system", "injection_position": 1}],
    "prompt_order": [{"character_id": 100001, "order": [{"identifier": "main", "enabled": True}]}],
}
ODDS = {"token": "a", "id": 1, "bytes": [97], "logprob": -0.5}
ODDS["top_logprobs"] = [dict(ODDS)]
VLLM_ODDS = {"tokens": ["token_id:1"], "token_logprobs": [-0.5], "top_logprobs": [{"token_id:1": -0.5}]}
STREAMS = [
    mock_engine.HELLO,
    [{"message": {"content": "a", "thinking": "b"}, "logprobs": [ODDS]}, {"done": True, "prompt_eval_count": 1}],
    [
        {"prompt_progress": {"cache": 0, "processed": 1, "total": 2, "time_ms": 1}},
        {"content": "a", "tokens": [1], "tokens_predicted": 1, "completion_probabilities": [ODDS]},
        {"stop": True, "stop_type": "limit"},
    ],
    [{"choices": [{"text": "a", "logprobs": VLLM_ODDS}]}, {"choices": [{"finish_reason": "length"}]}],
    [{"error": {"message": "No."}}],
]
SEEDS = {
    "safetensors": [HEADER, (2).to_bytes(8, "little") + b"{}"],
    "gguf": GGUF_SEEDS,
    "tokenizer": [TOKENIZER],
    "card": [
        CARD,
        roleplay.card(1),
        roleplay.png(roleplay.chunk(b"tEXt", b"chara\0" + base64.b64encode(json.dumps(CARD).encode()))),
        roleplay.archive({"card.json": json.dumps(CARD), "a.png": roleplay.png()}),
        roleplay.lorebook({"key": ["fox"], "keysecondary": ["den"], "content": "Red.", "order": 1, "position": 4}),
        SAMPLERS,
        PROMPTS,
    ],
    "chat": [
        roleplay.chat(
            roleplay.message("Hello", swipes=["Hello", "Hi"], swipe_id=0),
            roleplay.message("Who?", True, send_date=1700000000000),
            roleplay.message("Hidden", is_system=True),
            roleplay.message("Me", swipes=["I", "Me"], swipe_id=1, swipe_info=[{}, {"extra": {"model": "m"}}]),
            roleplay.message("More", extra={"reasoning": "Hm", "model": "m"}),
        )
    ],
    "engine_stream": ["".join(f"data: {json.dumps(chunk)}\n\n" for chunk in stream).encode() for stream in STREAMS],
}


def passes(name, seconds):
    corpus = BUILD / "corpus" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(SEEDS[name]):
        (corpus / f"seed-{index}").write_bytes(roleplay.as_bytes(seed))
    flags = [f"-max_total_time={seconds}", "-timeout=20", "-max_len=8192", f"-artifact_prefix={corpus}-"]
    with tempfile.TemporaryDirectory() as scratch:
        env = os.environ | {"TMPDIR": scratch, "SEEIT_HOME": scratch, "HF_HUB_OFFLINE": "1"}
        result = subprocess.run([BUILD / f"fuzz_{name}", *flags, corpus], env=env, capture_output=True)
    lines = result.stderr.decode(errors="replace").splitlines()
    shown = lines[-60:] if result.returncode else [line for line in lines if "DONE" in line]
    print(f"{name}:", *shown, sep="\n  ", flush=True)
    return result.returncode == 0


sys.exit(not all([passes(name, int(sys.argv[1])) for name in sys.argv[2:] or SEEDS]))
