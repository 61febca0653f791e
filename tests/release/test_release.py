"""What version 1.0.0 (commit 98bce0e) answered, today's program answers too."""

import copy
import json
from pathlib import Path

import pytest
from comparison import differences
from fixtures.program import BUILD
from visit import FRANCE, visit_all

RELEASED = dict(map(json.loads, Path(__file__).with_name("98bce0e.jsonl").read_text().splitlines()))


@pytest.fixture(scope="module")
def seen(smol, tmp_path_factory):
    return visit_all(BUILD / "seeit", smol, tmp_path_factory.mktemp("release"))


def test_every_request_and_command_gives_what_it_gave(seen):
    assert list(seen) == list(RELEASED)
    found = [line for sent in RELEASED for line in differences(RELEASED[sent], seen[sent], f"{sent} -> ")]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda outcome: outcome["reply"]["tokens"][1].pop("rank"), "/reply/tokens/1/rank is missing"),
        (lambda outcome: outcome["reply"]["timing"].pop("total_ms"), "/reply/timing/total_ms is missing"),
        (lambda outcome: outcome["reply"]["tokens"].pop(), "/reply/tokens had 3 items, and has 2"),
        (lambda outcome: outcome["reply"]["tokens"][0].update(p=2), "/reply/tokens/0/p was 0."),
        (lambda outcome: outcome["reply"].update(question="Hi"), f"/reply/question was {FRANCE!r}"),
        (lambda outcome: outcome["reply"].update(parent=None), "/reply/parent was 1"),
        (lambda outcome: outcome.update(status=201), "/status was 200"),
    ],
)
def test_a_dropped_or_changed_field_is_found_and_a_new_one_is_not(seen, damage, complaint):
    sent = "GET /api/answers/2"
    outcome = copy.deepcopy(seen[sent])
    outcome["reply"]["new"] = 1
    damage(outcome)
    [found] = differences(RELEASED[sent], outcome, f"{sent} -> ")
    assert complaint in found
