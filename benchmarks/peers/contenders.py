"""The two servers, asked alike and timed by the client."""

import json
import os
import re
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from fixtures.engines import OLLAMA, fetch, free_port, running
from fixtures.program import Server, first

DIALS = {"temperature": 0.8, "top_k": 40, "top_p": 0.95, "min_p": 0.05, "repeat_penalty": 1.1}
CONTEXT = 8192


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
    def __init__(self, folder: Path, cache: Path) -> None:
        """Launches share the 8-bit weights in `cache`, and nothing else."""
        start = time.perf_counter()
        super().__init__(
            "--model", folder, env={"SEEIT_HOME": "", "XDG_CACHE_HOME": str(cache), "XDG_DATA_HOME": mkdtemp(dir=cache)}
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


class Ollama:
    def __init__(self, url: str, threads: int) -> None:
        self.url = url
        self.options = DIALS | {"num_thread": threads, "num_ctx": CONTEXT}
        self.launch_s = 0.0

    def load(self) -> None:
        assert fetch(f"{self.url}/api/generate", {"model": "peer", "keep_alive": -1, "options": self.options})

    def write(self, prompt: str, tokens: int, seed: int, guesses: int = 0) -> Timed:
        options = self.options | {"num_predict": tokens, "seed": seed}
        body = {"model": "peer", "prompt": prompt, "raw": True, "keep_alive": -1, "options": options}
        body |= {"logprobs": guesses > 0, "top_logprobs": guesses}
        start = time.perf_counter()
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"{self.url}/api/generate", json.dumps(body).encode()) as reply:
            chunks = [(json.loads(line), time.perf_counter() - start) for line in reply]
        last, last_s = chunks[-1]
        return Timed(last["prompt_eval_count"], last["eval_count"], chunks[0][1], last_s)


@contextmanager
def ollama(home: Path, threads: int, flash_attention: bool, gguf: Path | None = None) -> Iterator[Ollama]:
    """With `gguf`, it first takes that file into its store."""
    url = f"http://127.0.0.1:{free_port()}"
    env = {"OLLAMA_HOST": url, "OLLAMA_NO_CLOUD": "1", "HOME": str(home), "OLLAMA_MODELS": str(home / "models")}
    env |= {"OLLAMA_FLASH_ATTENTION": str(int(flash_attention)), "OLLAMA_NUM_PARALLEL": "1"}
    start = time.perf_counter()
    with running([OLLAMA, "serve"], lambda: True, env):
        await_ready(lambda: fetch(f"{url}/api/version"))
        if gguf:
            (home / "Modelfile").write_text(f"FROM {gguf}\n")
            subprocess.run([OLLAMA, "create", "peer"], cwd=home, env=os.environ | env, check=True, capture_output=True)
        peer = Ollama(url, threads)
        peer.load()
        peer.launch_s = time.perf_counter() - start
        yield peer
