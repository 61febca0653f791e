import itertools

import pytest
from fixtures.program import seeit
from fixtures.roleplay import as_bytes


@pytest.fixture
def flags(tmp_path, tiny_original):
    """Writes each file, and gives the flags of `seeit book` that name them. No name says what a file is."""
    numbers = itertools.count()

    def make(*more, **files):
        made = ["--model", tiny_original, "--context", 100_000, "--user", "Ann", *more]
        for flag, content in files.items():
            (path := tmp_path / f"{next(numbers)}.dat").write_bytes(as_bytes(content))
            made += [f"--{flag}", path]
        return made

    return make


@pytest.fixture
def book(flags):
    return lambda text="Hi", *more, **files: seeit("book", *flags(*more, **files), text)
