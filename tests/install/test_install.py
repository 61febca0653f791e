"""The archive and the installed program, run from elsewhere with nothing in the environment."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from fixtures.program import PATIENCE, ROOT, Server, Viewer

pytestmark = [pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc"), pytest.mark.unsanitized]
# Compiling the site takes minutes, so a stand-in takes its place unless it has been built, as for `make test-site`.
WITH_SITE = (ROOT / "build/site/files.json").exists()


def make(*arguments):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS"))}
    return subprocess.run(["make", "-s", *arguments], cwd=ROOT, env=env, check=True, stdout=subprocess.PIPE, text=True)


def unpack(folder):
    made = make("--assume-old=site", "package")
    with tarfile.open(ROOT / made.stdout.splitlines()[-1]) as archive:
        archive.extractall(folder, filter="data")
    (top,) = folder.iterdir()
    return top


def install(folder):
    make("install", f"PREFIX={folder / 'my programs'}")
    return folder / "my programs"


@pytest.fixture(scope="module", params=[unpack, install])
def prefix(request, tmp_path_factory):
    moved = request.param(tmp_path_factory.mktemp("first")).rename(tmp_path_factory.mktemp("second") / "moved here")
    yield moved
    shutil.rmtree(moved)


def test_it_answers_and_serves_its_page_with_nothing_from_the_checkout(prefix, smol, tmp_path):
    (tmp_path / "seeit").symlink_to(prefix / "bin/seeit")
    bare = ["env", "-i", "-C", tmp_path, f"HOME={tmp_path}", tmp_path / "seeit"]
    question = ["ask", "--json", "--model", smol, "--max-tokens", "12", "What is the capital of France?"]
    asked = subprocess.run([*bare, *question], capture_output=True, check=True, timeout=PATIENCE)
    assert "Paris" in json.loads(asked.stdout)["text"]

    with Server("--no-model", program=bare) as server:
        assert b"<title>See It Think</title>" in server.send("GET", "/").read()
        assert len(server.get("lessons")["lessons"]) == len(list((ROOT / "lessons").iterdir()))
        mapped = Path(f"/proc/{server.process.pid}/maps").read_text()
    assert str(prefix / "lib/seeit/libcurl") in mapped
    assert str(ROOT) not in mapped
    outside = {Path(path).name.split(".")[0] for path in re.findall(r" (/.*\.so.*)", mapped) if str(prefix) not in path}
    assert {name for name in outside if not name.startswith("ld-")} <= {
        *("libc", "libm", "libdl", "libpthread", "librt", "libresolv")
    }


def test_it_hands_its_site_to_a_room_under_the_settings_of_a_deployment(prefix, tmp_path):
    site = prefix / "share/seeit/site"
    if not WITH_SITE:
        site.mkdir(parents=True, exist_ok=True)
        (site / "index.html").write_text("The site")
        (site / "files.json").write_text('["index.html"]')
    settings = re.findall(r"^\w+=.*", (ROOT / "deploy/seeit.env").read_text(), re.MULTILINE)
    deployed = ["env", "-i", f"HOME={tmp_path}", *settings, prefix / "bin/seeit"]
    with Server("--no-model", "--share", "--public-url", "https://wall.example", program=deployed) as server:
        viewer = Viewer(server)
        for name in json.loads((site / "files.json").read_text()):
            assert viewer.send("GET", f"/site/{name}").read() == (site / name).read_bytes(), name


def test_it_carries_the_manual_and_the_licences(prefix):
    manual = prefix / "share/doc/seeit"
    for link in re.findall(r"\]\(([\w/.-]+)", (manual / "README.md").read_text()):
        assert (manual / link).exists()
    notices = (manual / "THIRD-PARTY-LICENSES.txt").read_text()
    sections = {section.split()[0]: section for section in notices.split("\n======== ")[1:]}
    for name in ("react", "@fontsource-variable/atkinson-hyperlegible-next", "quickjs", "libcurl", "openssl", "icu"):
        assert "copyright" in sections[name].lower()
    assert {"libstdcxx", "libsqlite", "libhwy", "nlohmann_json", "js-tiktoken"} <= set(sections)
