"""What a JSON Schema costs on a large vocabulary, and a table of cases against llama-server."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from contenders import LLAMA_CPP, Ours
from fixtures.engines import fetch, free_port, running
from fixtures.gguf_files import write_gguf
from fixtures.models import PROSE, SMOL, download
from fixtures.schemas import SCHEMAS, TEXT, WHOLE, record, text
from measures import MIXES, gguf_of
from random_models import save_qwen3_shape
from report import heading, in_turn, row, spread
from served import milliseconds

TOKENS = 96
# Random weights never close a free string, so each schema keeps the model in one kind of place.
PLACES = {
    "a free string": record(story=TEXT),
    "bounded strings": record(**{f"line{number}": text(40) for number in range(40)}),
    "keys and choices": record(**{f"key{number}": {"enum": ["red", "green", 1, None]} for number in range(40)}),
}
CASES, ANSWER_TOKENS, SYSTEM_BYTES = 50, 16, 1330  # The system prompt is then about 300 tokens.


def compare_formats(model: Path | None, scratch: Path, runs: int) -> None:
    heading("Under a JSON Schema, on Qwen3-0.6B's shape, against no format")
    with Ours(model or gguf_of(save_qwen3_shape(scratch / "model"), MIXES[0], scratch), scratch) as server:
        seeds = count()

        def ask(tokens: int, schema: dict | None) -> dict:
            dials = {"temperature": 0.8, "max_tokens": tokens, "schema": json.dumps(schema) if schema else ""}
            return server.ask("Hello", raw=True, alone=True, seed=next(seeds), dials=dials)

        def speed(schema: dict | None) -> float:
            return ask(TOKENS, schema)["timing"]["tokens_per_second"]

        ask(1, None)
        first = milliseconds(lambda: ask(1, record(first=WHOLE)))
        for place, schema in PLACES.items():
            row(f"Tokens/s in {place}", *in_turn(runs, lambda own=schema: speed(own), lambda: speed(None)), 0.95)
        plain = min(milliseconds(lambda: ask(1, None)) for _ in range(runs))
        waits = [milliseconds(lambda own=schema: ask(1, own)) - plain for schema in SCHEMAS.values()]
        print(f"A new schema delays the first token by {spread(waits)} ms, and a model's first by {first - plain:.0f}.")


@contextmanager
def llama_with_slots(gguf: Path, threads: int, slots: int) -> Iterator[str]:
    port = free_port()
    command = [LLAMA_CPP / "llama-server", "-m", gguf, "--port", port, "-t", threads, "-np", slots, "-c", 512 * slots]
    with running(command, lambda: fetch(f"http://127.0.0.1:{port}/health")):
        yield f"http://127.0.0.1:{port}"


def compare_cases(scratch: Path, runs: int) -> None:
    heading(f"{CASES} cases on SmolLM2-135M as a Q8_0 file, against llama-server with its prompt cache")
    write_gguf(download(SMOL), scratch / "smol.gguf")
    questions = [f"Tell me a long story about {number} sheep." for number in range(CASES)]
    versions = count()

    def new_system() -> str:
        return f"{next(versions)}. {' '.join(PROSE.split())[:SYSTEM_BYTES]}"

    with Ours(scratch / "smol.gguf", scratch) as server:
        server.post("cases", max_tokens=ANSWER_TOKENS, cases=[{"text": one, "expected": "Once"} for one in questions])

        def ours() -> None:
            server.post("cases", remove=[version["id"] for version in server.get("cases")["versions"]])
            server.post("cases/versions", system=new_system())
            server.post("cases/run")
            while (table := server.get("cases"))["running"]:
                time.sleep(0.1)
            assert all(case["results"][0]["cut"] for case in table["cases"])

        def theirs(url: str, slots: int) -> None:
            system = {"role": "system", "content": new_system()}

            def ask(question: str) -> None:
                body = {"messages": [system, {"role": "user", "content": question}], "temperature": 0}
                reply = json.loads(fetch(f"{url}/v1/chat/completions", body | {"max_tokens": ANSWER_TOKENS}))
                assert reply["usage"]["completion_tokens"] == ANSWER_TOKENS < 300 < reply["usage"]["prompt_tokens"]

            with ThreadPoolExecutor(slots) as pool:
                list(pool.map(ask, questions))

        # Each slot reads the system prompt once, so the best number of them has to be found.
        for slots in (2, 4, 8):
            with llama_with_slots(scratch / "smol.gguf", server.model["threads"], slots) as url:
                times = in_turn(runs, lambda: milliseconds(ours), lambda n=slots: milliseconds(lambda: theirs(url, n)))
            row(f"With {slots} slots, ms", *times, 1.5, lower_wins=True)
