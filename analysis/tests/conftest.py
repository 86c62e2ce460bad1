"""The program, and its synthetic demo data, for the tests that run it."""

import os
from pathlib import Path

import pytest

from program import SOURCE, Program


@pytest.fixture(scope="session")
def program(tmp_path_factory: pytest.TempPathFactory) -> Program:
    path = Path(os.environ.get("SYNTAGMA_PROGRAM", SOURCE / "build/bin/syntagma"))
    if not path.is_file():
        pytest.skip("build the program, or name it in SYNTAGMA_PROGRAM")
    return Program(path.resolve(), tmp_path_factory.mktemp("program"))
