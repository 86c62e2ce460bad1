"""Where a job's time goes, and how its stages scale with ranks and with input.

  scaling.py time JOB                the whole job from nothing, and each kind of stage
  scaling.py ranks JOB               the same, then each long kind of stage on one rank and on all
  scaling.py growth JOB --more K=V   the job, and the job with these settings

Times are wall-clock, so the machine should be idle.
"""

import argparse
import csv
import shutil
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from timed_run import Job

LONG_SECONDS = 10
SHOWN_SHARE = 0.01


@dataclass
class Stages:
    """All stages of one kind."""

    seconds: float = 0
    mebibytes: float = 0
    count: int = 0


def stages_of(job: Job) -> dict[str, Stages]:
    kinds: dict[str, Stages] = defaultdict(Stages)
    for row in csv.DictReader(job.table("stages").splitlines()):
        kind = kinds[row["stage"]]
        kind.seconds += float(row["seconds"])
        kind.mebibytes = max(kind.mebibytes, float(row["peak_bytes"]) / 2**20)
        kind.count += 1
    return dict(kinds)


def redo(job: Job, kind: str, ranks: int) -> tuple[float, float]:
    """Makes one kind of stage again while all others are cached.

    Returns the wall time, and the ranks' summed time at work.
    """
    for folder in job.out.glob(f"artifacts/{kind}-{'?' * 16}"):
        shutil.rmtree(folder)
    return job.run(ranks), stages_of(job)[kind].seconds


def print_table(header: list[str], rows: list[list[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(row)} |", flush=True)


def show_time(job: Job, ranks: int) -> dict[str, Stages]:
    wall = job.run(ranks)
    kinds = stages_of(job)
    total = sum(kind.seconds for kind in kinds.values())
    print(f"{job.file}: {wall:.1f} s on {ranks} ranks, which worked for {total:.1f} s")
    rows = [
        [name, str(k.count), f"{k.seconds:.1f}", f"{k.seconds / total:.0%}", f"{k.mebibytes:.0f}"]
        for name, k in sorted(kinds.items(), key=lambda item: -item[1].seconds)
        if k.seconds >= SHOWN_SHARE * total
    ]
    print_table(["stage", "how many", "seconds", "share", "peak MiB a rank"], rows)
    return kinds


def show_ranks(job: Job, ranks: int, repeats: int) -> None:
    rows = []
    long = [name for name, k in show_time(job, ranks).items() if k.seconds >= LONG_SECONDS]
    # A run with every stage cached times what is no stage's: starting MPI, planning, gathering.
    overhead = {n: min(job.run(n) for _ in range(2)) for n in (1, ranks)}
    for name in long:
        trials = []
        for _ in range(repeats):
            (one, work), (many, more_work) = redo(job, name, 1), redo(job, name, ranks)
            one, many = one - overhead[1], many - overhead[ranks]
            trials.append((one, many, one / many, more_work / ranks / many, more_work / work))
        one, many, ratio, busy, slower = map(median, zip(*trials, strict=True))
        ratios = [trial[2] for trial in trials]
        spread = f"{ratio:.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        rows.append(
            [name, f"{one:.1f}", f"{many:.1f}", spread, f"{busy:.0%}", f"{slower - 1:+.0%}"]
        )
    header = ["stage", "1 rank", f"{ranks} ranks", "ratio (range)", "ranks busy", "tasks' seconds"]
    print_table(header, rows)


def show_growth(small: Job, large: Job) -> None:
    small.run(1)
    large.run(1)
    larger = stages_of(large)
    rows = [
        [
            name,
            f"{a.seconds:.2f} to {b.seconds:.2f}",
            f"{b.seconds / a.seconds:.1f}",
            f"{a.mebibytes:.0f} to {b.mebibytes:.0f}",
        ]
        for name, a in stages_of(small).items()
        if (b := larger.get(name))
    ]
    print_table(["stage", "seconds", "times", "peak MiB"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=["time", "ranks", "growth"])
    parser.add_argument("job", type=Path)
    parser.add_argument("--program", default="build/bin/syntagma")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--more", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        job = Job(given.program, given.job, given.set, Path(folder, "out"))
        if given.what == "time":
            show_time(job, given.ranks)
        elif given.what == "ranks":
            show_ranks(job, given.ranks, given.repeats)
        else:
            more = [*given.set, *given.more]
            show_growth(job, Job(given.program, given.job, more, Path(folder, "more")))


if __name__ == "__main__":
    main()
