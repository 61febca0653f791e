"""Runs clang-tidy on the C++ files that it is given. A header is checked through the source file of its name."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# They were made with other definitions, and maybe by another build of Clang.
PRECOMPILED_HEADERS = re.compile(r" -Winvalid-pch| -Xclang -include(-pch)? -Xclang \S+")


def system_includes(compiler: str) -> list[str]:
    """The build's own standard library. Clang brings its own intrinsics."""
    command = [compiler, "-xc++", "-E", "-v", os.devnull]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    folders = report.split("<...> search starts here:")[1].split("End of search list")[0].splitlines()
    paths = [Path(folder.strip()).resolve() for folder in folders if folder.strip()]
    return [f"-isystem{path}" for path in paths if not any(path.glob("*intrin.h"))]


def precompile(folder: Path, includes: list[str]) -> Path:
    """The headers that nearly every file reads, compiled once by the Clang that clang-tidy comes from."""
    source, compiled = folder / "headers.h", folder / "headers.pch"
    source.write_text(f'#include "{ROOT}/build/CMakeFiles/seeit_headers.dir/cmake_pch.hxx"\n')
    flags = ["-xc++-header", "-std=gnu++20", "-O3", "-DNDEBUG", "-DFMT_SHARED", "-fpch-instantiate-templates"]
    subprocess.run([Path(sys.executable).with_name("clang-22"), *flags, *includes, source, "-o", compiled], check=True)
    return compiled


def main() -> int:
    commands = json.loads((ROOT / "build/compile_commands.json").read_text())
    ours = [entry for entry in commands if not Path(entry["file"]).is_relative_to(ROOT / "build")]
    for entry in ours:
        # Each kernel is checked once instead of once for each instruction set.
        entry["command"] = PRECOMPILED_HEADERS.sub("", entry["command"]) + " -DHWY_COMPILE_ONLY_STATIC"
        # All files share the headers that are compiled below, so they must agree on this.
        entry["command"] = entry["command"].replace(" -fno-math-errno", "")
    database = ROOT / "build/tidy"
    database.mkdir(exist_ok=True)
    (database / "compile_commands.json").write_text(json.dumps(ours))
    includes = system_includes(ours[0]["command"].split()[0])
    extra = [*includes, "-O3", "-include-pch", precompile(database, includes)]
    tidy = ["clang-tidy", "--quiet", "-p", str(database), *(f"--extra-arg={argument}" for argument in extra)]

    def passes(file: str) -> bool:
        result = subprocess.run([*tidy, file], capture_output=True, text=True, check=False)
        if result.returncode != 0:
            print(result.stdout or result.stderr, flush=True)
        return result.returncode == 0

    named = {ROOT / Path(file).with_suffix(".cpp") for file in sys.argv[1:]}
    files = [entry["file"] for entry in ours if Path(entry["file"]) in named]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failed = list(pool.map(passes, files)).count(False)
    print(f"clang-tidy: {len(files)} files, {failed} with findings")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
