"""o200k_base on one thread, against tiktoken."""

import random
import string
import subprocess
import sysconfig
import time
from functools import partial
from pathlib import Path

from fixtures.program import BUILD
from fixtures.vocabularies import tiktoken_encoding
from report import heading, in_turn, row

MEGABYTE = 1_000_000


def library_text(size: int) -> str:
    """Code, prose and tables that every Python has, with nothing repeated to fill it."""
    paths = sorted(Path(sysconfig.get_path("stdlib")).rglob("*.py"))
    text = b"".join(path.read_bytes() for path in paths if "site-packages" not in path.parts)
    assert len(text) >= size
    return text[:size].decode(errors="ignore")


def ours(text: str, count: int | None = None) -> float:
    """Megabytes a second."""
    result = subprocess.run([BUILD / "tokenize_bench"], input=text.encode(), capture_output=True, check=True)
    tokens, seconds = result.stdout.split()
    assert count in (None, int(tokens))
    return len(text.encode()) / MEGABYTE / float(seconds)


def compare_tokenizers(runs: int) -> None:
    encoding = tiktoken_encoding("o200k_base")
    text = library_text(10 * MEGABYTE)

    def theirs() -> float:
        start = time.perf_counter()
        encoding.encode_ordinary(text)
        return len(text.encode()) / MEGABYTE / (time.perf_counter() - start)

    heading("o200k_base, one thread. Median (range).")
    count = len(encoding.encode_ordinary(text))
    row("10 MB of text, MB/s; tiktoken", *in_turn(runs, partial(ours, text, count), theirs), 1.5)
    word = "".join(random.Random(1).choices(string.ascii_lowercase, k=MEGABYTE))
    speeds = in_turn(runs, partial(ours, word), partial(ours, word[: MEGABYTE // 10]))
    row("One word of 1 MB, MB/s; ours on a tenth of it", *speeds, None)
