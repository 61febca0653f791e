"""Other users of the machine can read nothing that the program keeps."""

import os
from pathlib import Path

import pytest
from fixtures.program import seeit

LESSON = Path(__file__).parent / "released/lesson_2.json"


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode_of(path):
    return path.stat().st_mode & 0o777


@pytest.mark.parametrize("first", ["import", "score"])
def test_the_data_folder_is_private_whichever_command_makes_it(first, tiny, tmp_path):
    arguments = [LESSON] if first == "import" else ["--model", tiny, "One two"]
    seeit(first, *arguments, env={"SEEIT_HOME": str(tmp_path / "home")})
    assert mode_of(tmp_path / "home") == 0o700


def test_a_folder_and_a_database_that_were_open_to_all_become_private(serve, tmp_path):
    with serve() as server:
        server.ask("Hello", dials={"max_tokens": 1})
    tmp_path.chmod(0o755)
    (tmp_path / "seeit.db").chmod(0o644)
    with serve() as server:
        server.ask("Hello", dials={"max_tokens": 1})
        assert (mode_of(tmp_path), {mode_of(file) for file in tmp_path.glob("seeit.db*")}) == (0o700, {0o600})
