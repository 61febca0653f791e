import os
import shutil

import pytest
from fixtures.models import GPT2, SMOL, download, save_tiny
from fixtures.program import Server


@pytest.fixture(scope="session", autouse=True)
def seeit_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("seeit-home")
    os.environ["SEEIT_HOME"] = str(home)
    yield
    shutil.rmtree(home)


@pytest.fixture(scope="session")
def smol():
    return download(SMOL)


@pytest.fixture(scope="session")
def gpt2():
    return download(GPT2)


@pytest.fixture(scope="session")
def tiny_original(tmp_path_factory):
    return save_tiny(tmp_path_factory.mktemp("tiny"), "llama")


@pytest.fixture
def tiny(tiny_original, tmp_path):
    """A tiny random Llama that the test may change."""
    return shutil.copytree(tiny_original, tmp_path / "tiny")


@pytest.fixture(scope="session")
def smol_server(smol):
    with Server("--model", smol) as server:
        yield server


@pytest.fixture
def wall(smol_server):
    smol_server.post("clear")
    return smol_server


@pytest.fixture
def share(tiny, tmp_path):
    """Starts a shared wall, each time on the same data folder. With a public URL, it stays on loopback."""
    usual = ("--public-url", "https://wall.example")
    home = {"SEEIT_HOME": str(tmp_path)}
    return lambda *flags, env=None: Server("--model", tiny, "--share", *(flags or usual), env=home | (env or {}))
