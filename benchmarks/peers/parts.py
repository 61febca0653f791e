"""Switching off every head, and the whole patch grid, against TransformerLens and batched hooks in transformers."""

import argparse
import json
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))
import torch
from fixtures.engines import wait_until
from fixtures.hooks import Hooked
from fixtures.models import GPT2, PROSE, SMOL, download
from fixtures.program import Server
from report import heading, in_turn, row, spread
from transformer_lens.model_bridge import TransformerBridge
from transformers import AutoTokenizer

starts = count(0, 7)
# The peers run the whole model for every layer, so they are timed on a third of the layers, and the time is tripled.
SAMPLED = 3


class Case:
    """Two prompts that differ in one token, a quarter of the way in. No two cases share a cached prefix."""

    def __init__(self, tokenizer: AutoTokenizer, length: int) -> None:
        words = [word for word in PROSE.split() if word.isalpha() and len(tokenizer.encode(f" {word}")) == 1]
        own = words[(start := next(starts)) : start + length]
        other = [*own[: length // 4], "Italy", *own[length // 4 + 1 :]]
        self.text, self.other = ("".join(f" {word}" for word in some) for some in (own, other))
        self.ids, self.other_ids = (torch.tensor([tokenizer.encode(text)]) for text in (self.text, self.other))
        self.length, self.first_difference = length, length // 4
        self.request = {"text": self.text, "raw": True, "answer": " the", "rather_than": " a"}


def timed(work: Callable[[Case], object], new_case: Callable[[], Case]) -> float:
    case, start = new_case(), time.perf_counter()
    with torch.inference_mode():
        work(case)
    return time.perf_counter() - start


def heads_in_batches(hooked: Hooked, case: Case) -> None:
    """A layer's heads share one pass, and only the last position is scored."""
    each = torch.arange(hooked.heads_in(0))

    def switch_off(heads: torch.Tensor) -> None:
        heads[each, :, each] = 0

    for layer in range(0, len(hooked.layers), SAMPLED):
        with hooked.on_heads(layer, switch_off):
            hooked.model(case.ids.expand(hooked.heads_in(0), -1), use_cache=False, logits_to_keep=1).logits.log_softmax(
                -1
            )


def patches_in_batches(hooked: Hooked, case: Case) -> None:
    """As we do, it leaves out the positions before the first difference."""
    positions = torch.arange(case.first_difference, case.length)

    def patch(theirs: torch.Tensor, residuals: torch.Tensor) -> None:
        residuals[torch.arange(len(positions)), positions] = theirs[positions]

    states = hooked.states(case.other_ids[0].tolist())[0]
    for layer, theirs in zip(hooked.layers[::SAMPLED], states[::SAMPLED], strict=True):
        with hooked.on_output(layer, partial(patch, theirs)):
            hooked.model(case.ids.expand(len(positions), -1), use_cache=False, logits_to_keep=1).logits.log_softmax(-1)


class Lens:
    """TransformerLens as its own guides use it: a run with hooks for each head or cell."""

    def __init__(self, name: str) -> None:
        self.model = TransformerBridge.boot_transformers(name, device="cpu")

    def heads(self, case: Case) -> None:
        def switch_off(head: int, z: torch.Tensor, hook: object) -> torch.Tensor:
            z[:, :, head] = 0
            return z

        for layer in range(0, self.model.cfg.n_layers, SAMPLED):
            for head in range(self.model.cfg.n_heads):
                self.model.run_with_hooks(
                    case.ids, fwd_hooks=[(f"blocks.{layer}.attn.hook_z", partial(switch_off, head))]
                )

    def patches(self, case: Case) -> None:
        names = [f"blocks.{layer}.hook_out" for layer in range(self.model.cfg.n_layers)]
        _, theirs = self.model.run_with_cache(case.other_ids, names_filter=names)

        def patch(name: str, position: int, residuals: torch.Tensor, hook: object) -> torch.Tensor:
            residuals[:, position] = theirs[name][:, position]
            return residuals

        for name in names[::SAMPLED]:
            for position in range(case.first_difference, case.length):
                self.model.run_with_hooks(case.ids, fwd_hooks=[(name, partial(patch, name, position))])


def responsiveness(server: Server, new_case: Callable[[int], Case]) -> None:
    paints, drags = [], []
    for run in range(5):
        answer = server.ask(new_case(200).text, raw=True, dials={"max_tokens": 1})["id"]
        start = time.perf_counter()
        with server.sending("POST", f"/api/answers/{answer}/where", json.dumps({"position": 0, "tag": str(run)})):
            next(event for event in server.events() if event.get("tag") == str(run))
            paints.append(1000 * (time.perf_counter() - start))
    print(f"Direct shares for 200 tokens, ms: {spread(paints)}; the target is 300.")
    server.post("vectors", ready_made="sea")
    answer = server.ask(new_case(60).text, raw=True, dials={"max_tokens": 1})["id"]
    for step in range(1, 21):
        start = time.perf_counter()
        server.post(f"answers/{answer}/edited", position=0, edits={"steer": [{"vector": "sea", "strength": step / 20}]})
        drags.append(1000 * (time.perf_counter() - start))
    print(f"New guesses for a moved slider at 60 tokens, ms: {spread(drags)}; the target is 150.")


def compare_model(name: str, server: Server, runs: int) -> None:
    tokenizer, hooked, lens = AutoTokenizer.from_pretrained(download(name)), Hooked(download(name)), Lens(name)
    sweeps = {
        "Every head off": (
            lambda case: server.post("where", **case.request),
            lens.heads,
            partial(heads_in_batches, hooked),
        ),
        "Patch grid": (
            lambda case: server.post("patch", **case.request, **{"from": case.other}),
            lens.patches,
            partial(patches_in_batches, hooked),
        ),
    }
    for length in (15, 60):
        for sweep, contenders in sweeps.items():
            new_case = partial(Case, tokenizer, length)
            ours, *peers = in_turn(runs, *(partial(timed, work, new_case) for work in contenders))
            by_lens, batched = ([SAMPLED * seconds for seconds in peer] for peer in peers)
            row(f"{sweep}, {length} tokens, s; TransformerLens", ours, by_lens, 5, True)
            row(f"{sweep}, {length} tokens, s; batched hooks", ours, batched, 2, True)
    responsiveness(server, partial(Case, tokenizer))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    sys.stdout.reconfigure(line_buffering=True)
    for name in (GPT2, SMOL):
        heading(f"{name} with 8 bits. Our sweep of heads also covers each layer's MLP and whole attention.")
        with TemporaryDirectory() as home, Server("--model", name, env={"SEEIT_HOME": home}, checked=False) as server:
            wait_until(lambda: server.get("model")["state"] == "ready")
            compare_model(name, server, runs)


if __name__ == "__main__":
    main()
