"""A step of the tiny trainer, against PyTorch on the same shape and threads."""

import time
from pathlib import Path

import torch
from fixtures.models import reference_model
from fixtures.program import seeit
from report import heading, in_turn, row

STEPS = 200


def compare_training(scratch: Path, runs: int) -> None:
    heading("Training, with 512 tokens a step")
    for threads in (1, 2):

        def ours(threads: int = threads) -> float:
            return 1000 * seeit("train", "--out", scratch, "--steps", STEPS, "--threads", threads)["seconds"] / STEPS

        def theirs(threads: int = threads) -> float:
            torch.set_num_threads(threads)
            model = reference_model(scratch)
            optimiser = torch.optim.AdamW(model.parameters(), fused=True)
            ids = torch.randint(model.config.vocab_size, (16, 32))
            for step in range(-10, STEPS):
                if step == 0:
                    start = time.perf_counter()
                optimiser.zero_grad()
                model(ids, labels=ids, use_cache=False).loss.backward()
                optimiser.step()
            return 1000 * (time.perf_counter() - start) / STEPS

        row(f"A step on {threads} of the threads, ms; PyTorch", *in_turn(runs, ours, theirs), 2, True)
