"""Checks us against today's lm-evaluation-harness, SillyTavern, llama-server and vLLM."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from evaluation import check_evaluation
from fixtures.engines import PEERS, current_llama_server, fetch, free_port, ollama_with, running
from fixtures.models import SMOL, download


def run(command, **env):
    subprocess.run(command, env=os.environ | env, check=True)


check_evaluation()
with tempfile.TemporaryDirectory() as folder:
    with ollama_with(download(SMOL), Path(folder)) as (_, gguf):
        pass
    with current_llama_server(gguf) as llama:
        run(
            ["npx", "vitest", "run", "tests/peers"],
            SEEIT_TEST_LLAMA=llama,
            SILLYTAVERN=str(PEERS / "node_modules/sillytavern"),
        )
        port = str(free_port())
        vllm = [PEERS / "bin/python", "-m", "vllm.entrypoints.openai.api_server", "--model", SMOL, "--port", port]
        vllm += ["--host", "127.0.0.1", "--max-model-len", 2048, "--dtype", "float32", "--enforce-eager"]
        vllm += ["--enable-prompt-tokens-details", "--max-logprobs", -1]
        url = f"http://127.0.0.1:{port}"
        with running(
            vllm, lambda: fetch(f"{url}/v1/models"), {"VLLM_CPU_KVCACHE_SPACE": "1", "VLLM_NO_USAGE_STATS": "1"}
        ):
            run(
                [sys.executable, "-m", "pytest", "-q", "-m", "", "tests/engine/served"],
                SEEIT_TEST_LLAMA=llama,
                SEEIT_TEST_VLLM=url,
            )
