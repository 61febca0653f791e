"""scripts/tidy.py must find a fault in any file of a unit, and must not trust its memory once a file has changed."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from fixtures.program import BUILD, PATIENCE, ROOT

CLEAN = {
    "shared.h": "#pragma once\ninline int* shared() { return nullptr; }\n",
    "first.cpp": '#include "shared.h"\nint* first() { return shared(); }\n',
    "second.cpp": '#include "shared.h"\nnamespace other { int thing(); }\n',
}
# The first two are found only in a main file, and so not through an #include.
FAULTS = {
    "misc-unused-using-decls": "using other::thing;",
    "clang-diagnostic-unused-const-variable": "namespace { constexpr int kIdle = 1; }",
    "readability-duplicate-include": '#include "shared.h"',
    "bugprone-integer-division": "double half(int whole) { return whole / 2 * 1.0; }",
}


def make_project(folder: Path) -> None:
    for part in ("src", "cmake", "build/Unity"):
        (folder / part).mkdir(parents=True)
    for name, text in CLEAN.items():
        (folder / "src" / name).write_text(text)
    shutil.copy(ROOT / ".clang-tidy", folder)
    (folder / "cmake/common_headers.h").touch()
    unit = folder / "build/Unity/unity_0_cxx.cxx"
    unit.write_text(f'#include "{folder}/src/first.cpp"\n#include "{folder}/src/second.cpp"\n')
    compiler = json.loads((BUILD / "compile_commands.json").read_text())[0]["command"].split()[0]
    entry = {"file": str(unit), "command": f"{compiler} -I{folder}/src -Wall -Werror -c {unit}"}
    (folder / "build/compile_commands.json").write_text(json.dumps([entry]))


def tidy(folder: Path) -> tuple[int, str]:
    command = [sys.executable, ROOT / "scripts/tidy.py", *folder.glob("src/*")]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=PATIENCE)
    return result.returncode, result.stdout + result.stderr


def test_planted_faults_are_found_on_their_lines_after_a_clean_run(tmp_path: Path) -> None:
    make_project(tmp_path)
    assert tidy(tmp_path) == (0, "clang-tidy: 3 files in 1 units, 0 unchanged\n")
    assert tidy(tmp_path) == (0, "clang-tidy: 3 files in 1 units, 1 unchanged\n")
    for name, check, text in [
        ("shared.h", "modernize-use-nullptr", "inline int* none() { return 0; }"),
        *(("second.cpp", check, text) for check, text in FAULTS.items()),
    ]:
        (tmp_path / "src" / name).write_text(f"{CLEAN[name]}{text}\n")
        status, report = tidy(tmp_path)
        assert status == 1 and re.search(rf"src/{name}:3:\d+: error: .*\[{check}", report), report
        (tmp_path / "src" / name).write_text(CLEAN[name])


def test_a_file_that_no_unit_reads_is_a_finding(tmp_path: Path) -> None:
    make_project(tmp_path)
    (tmp_path / "src/stray.cpp").touch()
    status, report = tidy(tmp_path)
    assert status == 1 and "stray.cpp: no compiled file reads this one" in report
