"""What the wall adds to a llama-server: to its writing, and to opening a token with every score."""

import json
import os
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

from fixtures.engines import fetch, llama_server
from fixtures.gguf_files import write_gguf
from fixtures.models import SMOL, download
from fixtures.program import Server
from random_models import save_qwen3_vocabulary
from report import heading, in_turn, row, spread

TEXT = "Once upon a time, the keeper of the lighthouse"
TOKENS = 100
GUESSES = 20
MOVES = 50
DIALS = {"temperature": 0.8, "repeat_penalty": 1.1, "top_p": 0.95, "min_p": 0.05}


def milliseconds(act: Callable[[], object]) -> float:
    started = time.perf_counter()
    act()
    return 1000 * (time.perf_counter() - started)


def processor_ms(server: Server) -> float:
    user, system = Path(f"/proc/{server.process.pid}/stat").read_text().split()[13:15]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def wall(scratch: Path, flag: str, value: str | Path) -> Server:
    return Server(flag, value, env={"SEEIT_HOME": str(scratch / flag.strip("-"))}, checked=False)


def writing(scratch: Path, runs: int) -> None:
    write_gguf(download(SMOL), scratch / "smol.gguf")
    with llama_server(scratch / "smol.gguf") as (url, _), wall(scratch, "--engine", url) as server:
        body = {"prompt": TEXT, "n_predict": TOKENS, "n_probs": GUESSES, "temperature": 0, "stream": True}

        def through_the_wall() -> None:
            assert server.ask(TEXT, raw=True, dials={"max_tokens": TOKENS})["length"] == TOKENS

        def bare() -> None:
            assert json.loads(fetch(f"{url}/completion", body).rsplit("data: ")[-1])["tokens_predicted"] == TOKENS

        through_the_wall()
        times = in_turn(runs, lambda: milliseconds(through_the_wall), lambda: milliseconds(bare))
        row(f"{TOKENS} tokens of SmolLM2, ms; a bare client", *times, 0.95, lower_wins=True)


def opening(scratch: Path, runs: int) -> None:
    folder = save_qwen3_vocabulary(scratch / "wide")
    write_gguf(folder, scratch / "wide.gguf")
    with (
        llama_server(scratch / "wide.gguf") as (url, _),
        wall(scratch, "--engine", url) as served,
        wall(scratch, "--model", folder) as built_in,
    ):
        # Random weights would write pieces of characters, so the answer is typed.
        answers = {
            server: server.branch(server.ask(TEXT, raw=True, dials={"max_tokens": 1}), 0, text=" the" * 16)
            for server in (served, built_in)
        }
        shares, totals = [], []
        for position in range(min(runs, 16)):
            before = processor_ms(served)
            totals.append(milliseconds(lambda at=position: served.inspect(answers[served], at, whole=True)))
            shares.append(processor_ms(served) - before)
        print(f"Opening a token with 151,936 scores, ms: {spread(totals, 0)}, of which ours {spread(shares, 0)}")

        steps = count()

        def a_move(server: Server) -> float:
            def move() -> None:
                server.inspect(answers[server], 0, whole=True, dials=DIALS | {"temperature": 0.5 + next(steps) / 1e4})

            return sorted(milliseconds(move) for _ in range(MOVES))[MOVES // 2]

        times = in_turn(runs, lambda: a_move(served), lambda: a_move(built_in))
        row("A dial's move after that, ms; the built-in engine", *times, 1, lower_wins=True)


def compare_served(scratch: Path, runs: int) -> None:
    heading("On llama-server")
    writing(scratch, runs)
    opening(scratch, runs)
