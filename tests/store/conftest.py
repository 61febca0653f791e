import pytest
from fixtures.program import Server


@pytest.fixture
def home(tmp_path):
    return {"SEEIT_HOME": str(tmp_path)}


@pytest.fixture
def serve(tiny, home):
    """Starts the program, each time on the same data folder."""
    return lambda *flags: Server(*(flags or ("--model", tiny)), env=home)
