"""The two servers, asked alike and timed by the client."""

import json
import re
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from fixtures.engines import fetch, free_port, running
from fixtures.program import ROOT, Server, first

DIALS = {"temperature": 0.8, "top_k": 40, "top_p": 0.95, "min_p": 0.05, "repeat_penalty": 1.1}
CONTEXT = 8448
LLAMA_CPP = ROOT / ".deps/llama/build/bin"  # scripts/llama.sh builds it for this processor.


@dataclass
class Timed:
    prompt_tokens: int
    tokens: int
    first_s: float
    last_s: float

    @property
    def prefill(self) -> float:
        return self.prompt_tokens / self.first_s

    @property
    def decode(self) -> float:
        return (self.tokens - 1) / (self.last_s - self.first_s)


def await_ready(is_ready: Callable[[], object]) -> None:
    while not is_ready():
        time.sleep(0.005)


class Ours(Server):
    def __init__(self, model: Path, cache: Path) -> None:
        """Launches share the packed weights in `cache`, and nothing else."""
        start = time.perf_counter()
        super().__init__(
            "--model",
            model,
            "--engine",
            "builtin",
            checked=False,
            env={"SEEIT_HOME": "", "XDG_CACHE_HOME": str(cache), "XDG_DATA_HOME": mkdtemp(dir=cache)},
        )
        await_ready(lambda: self.get("model")["state"] in ("ready", "failed"))
        self.launch_s = time.perf_counter() - start
        self.model = self.get("model")["model"]

    def write(self, prompt: str, tokens: int, seed: int) -> Timed:
        self.post("clear")
        start = time.perf_counter()
        asked = self.post("answers", question=prompt, raw=True, dials=DIALS | {"max_tokens": tokens}, seed=seed)
        events = self.events(f"answers/{asked['id']}/events")
        head = first(events, "answer")["head"]
        times = [time.perf_counter() - start for event in events if event["type"] == "token"]
        return Timed(head["prompt_tokens"], len(times), times[0], times[-1])

    def peak_bytes(self) -> int:
        return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1])


@dataclass
class Peer:
    url: str
    launch_s: float

    def write(self, prompt: str, tokens: int, seed: int) -> Timed:
        body = DIALS | {"prompt": prompt, "n_predict": tokens, "seed": seed, "stream": True}
        start = time.perf_counter()
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"{self.url}/completion", json.dumps(body).encode()) as reply:
            chunks = [(json.loads(line[6:]), time.perf_counter() - start) for line in reply if line[:5] == b"data:"]
        # It holds a token back until its character is whole, so its own clock times the writing.
        timings = chunks[-1][0]["timings"]
        first_s = chunks[-1][1] - timings["predicted_ms"] / 1000
        return Timed(chunks[-1][0]["tokens_evaluated"], timings["predicted_n"], first_s, chunks[-1][1])


@contextmanager
def llama_cpp(gguf: Path, threads: int, flash_attention: bool) -> Iterator[Peer]:
    port = free_port()
    start = time.perf_counter()
    flags = ["--port", port, "--ctx-size", CONTEXT, "--threads", threads, "-fa", "on" if flash_attention else "off"]
    with running([LLAMA_CPP / "llama-server", "--model", gguf, *flags], lambda: True):
        await_ready(lambda: fetch(f"http://127.0.0.1:{port}/health"))
        yield Peer(f"http://127.0.0.1:{port}", time.perf_counter() - start)
