"""The installation under test, and the programs that `run` built against it."""

import csv
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
FORMAT_1 = HERE.parent / "fixtures/format-1"
PREFIX = Path(os.environ["PREFIX"])
PROGRAM = PREFIX / "bin/syntagma"
BUILT = Path(os.environ["COMPAT_BUILD"]) / "bin"


def listed(name: str) -> list[str]:
    """The lines of a file under lists/, without comments."""
    lines = (HERE / "lists" / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def changed_stages() -> set[str]:
    """The stages that have a stated reason not to reuse what release 0.1 made."""
    return {stage for line in listed("changed-stages.txt") for stage in line.split(":")[0].split()}


def rows_of(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(text.splitlines()))


class InstalledTest(unittest.TestCase):
    """Runs programs in a new folder. $SYNTAGMA_DEMO is its subfolder `demo`."""

    maxDiff = None

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {**os.environ, "SYNTAGMA_DEMO": str(self.folder / "demo")}

    def attempt(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )

    def output(self, *command: str | Path) -> str:
        """What the command prints. It must succeed."""
        done = self.attempt(*command)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path
