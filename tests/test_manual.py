"""Runs each page's `sh` and `python` examples as written, in order, in an empty folder and on a small model."""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
from fixtures.program import BUILD, PATIENCE, ROOT, Server

EXAMPLE = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if EXAMPLE.search(page.read_text())]
# A command ends at the first line break outside quotes. A remark beside it may give what it prints.
COMMAND = re.compile(r"""((?:'[^']*'|"[^"]*"|\\\n|[^'"\n])+?)(?: {2,}# (.*))?\n""")
SMALL_BY_DEFAULT = """#!/bin/sh
case "$*" in
*--model*) ;;
ask* | book* | diff* | patch* | score* | steer* | where* | why*) set -- "$@" --model {model} ;;
esac
exec {program} "$@"
"""


def commands_on(page: Path) -> Iterator[tuple[str, str]]:
    """Each command, with its remark. Shell functions are defined again before each command."""
    functions = ""
    for language, example in EXAMPLE.findall(page.read_text()):
        if language == "python":
            yield shlex.join([sys.executable, "-c", example]), ""
            continue
        for command, remark in COMMAND.findall(example):
            if re.match(r"\w+\(\)", command):
                functions += f"{command}\n"
            else:
                yield functions + command, remark


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_examples_run_and_print_what_their_remarks_say(page: Path, smol: Path, tmp_path: Path) -> None:
    for name in ("bin", "work"):
        (tmp_path / name).mkdir()
    program = tmp_path / "bin/seeit"
    program.write_text(SMALL_BY_DEFAULT.format(model=shlex.quote(str(smol)), program=shlex.quote(str(BUILD / "seeit"))))
    program.chmod(0o700)
    env = os.environ | {"PATH": f"{program.parent}:{os.environ['PATH']}", "no_proxy": "127.0.0.1"}
    with ExitStack() as stack:
        if page.name == "api.md":
            wall = stack.enter_context(Server("--model", smol, env={"SEEIT_HOME": str(tmp_path / "home")}))
            client = wall.printed["client"]
            env |= {"SECRET": wall.secret, "PORT": str(wall.port)}
            env |= {"OPENAI_BASE_URL": client["url"], "OPENAI_API_KEY": client["key"]}
        for command, remark in commands_on(page):
            shell = ["bash", "-e", "-o", "pipefail", "-c", command]
            result = subprocess.run(
                shell, cwd=tmp_path / "work", env=env, input="", capture_output=True, text=True, timeout=PATIENCE
            )
            assert result.returncode == 0, f"{command}\n{result.stderr}"
            if re.fullmatch(r"{.*}", remark):
                assert json.loads(result.stdout) == json.loads(remark), command
            else:
                assert " > " in command or result.stdout, f"{command} printed nothing"
                assert not result.stdout.startswith('{"error"'), f"{command}\n{result.stdout}"
