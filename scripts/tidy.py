"""Runs clang-tidy on the C++ files that it is given. A header is checked through the sources that include it.

As in the build, the files of one unit are read together, which is several times quicker. They are joined into one
text, and not included, because some checks and warnings look only at the main file. A unit that has passed is
remembered by its content.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from bisect import bisect_right
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path

ROOT = Path.cwd()
WORK = ROOT / "build/lint"
COMMON_HEADERS = ROOT / "cmake/common_headers.h"
SETTINGS = [Path(__file__), ROOT / ".clang-tidy", COMMON_HEADERS, *sorted(ROOT.glob("environments/*.yml"))]
TOOLS = Path(sys.executable).parent
# Each kernel is checked once, instead of once for each instruction set.
FLAGS = ["-std=gnu++20", "-O3", "-DNDEBUG", "-DFMT_SHARED", "-DHWY_COMPILE_ONLY_STATIC"]
# Only Emscripten can compile this file.
NOT_NATIVE = {ROOT / "src/browser/stand_ins/highway.cpp"}
INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)


@cache
def included_by(file: Path) -> list[Path]:
    places = [ROOT / folder / name for name in INCLUDE.findall(file.read_text()) for folder in ("src", "tests")]
    return [place for place in dict.fromkeys(places) if place.is_file()]


@dataclass
class Unit:
    sources: list[Path]
    flags: list[str]

    def inputs(self) -> list[Path]:
        found = list(self.sources)
        for file in found:
            found += [header for header in included_by(file) if header not in found]
        return found

    def stamp(self) -> Path:
        content = [self.flags, [(str(file), file.read_text()) for file in SETTINGS + self.inputs()]]
        return WORK / f"{hashlib.sha256(json.dumps(content).encode()).hexdigest()}.passed"

    def passes(self, common_flags: list[str]) -> bool:
        stamp = self.stamp()
        # A macro makes readability-duplicate-include forget the includes of the file before.
        texts = [f"#define SEEIT_FILE_{index}\n{file.read_text()}\n" for index, file in enumerate(self.sources)]
        starts = list(accumulate((text.count("\n") for text in texts), initial=1))
        joined = stamp.with_suffix(".cpp")
        joined.write_text("".join(texts))
        tidy = [TOOLS / "clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", joined, "--"]
        result = subprocess.run([*tidy, *self.flags, *common_flags], capture_output=True, text=True)
        joined.unlink()
        if result.returncode == 0:
            stamp.touch()
            return True

        def in_its_source(place: re.Match[str]) -> str:
            index = bisect_right(starts, int(place[1])) - 1
            return f"{self.sources[index]}:{int(place[1]) - starts[index]}"

        print(re.sub(rf"{re.escape(str(joined))}:(\d+)", in_its_source, result.stdout + result.stderr), flush=True)
        return False


def unit_of(entry: dict[str, str]) -> Unit:
    file = Path(entry["file"])
    sources = included_by(file) if file.parent.name == "Unity" else [file]
    words = shlex.split(entry["command"].replace(" -isystem ", " -isystem"))
    flags = [word for word in words if word.startswith(("-D", "-I", "-W", "-isystem"))]
    return Unit([source for source in sources if not source.is_relative_to(ROOT / "build")], flags)


def system_includes(compiler: str) -> list[str]:
    """The build's own standard library. Clang brings its own intrinsics."""
    command = [compiler, "-xc++", "-E", "-v", os.devnull]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    folders = report.split("<...> search starts here:")[1].split("End of search list")[0].splitlines()
    paths = [Path(folder.strip()).resolve() for folder in folders if folder.strip()]
    return [f"-isystem{path}" for path in paths if not any(path.glob("*intrin.h"))]


def precompile(compiler: str) -> list[str]:
    """Compiles the common headers with the Clang that clang-tidy comes from, and gives the flags that use them."""
    flags, compiled = FLAGS + system_includes(compiler), WORK / "common_headers.pch"
    command = [
        TOOLS / "clang-22",
        "-xc++-header",
        "-fpch-instantiate-templates",
        *flags,
        COMMON_HEADERS,
        "-o",
        compiled,
    ]
    subprocess.run(command, check=True)
    return [*flags, "-include-pch", str(compiled)]


def main() -> int:
    commands = json.loads((ROOT / "build/compile_commands.json").read_text())
    named = {ROOT / file for file in sys.argv[1:]}
    units = [unit for unit in map(unit_of, commands) if named.intersection(unit.inputs())]
    unseen = sorted(named.difference(*(unit.inputs() for unit in units), NOT_NATIVE))
    for file in unseen:
        print(f"{file}: no compiled file reads this one, so nothing checks it.")
    stale = sorted((unit for unit in units if not unit.stamp().exists()), key=lambda unit: -len(unit.inputs()))
    passed = []
    if stale:
        WORK.mkdir(exist_ok=True)
        flags = precompile(shlex.split(commands[0]["command"])[0])
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            passed = list(pool.map(lambda unit: unit.passes(flags), stale))
    print(f"clang-tidy: {len(named)} files in {len(units)} units, {len(units) - len(stale)} unchanged")
    return 0 if all(passed) and not unseen else 1


if __name__ == "__main__":
    sys.exit(main())
