"""Holds lm-evaluation-harness's result through the wall to its result through transformers, on a task of our own."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from fixtures.engines import PEERS
from fixtures.models import SMOL
from fixtures.program import Server

TASK = {"task": "sums", "dataset_path": "json", "test_split": "test", "output_type": "multiple_choice"}
TASK |= {"doc_to_text": "{{a}} plus {{b}} is", "doc_to_choice": "choices", "doc_to_target": "right"}


def evaluate(folder, kind, settings, key=""):
    command = [PEERS / "bin/lm_eval", "--model", kind, "--model_args", settings, "--device", "cpu", "--log_samples"]
    command += ["--tasks", "sums", "--include_path", folder, "--output_path", folder / kind]
    subprocess.run(command, env=os.environ | {"OPENAI_API_KEY": key, "NO_PROXY": "127.0.0.1"}, check=True)
    [samples] = (folder / kind).rglob("samples_*.jsonl")
    return [json.loads(line)["acc"] for line in samples.read_text().splitlines()]


def check_evaluation():
    with (
        tempfile.TemporaryDirectory() as temporary,
        Server("--model", SMOL, "--precision", "full", env={"SEEIT_HOME": temporary}) as server,
    ):
        folder, client = Path(temporary), server.get("client")
        rows = [
            {"a": a, "b": b, "choices": [str(a + b + miss) for miss in (-1, 0, 1)], "right": 1}
            for a in range(1, 6)
            for b in range(1, 7)
        ]
        (folder / "sums.jsonl").write_text("\n".join(map(json.dumps, rows)))
        (folder / "sums.yaml").write_text(
            json.dumps(TASK | {"dataset_kwargs": {"data_files": {"test": str(folder / "sums.jsonl")}}})
        )
        ours = evaluate(
            folder, "local-completions", f"model={SMOL},base_url={client['url']}/completions", client["key"]
        )
        assert ours == evaluate(folder, "hf", f"pretrained={SMOL},dtype=float32")
        assert 0 < sum(ours) < len(rows)
        print(f"lm-evaluation-harness: the same {sum(ours):.0f} of {len(rows)} are right both ways")
