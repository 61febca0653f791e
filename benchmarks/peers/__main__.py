"""Runs See It Think and its peers in turn, and prints medians, ranges and ratios."""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))
from contenders import LLAMA_CPP
from fixtures.models import GRANITE_EXPERTS, download
from formats import compare_cases, compare_formats
from measures import MEASURES, MIXES, Bench, gguf_of
from random_models import SHAPES
from served import compare_served
from speed import compare_speed
from tokenizing import compare_tokenizers
from why import compare_why

from training import compare_training


def main() -> None:
    names = ["speed", *MEASURES, "tokenize", "served", "why", "train", "formats", "cases"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--model",
        action="append",
        help=f"An id, a folder, a GGUF file for `speed` or `formats`, or {', '.join(SHAPES)}",
    )
    parser.add_argument("--peer", action="append", help="Another build's llama-bench for `speed`, with any flags")
    parser.add_argument("--mix", default=MIXES[0], help=f"The block types of its GGUF file, such as {MIXES[1]}")
    parser.add_argument("--only", action="append", choices=names)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--long-runs", type=int, default=3, help="For 4,096 tokens of prompt, and for samples")
    options = parser.parse_args()
    wanted = options.only or names
    sys.stdout.reconfigure(line_buffering=True)

    files = [Path(name) for name in options.model or [] if name.endswith(".gguf")]
    if "tokenize" in wanted:
        compare_tokenizers(options.runs)
    for name, compare, runs in (
        ("served", compare_served, options.runs),
        ("why", compare_why, options.long_runs),
        ("train", compare_training, options.runs),
        ("formats", partial(compare_formats, files[0] if files else None), options.runs),
        ("cases", compare_cases, options.long_runs),
    ):
        if name in wanted:
            with tempfile.TemporaryDirectory() as temporary:
                compare(Path(temporary), runs)
    measures = [measure for name, measure in MEASURES.items() if name in wanted]
    peers = options.peer or [str(LLAMA_CPP / "llama-bench")]
    for name in (options.model or [*SHAPES, GRANITE_EXPERTS]) if measures or "speed" in wanted else []:
        if name.endswith(".gguf"):
            compare_speed(name, Path(name), peers, options.runs)
            continue
        with tempfile.TemporaryDirectory() as temporary:
            scratch = Path(temporary)
            if name in SHAPES:
                folder = SHAPES[name](scratch / "model")
            else:
                folder = Path(name) if Path(name).is_dir() else download(name)
            title, gguf = f"{name}, {options.mix}", gguf_of(folder, options.mix, scratch)
            if "speed" in wanted:
                compare_speed(title, gguf, peers, options.runs)
            if not measures:
                continue
            with Bench(title, folder, gguf, options.runs, options.long_runs) as bench:
                for measure in measures:
                    measure(bench)


main()
