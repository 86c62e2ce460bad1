"""Runs the real program on its demo data."""

import os
import subprocess
from pathlib import Path

import syntagma

SOURCE = Path(__file__).resolve().parents[2]


class Program:
    def __init__(self, path: Path, folder: Path) -> None:
        self._path = path
        self.folder = folder
        #: Jobs written here can name the demo's files as they are.
        self.data = folder / "demo"
        self("demo-data", self.data, "--sentences", "2000")

    def __call__(self, *arguments: str | Path) -> str:
        """What it prints. Fails the test unless it succeeds."""
        environment = {**os.environ, "SYNTAGMA_DEMO": str(self.data)}
        command = [self._path, *arguments]
        done = subprocess.run(
            command, capture_output=True, env=environment, cwd=self.folder, timeout=300
        )
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    def run(self, job: Path | str, *options: str) -> syntagma.Results:
        """Runs a job's file or text. All jobs share their artifacts."""
        if isinstance(job, str):
            (self.data / "job.toml").write_text(job, encoding="utf-8")
            job = self.data / "job.toml"
        self("run", job, "--out", self.folder / "out", *options)
        # By the name that the next job does not take over.
        latest, files = self.folder / "out/results.h5", self.folder.glob("out/jobs/*/results.h5")
        return syntagma.open(next(file for file in files if file.samefile(latest)))
