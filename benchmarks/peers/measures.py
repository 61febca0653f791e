"""What is measured on a model."""

import itertools
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from pydoc_data.topics import topics
from statistics import median

from contenders import DIALS, Ours, Timed, llama_cpp
from fixtures.gguf_files import Type, quantize, write_gguf
from fixtures.processor import best_kernels
from fixtures.program import seeit
from report import heading, in_turn, row
from tokenizers import Tokenizer

ANSWER_TOKENS = 64
SAMPLES = 200
SAMPLES_ONE_BY_ONE = 20
SAMPLE_TOKENS = 16
MIXES = ("Q4_K_M", "Q8_0")


def gguf_of(folder: Path, mix: str, scratch: Path) -> Path:
    whole = write_gguf(folder, scratch / "model.gguf", Type.BF16, "llama-bpe", drafts=False)
    rounded = quantize(whole, mix)
    whole.unlink()
    return rounded


class Bench(ExitStack):
    def __init__(self, name: str, folder: Path, gguf: Path, runs: int, long_runs: int) -> None:
        super().__init__()
        self.name, self.folder, self.gguf, self.runs, self.long_runs = name, folder, gguf, runs, long_runs
        self.scratch = gguf.parent
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.prose = self.tokenizer.encode(" ".join(" ".join(topics.values()).split()[:9000])).ids
        self.numbers = itertools.count(1)

    def __enter__(self) -> "Bench":
        self.ours = self.enter_context(self.launch_ours())
        self.threads, kernels = self.ours.model["threads"], self.ours.model["kernels"]
        assert kernels == best_kernels(), f"The kernels are {kernels}, and this processor has {best_kernels()}."
        # Either kind of attention may be its faster one, so both run and each row takes the better.
        self.peers = [self.enter_context(llama_cpp(self.gguf, self.threads, flash)) for flash in (False, True)]
        for server in (self.ours, *self.peers):
            server.write(self.prompt(16), 8, 0)
        heading(f"{self.name}, {self.threads} threads, {kernels}, against llama.cpp. Median (range).")
        return self

    def launch_ours(self) -> Ours:
        return Ours(self.gguf, self.scratch)

    def prompt(self, tokens: int) -> str:
        """It starts like no other, so no cache has it."""
        self.opening = f"{next(self.numbers)}. "
        return self.last_prompt(tokens)

    def last_prompt(self, tokens: int) -> str:
        """The last one at another length, which saves reading its start again."""
        return self.opening + self.tokenizer.decode(self.prose[: tokens - 3])

    def race(self, runs: int, prompt: Callable[[], str], tokens: int, figure: str) -> list[list]:
        """Our figures, and those of the faster peer."""
        writers = [self.ours.write, *(peer.write for peer in self.peers)]
        rounds: list[list[Timed]] = []
        while len(rounds) < runs:
            text, seed = prompt(), next(self.numbers)
            timed = [write(text, tokens, seed) for write in writers]
            assert all(abs(each.prompt_tokens / timed[0].prompt_tokens - 1) < 0.1 for each in timed), timed
            if all(each.tokens > tokens // 2 for each in timed):  # Else an end token came too soon to tell.
                rounds.append(timed)
        ours, *peers = ([getattr(each, figure) for each in column] for column in zip(*rounds, strict=True))
        return [ours, max(peers, key=median)]


@contextmanager
def busy_core() -> Iterator[None]:
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as spinner:
        os.sched_setaffinity(spinner.pid, [min(os.sched_getaffinity(0))])
        try:
            yield
        finally:
            spinner.kill()


def neighbour(bench: Bench) -> None:
    with busy_core():
        figures = bench.race(bench.long_runs, partial(bench.prompt, 16), 16, "decode")
    row("Decode beside a busy core, tokens/s", *figures, None)


def prefill(bench: Bench, tokens: int) -> None:
    figures = bench.race(bench.long_runs, partial(bench.prompt, tokens), 1, "prefill")
    row(f"Prefill of {tokens:,}, tokens/s", *figures, 1.5)


def long_context(bench: Bench) -> None:
    text = bench.last_prompt(8000)
    row("Decode at 8,000 tokens, tokens/s", *bench.race(bench.runs, lambda: text, ANSWER_TOKENS // 2, "decode"), 1.5)


def samples(bench: Bench) -> None:
    ours, dials = bench.ours, DIALS | {"max_tokens": SAMPLE_TOKENS}

    def ask(question: str) -> dict:
        return ours.ask(question, raw=not ours.model["chats"], dials=dials, seed=next(bench.numbers))

    def together(question: str) -> float:
        answer = ask(question)
        start = time.perf_counter()
        tally = ours.post(f"answers/{answer['id']}/tally", position=0, samples=SAMPLES, tokens=SAMPLE_TOKENS)["tally"]
        last = next(event for event in ours.events() if event.get("tally") == tally and event["finished"])
        assert last["done"] == SAMPLES
        return time.perf_counter() - start

    def one_by_one(question: str) -> float:
        seconds = sum(ask(question)["timing"]["total_ms"] for _ in range(SAMPLES_ONE_BY_ONE)) / 1000
        return seconds * SAMPLES / SAMPLES_ONE_BY_ONE

    questions = {"a fact": "Why is the sky blue?", "a story": "Tell me a story about a fox."}
    for kind, question in list(questions.items())[: 2 if ours.model["chats"] else 1]:
        ours.post("clear")
        seconds = in_turn(bench.long_runs, partial(together, question), partial(one_by_one, question))
        row(f"{SAMPLES} answers to {kind}, s; ours one by one", *seconds, 5, lower_wins=True)


def launch(bench: Bench) -> None:
    def ours() -> float:
        with bench.launch_ours() as server:
            return 1000 * server.launch_s

    def peer() -> float:
        with llama_cpp(bench.gguf, bench.threads, True) as server:
            return 1000 * server.launch_s

    row("Launch to ready, ms", *in_turn(bench.runs, ours, peer), 1, lower_wins=True)


def memory(bench: Bench, tokens: int) -> None:
    cost = seeit("cost", "--model", bench.folder, "--context", 1)
    # A recurrent model's cache also holds the latest state, one at the answer's start, and up to 8 in between.
    states = 2 + min(tokens // 128, 8)
    with bench.launch_ours() as server:
        timed = server.write(bench.prompt(tokens), ANSWER_TOKENS, 0)
        cache = (timed.prompt_tokens + timed.tokens) * cost["kv_bytes_per_token"] + states * cost["state_bytes"]
        allowed = 1.15 * bench.gguf.stat().st_size + cache
        row(
            f"Peak memory at {tokens:,}, MB; the allowance",
            [server.peak_bytes() / 1e6],
            [allowed / 1e6],
            1,
            lower_wins=True,
        )


MEASURES: dict[str, Callable[[Bench], None]] = {
    "samples": samples,
    "launch": launch,
    "memory": partial(memory, tokens=512),
    "neighbour": neighbour,
    "long-prefill": partial(prefill, tokens=4096),
    "long-context": long_context,
    "long-memory": partial(memory, tokens=8000),
}
