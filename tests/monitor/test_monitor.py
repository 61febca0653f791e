import os
from pathlib import Path

from fixtures.engines import wait_until


def test_the_monitor_reads_this_machine_and_marks_what_the_model_did(wall):
    began = wall.get("monitor")["now_ms"]
    answer = wall.ask("Write a long story.", book={"take_notes": True}, dials={"max_tokens": 150, "banned_tokens": [2]})
    wait_until(lambda: wall.get(f"answers/{answer['id']}")["note_trip"])
    readings = wall.get(f"monitor?after={began}")

    stretches = [stretch for stretch in reversed(readings["activity"]) if stretch["begin_ms"] >= began]
    assert [stretch["kind"] for stretch in stretches] == ["prefill", "answer", "notes"]
    assert all(stretch["end_ms"] for stretch in stretches)
    last = wait_until(lambda: wall.get(f"monitor?after={began}")["machine"])[-1]
    assert len(last["cores"]) == os.cpu_count()
    assert last["memory"]["total_bytes"] == os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE")
    resident = int(Path(f"/proc/{wall.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")
    assert 0.5 < last["seeit"]["bytes"] / resident < 2
    assert max(sample["seeit"]["cores"] for sample in wall.get(f"monitor?after={began}")["machine"]) > 0
    assert (readings["engine"], last["engine"]) == (None, None)
