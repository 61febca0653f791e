"""Records what a released program does, for test_release.py to replay. The argument is that program's path."""

import json
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from comparison import trimmed
from fixtures.models import SMOL, download
from visit import visit_all

with tempfile.TemporaryDirectory() as folder:
    seen = visit_all(Path(sys.argv[1]).resolve(), download(SMOL), Path(folder).resolve(), checked=False)
with Path(__file__).with_name("98bce0e.jsonl").open("w") as recording:
    for sent, outcome in seen.items():
        print(json.dumps([sent, trimmed(outcome, f"{sent} -> ")], separators=(",", ":")), file=recording)
