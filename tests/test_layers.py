"""The core must build without the parts of an operating system that a browser lacks."""

import re

from fixtures.program import ROOT

NATIVE_HEADERS = re.compile(
    r"(openssl|curl|arpa|netinet|boost/(asio|beast|dll|process))/|(sys/(socket|wait)|spawn|netdb)\.h"
)


def folders_in(cmake):
    return set(re.findall(r"^seeit_library\(([\w/]+)", cmake, re.MULTILINE))


def test_the_core_includes_nothing_that_only_the_native_program_has():
    core, native = map(folders_in, (ROOT / "CMakeLists.txt").read_text().split("# The rest is for the native program."))
    assert "engine" in core and "system" in native
    native_starts = tuple(f"{folder}/" for folder in native)
    faults = []
    for path in (ROOT / "src").rglob("*"):
        name = path.relative_to(ROOT / "src").as_posix()
        if path.suffix not in (".h", ".cpp") or name.startswith(native_starts):
            continue
        for header in re.findall(r"^#include [<\"](.*)[>\"]", path.read_text(), re.MULTILINE):
            if header.startswith(native_starts) or NATIVE_HEADERS.match(header):
                faults.append(f"{name} includes {header}")
    assert faults == []
