"""How often and how fast `why` finds a planted fact, against transformers making the same removals."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import torch
from fixtures.models import SMOL, download, reference_model
from fixtures.planted import planted_book
from fixtures.program import Server
from report import heading, in_turn, row, spread
from transformers import AutoTokenizer

BOOKS = 50
SENTENCES_IN_500_TOKENS = 38
BATCH = 8
seeds = count(1000)


def leader(result: dict) -> str | None:
    measured = [piece for piece in result["pieces"] if piece["logprob_without"] is not None and not piece["frame"]]
    sentences = [piece for piece in measured if piece["grain"] == "sentence"]
    return min(sentences, key=lambda piece: piece["logprob_without"])["text"] if sentences else None


def finding(server: Server) -> None:
    found = 0
    for seed in range(BOOKS):
        sentences, fact, question, answer = planted_book(seed, 20)
        found += leader(server.post("why", text=question, system=" ".join(sentences), answer=answer)) == fact
    print(f"The planted sentence comes first in {found} of {BOOKS} books of 20 sentences; the target is 48.")


@torch.no_grad()
def removals_in_transformers() -> float:
    model, tokenizer = reference_model(download(SMOL)), AutoTokenizer.from_pretrained(download(SMOL))
    sentences, _, question, answer = planted_book(next(seeds), SENTENCES_IN_500_TOKENS)
    start = time.perf_counter()
    systems = [" ".join(sentences[:left] + sentences[left + 1 :]) for left in range(len(sentences))]
    chats = [[{"role": "system", "content": system}, {"role": "user", "content": question}] for system in systems]
    texts = [text + answer for text in tokenizer.apply_chat_template(chats, add_generation_prompt=True, tokenize=False)]
    for first in range(0, len(texts), BATCH):
        batch = tokenizer(texts[first : first + BATCH], padding=True, padding_side="left", return_tensors="pt")
        model(**batch, use_cache=False, logits_to_keep=len(tokenizer.encode(answer)) + 1).logits.log_softmax(-1)
    return time.perf_counter() - start


def painting(server: Server, sentence_count: int, until_it_leads: bool) -> tuple[float, float, float]:
    """Gives the seconds of the cold prefill, of the first paint, and of the end."""
    sentences, fact, question, text = planted_book(next(seeds), sentence_count)
    server.post("clear")
    asked = server.ask(question, system=" ".join(sentences), dials={"max_tokens": 1})
    answer = server.branch(asked, 0, text=text, goes_on=False)
    start, paints = time.perf_counter(), []
    with ThreadPoolExecutor() as pool:
        selection = json.dumps({"position": 0, "tokens": answer["length"]})
        reply = pool.submit(server.send, "POST", f"/api/answers/{answer['id']}/why", selection)
        # The reply is no event, so one is made to end the stream.
        reply.add_done_callback(lambda _: server.post("notes", text="Done."))
        for event in (event for event in server.events() if event["type"] in ("why", "note")):
            paints.append(time.perf_counter() - start)
            if (
                event["type"] == "note"
                or event["book"]["verdict"]
                or (until_it_leads and leader(event["book"]) == fact)
            ):
                break
        for job in server.get("jobs")["jobs"]:
            server.post(f"jobs/{job['id']}/stop")
    return asked["timing"]["first_token_ms"] / 1000, paints[0], paints[-1]


def compare_why(scratch: Path, runs: int) -> None:
    heading("Why, on SmolLM2-135M with 8 bits")
    with Server("--model", SMOL, env={"SEEIT_HOME": str(scratch)}, checked=False) as server:
        first_paints = []

        def all_sentences() -> float:
            _, first_paint, end = painting(server, SENTENCES_IN_500_TOKENS, False)
            first_paints.append(first_paint)
            return end

        row("A book of 500 tokens, s; transformers", *in_turn(runs, all_sentences, removals_in_transformers), 3, True)
        print(f"The first paint, s: {spread(first_paints, 2)}; the target is 1.")
        prefill, _, leads = painting(server, 10 * SENTENCES_IN_500_TOKENS, True)
        row("Ten times as long, s until it leads; 8 prefills", [leads], [8 * prefill], 1, True)
        finding(server)
