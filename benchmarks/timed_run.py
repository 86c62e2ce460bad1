"""The wall time of `syntagma run`, for scaling.py, span.py and sweep.py."""

import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Job:
    program: str
    file: Path
    settings: Sequence[str]  # each KEY=VALUE
    out: Path

    def run(self, ranks: int | None, *flags: str) -> float:
        """The seconds that it takes under mpirun, or without MPI if `ranks` is None.

        If it fails, this script ends with its messages.
        """
        launcher = [] if ranks is None else ["mpirun", "--oversubscribe", "-n", str(ranks)]
        options = [word for setting in self.settings for word in ("--set", setting)]
        command = [self.program, "run", str(self.file), "--out", str(self.out), *options, *flags]
        began = time.perf_counter()
        done = subprocess.run([*launcher, *command], capture_output=True)
        if done.returncode != 0:
            raise SystemExit(done.stderr.decode(errors="replace"))
        return time.perf_counter() - began

    def table(self, name: str) -> str:
        """A table of its results, as CSV."""
        command = [self.program, "export", str(self.out), "--table", name]
        return subprocess.check_output(command, text=True)
