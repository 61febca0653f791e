import os
import subprocess
from pathlib import Path

from fixtures.engines import wait_until
from fixtures.program import ROOT, Server


def test_the_monitor_reads_this_machine_and_marks_what_the_model_did(wall):
    began = wall.get("monitor")["now_ms"]
    answer = wall.ask("Write a long story.", book={"take_notes": True}, dials={"max_tokens": 150, "banned_tokens": [2]})
    wait_until(lambda: wall.get(f"answers/{answer['id']}")["note_trip"])
    readings = wall.get(f"monitor?after={began}")

    stretches = [stretch for stretch in reversed(readings["activity"]) if stretch["begin_ms"] >= began][:3]
    assert [stretch["kind"] for stretch in stretches] == ["prefill", "answer", "notes"]
    assert all(stretch["end_ms"] for stretch in stretches)
    last = wait_until(lambda: wall.get(f"monitor?after={began}")["machine"])[-1]
    assert len(last["cores"]) == os.cpu_count()
    assert last["memory"]["total_bytes"] == os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE")
    resident = int(Path(f"/proc/{wall.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")
    assert 0.5 < last["seeit"]["bytes"] / resident < 2
    assert max(sample["seeit"]["cores"] for sample in wall.get(f"monitor?after={began}")["machine"]) > 0
    assert (readings["engine"], last["engine"]) == (None, None)


# Two cards, of which the second does not say how busy it is. It refuses a struct of the wrong size, as NVML does.
MOCK_NVML = """
int nvmlInit_v2(void) { return 0; }
int nvmlDeviceGetCount_v2(unsigned* count) { *count = 2; return 0; }
int nvmlDeviceGetHandleByIndex_v2(unsigned index, long* device) { *device = index + 1; return 0; }
int nvmlDeviceGetName(long device, char* name, unsigned size) { name[0] = '0' + device; name[1] = 0; return 0; }
int nvmlDeviceGetUtilizationRates(long device, unsigned* use) { use[0] = 75; use[1] = 9; return device == 1 ? 0 : 3; }
int nvmlDeviceGetMemoryInfo_v2(long device, unsigned long long* memory) {
  if (*(unsigned*)memory != (40 | 2 << 24)) return 25;
  memory[1] = 80e9; memory[2] = 1; memory[3] = 2; memory[4] = device * 16e9;
  return 0;
}
"""


def test_gpus_are_read_through_whichever_nvml_is_installed(tiny, tmp_path):
    build = [
        ROOT / ".deps/build/bin/clang",
        "-shared",
        "-fPIC",
        "-xc",
        "-",
        "-o",
        tmp_path / "libnvidia-ml.so.1",
    ]
    subprocess.run(build, input=MOCK_NVML, text=True, check=True)
    with Server("--model", tiny, env={"LD_LIBRARY_PATH": str(tmp_path)}) as server:
        assert wait_until(lambda: server.get("monitor")["machine"])[-1]["gpus"] == [
            {"name": "1", "busy": 0.75, "bytes": 16e9, "total_bytes": 80e9},
            {"name": "2", "busy": None, "bytes": 32e9, "total_bytes": 80e9},
        ]
