"""`seeit bench` against each peer's own llama-bench, on one file."""

import json
import shlex
import subprocess
from functools import partial
from pathlib import Path
from statistics import median

from fixtures.program import seeit
from report import heading, in_turn, row

PROMPT_TOKENS, ANSWER_TOKENS = 512, 64


def our_speeds(gguf: Path) -> dict:
    sizes = ["--prompt-tokens", PROMPT_TOKENS, "--answer-tokens", ANSWER_TOKENS]
    env = {"SEEIT_HOME": "", "XDG_CACHE_HOME": str(gguf.parent)}
    result = seeit("bench", "--model", gguf, "--runs", 1, *sizes, env=env)
    speeds = {kind: result[f"{kind}_tokens_per_second"]["median"] for kind in ("prefill", "decode")}
    return result | speeds


def peer_speeds(command: str, gguf: Path, threads: int, flash_attention: int) -> dict:
    flags = ["-m", gguf, "-t", threads, "-p", PROMPT_TOKENS, "-n", ANSWER_TOKENS, "-r", 1, "-fa", flash_attention]
    output = subprocess.run([*shlex.split(command), *map(str, flags), "-o", "json"], check=True, capture_output=True)
    # Some builds write notes of their own before the list.
    results = json.loads(output.stdout[output.stdout.index(b"[\n") :])
    return {"prefill" if each["n_prompt"] else "decode": each["avg_ts"] for each in results}


def compare_speed(name: str, gguf: Path, peers: list[str], runs: int) -> None:
    first = our_speeds(gguf)  # This also packs the weights.
    theirs = [partial(peer_speeds, peer, gguf, first["threads"], flash) for peer in peers for flash in (0, 1)]
    ours, *others = in_turn(runs, partial(our_speeds, gguf), *theirs)
    for index, peer in enumerate(peers):
        heading(f"{name}, {first['threads']} threads, {first['kernels']}, against {peer}. Median (range).")
        for kind in ("decode", "prefill"):
            # Either kind of attention may be the peer's faster one, so each row takes the better.
            best = max(([run[kind] for run in each] for each in others[2 * index : 2 * index + 2]), key=median)
            row(f"{kind.capitalize()}, tokens/s", [run[kind] for run in ours], best, None)
    shares = [100 * run["decode_share_of_bandwidth"]["median"] for run in ours]
    print(f"Our decode uses {median(shares):.0f}% ({min(shares):.0f}-{max(shares):.0f}) of the memory bandwidth.")
