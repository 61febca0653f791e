import pytest
from fixtures.program import Server


@pytest.fixture
def share(tiny, tmp_path):
    """Starts a shared wall, each time on the same data folder. With a public URL, it stays on loopback."""
    usual = ("--public-url", "https://wall.example")
    return lambda *flags: Server("--model", tiny, "--share", *(flags or usual), env={"SEEIT_HOME": str(tmp_path)})
