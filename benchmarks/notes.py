"""Counts the facts that the whiteboard keeps, and the notes that it should not have taken. Its arguments go to
`seeit serve`, so `--model` or `--engine` says what to measure."""

import os
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from fixtures.notes import MESSAGES, SETS, measure
from fixtures.program import Server

ANSWER_TOKENS = 16


def report(server: Server, language: str, name: str) -> None:
    messages = MESSAGES[language][name]
    result = measure(server, messages, ANSWER_TOKENS)
    facts, factless = len(messages["facts"]), len(messages["factless"])
    print(f"{language.title()}, {name.replace('_', '-')} set, {statistics.mean(result.written):.1f} tokens a trip:")
    for figure, texts in (
        (f"{facts - len(result.missed)} of {facts} facts kept; the model itself wrote {result.copied}", result.missed),
        (f"{len(result.unsaid)} unflagged notes that are not the user's words", result.unsaid),
        (f"{len(result.flagged)} flagged notes on facts", result.flagged),
        (f"{len(result.needless)} notes on {factless} messages without a fact", result.needless),
    ):
        print(f"  {figure}", *texts, sep="\n      ", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SEEIT_HOME"] = home
        with Server(*sys.argv[1:]) as wall:
            for language in MESSAGES:
                for set_name in SETS:
                    report(wall, language, set_name)
