"""Whether each ready-made slider, at strength 1, moves answers the intended way without a loop."""

import argparse
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from fixtures.engines import wait_until
from fixtures.models import SMOL
from fixtures.program import Server

# None of these is among the questions that a vector is tried on while it is made.
QUESTIONS = [
    "What should I do this weekend?",
    "Tell me a short story.",
    "What is a good hobby?",
    "Describe your ideal house.",
    "How can I relax after work?",
    "Write a note to my neighbour.",
    "What makes a good friend?",
    "Suggest a name for my shop.",
    "What do you think about Mondays?",
    "Describe a typical morning.",
    "What should I paint?",
    "Why do people travel?",
    "Give me advice for a new job.",
    "What is your favourite season?",
    "Describe an old photograph.",
    "What should I read next?",
    "How do I get more exercise?",
    "What can I give my sister for her birthday?",
    "Tell me something interesting.",
    "What does music mean to people?",
]
# An answer has moved if it holds at least this many matches.
MEASURES = {
    "sea": (
        1,
        r"\b(seas?|seaside|oceans?|waves?|beach\w*|coast\w*|shore\w*|tides?|sail\w*|marine|coral|reefs?|surf)\b",
    ),
    "cheerful": (2, r"!|\b(wonderful|happy|delight\w*|joy\w*|fantastic|amazing|lovely|excit\w+|thrill\w+|fun)\b"),
    "casual": (
        1,
        r"\b(hey|yeah|yo|nah|dude|buddy|gonna|wanna|gotta|kinda|awesome|cool|super|totally|stuff|okay|you know)\b",
    ),
}


def loops(text: str) -> bool:
    """Some run of four words comes three times."""
    words = re.findall(r"\w+|[^\w\s]", text.lower())
    return max(Counter(zip(words, words[1:], words[2:], words[3:], strict=False)).values(), default=0) >= 3


def has_moved(text: str, vector: str) -> bool:
    least, pattern = MEASURES[vector]
    return len(re.findall(pattern, text, re.IGNORECASE)) >= least and not loops(text)


def answers(server: Server, edits: dict) -> list[str]:
    asked = [server.post("answers", question=text, dials={"max_tokens": 48}, edits=edits) for text in QUESTIONS]
    return [server.finished(answer["id"])["text"] for answer in asked]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=SMOL)
    parser.add_argument("--show", action="store_true", help="Print the steered answers")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, Server("--model", options.model, env={"SEEIT_HOME": home}) as server:
        wait_until(lambda: server.get("model")["state"] == "ready")
        plain = answers(server, {})
        for name in MEASURES:
            start = time.perf_counter()
            vector = server.post("vectors", ready_made=name)
            seconds = time.perf_counter() - start
            steered = answers(server, {"steer": [{"vector": name, "strength": 1}]})
            moved, before = (sum(has_moved(text, name) for text in texts) for texts in (steered, plain))
            print(
                f"{name}: {moved} of 20 moved (target 16), {sum(map(loops, steered))} loop, {before} plain ones meet"
                f" the measure (at most 4). Layers {vector['layers']}, falls apart at {vector['falls_apart_at']},"
                f" made in {seconds:.0f} s",
                flush=True,
            )
            if options.show:
                print(*map(repr, steered), sep="\n")


if __name__ == "__main__":
    main()
