"""Whole jobs of release 0.1 beside that release, each on one rank."""

import csv
import shutil
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from compare.measure import Row, Setup, require, run, timed

JOBS = Path(__file__).resolve().parents[2] / "tests" / "compat" / "jobs"
TURNS = {"fried2015-count": 5, "ferrone2014-rte": 3, "fried2015": 1}


def run_job(program: Path, job: Path, out: Path) -> tuple[float, list[float]]:
    """Its CPU seconds, and each run's first metric on each benchmark."""
    seconds, _ = timed(run, [program, "run", job, "--out", out])
    table = run([program, "export", out, "--table", "scores"]).decode().splitlines()
    shutil.rmtree(out)
    rows = list(csv.DictReader(table))
    return seconds, [float(row["value"]) for row in rows if row["metric"] == rows[0]["metric"]]


def rows(setup: Setup) -> Iterator[Row]:
    if not (earlier := setup.peer("release")):
        return
    peer = run([earlier, "--version"]).decode().splitlines()[0]
    for name, turns in TURNS.items():
        print(f"compare: running {name}.toml", file=sys.stderr)
        theirs, ours = [], []
        for _ in range(turns):
            # A job is long, so both run at once and meet the same drift of the machine.
            with ProcessPoolExecutor(2) as pool:
                (before, want), (now, got) = pool.map(
                    run_job,
                    (earlier, setup.syntagma),
                    [JOBS / f"{name}.toml"] * 2,
                    (setup.scratch / f"{name}-{side}" for side in ("theirs", "ours")),
                )
            theirs.append(before)
            ours.append(now)
        require(len(want) == len(got), f"{name}.toml gave {len(got)} scores, not {len(want)}")
        means = " and ".join(f"{sum(scores) / len(scores):.3f}" for scores in (want, got))
        yield Row(f"`{name}.toml`", peer, theirs, ours, f"mean scores {means}")
