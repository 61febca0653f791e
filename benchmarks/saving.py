"""What saving costs: an answer's speed while the database is locked, and the memory and the export of a client's long
chat. Its arguments go to `seeit serve`."""

import json
import random
import re
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import ClassVar

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from fixtures.mock_engine import Handler, MockEngine
from fixtures.program import Server, seeit

ROUNDS = 5
TURNS = 1800
TURN_WORDS = 100
WINDOW_BYTES = 72_000
ODDS = {"tokens": ["token_id:0"], "token_logprobs": [-0.5], "top_logprobs": [{"token_id:0": -0.5}]}
HELLO = [{"choices": [{"text": "Hello!", "logprobs": ODDS, "finish_reason": "length"}]}]


class WordEngine(Handler):
    """Speaks as vLLM, which takes both chats and raw prompts. Its tokens are words."""

    ids: ClassVar[dict[str, int]] = {"Hello!": 0}

    def do_GET(self) -> None:
        model = {"id": "mock", "owned_by": "vllm", "max_model_len": WINDOW_BYTES}
        self.reply(*((200, {"data": [model]}) if self.path == "/v1/models" else (404, {})))

    def do_POST(self) -> None:
        if self.path == "/v1/completions":
            super().do_POST()
            return
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/detokenize":
            known = list(self.ids)
            self.reply(200, {"prompt": "".join(known[token] for token in body["tokens"])})
            return
        words = re.findall(r"\s*\S+|\s+", body["prompt"] if "prompt" in body else as_prompt(body["messages"]))
        self.reply(200, {"tokens": [self.ids.setdefault(word, len(self.ids)) for word in words], "token_strs": words})


def as_prompt(messages: list[dict[str, str]]) -> str:
    return "".join(f"{message['role']}: {message['content']}\n" for message in messages) + "assistant:"


def speed(server: Server) -> float:
    answer = server.ask("Write a long story about a lighthouse.", dials={"max_tokens": 200})
    return answer["timing"]["tokens_per_second"]


def under_a_lock(home: Path) -> None:
    shares = []
    with Server(*sys.argv[1:], env={"SEEIT_HOME": str(home)}) as server:
        for _ in range(ROUNDS):
            free = speed(server)
            with closing(sqlite3.connect(home / "seeit.db")) as other:
                other.execute("BEGIN IMMEDIATE")
                shares.append(speed(server) / free)
            time.sleep(2)  # What waited is saved meanwhile.
    print(f"Speed under a lock: median {statistics.median(shares):.0%}, from {min(shares):.0%} to {max(shares):.0%}")


def megabytes_used(server: Server) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"RssAnon:\s+(\d+)", status)[0]) // 1000


def long_chat(home: Path, route: str) -> None:
    """A mock answers at once, since a real model would take a day to read these prompts."""
    dice = random.Random(1)
    words = ["".join(dice.choices("abcdefghijklmnopqrstuvwxyz", k=5)) for _ in range(2000)]
    messages: list[dict[str, str]] = []
    memory = []
    environment = {"SEEIT_HOME": str(home)}
    engine = MockEngine(HELLO, handler=WordEngine)
    with engine, Server("--engine", engine.url, env=environment, checked=False) as server:
        for turn in range(1, TURNS + 1):
            messages.append({"role": "user", "content": " ".join(dice.choices(words, k=TURN_WORDS))})
            while sum(len(message["content"]) for message in messages) > WINDOW_BYTES:
                del messages[:2]
            body = {"messages": messages} if route.startswith("chat") else {"prompt": as_prompt(messages)}
            reply = server.send("POST", f"/v1/{route}", json.dumps(body))
            assert reply.status == 200, reply.read()
            messages.append({"role": "assistant", "content": "Hello!"})
            engine.requests.clear()
            if turn % (TURNS // 6) == 0:
                memory.append(f"{megabytes_used(server)} at {turn}")
        size = (home / "export.json").write_bytes(server.send("GET", "/api/export").read())
    started = time.monotonic()
    seeit("import", home / "export.json", env=environment)
    print(f"/v1/{route}: MB in use: {', '.join(memory)}")
    print(f"  The export has {size / 1e6:.1f} MB, and imports in {time.monotonic() - started:.1f} s.")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        under_a_lock(Path(folder) / "lock")
        long_chat(Path(folder) / "chat", "chat/completions")
        long_chat(Path(folder) / "text", "completions")


if __name__ == "__main__":
    main()
