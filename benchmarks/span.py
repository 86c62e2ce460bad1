"""How many ranks a job can use, and what that costs one rank. docs/scale.md has the figures.

    SYNTAGMA_DATA=~/data python benchmarks/span.py build/bin/syntagma --baseline OLD/syntagma

Each figure is a ratio of measurements from this run, or a size. The exit status is 1 if any misses
its target. The jobs are those of release 0.1, so that later figures can be compared.
"""

import argparse
import csv
import os
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import h5py

import root_verbs
from compare.measure import timed
from timed_run import Job

JOBS = Path(__file__).resolve().parent.parent / "tests" / "compat" / "jobs"
SPAN_TARGETS = {"fried2015-count": 20, "trees-best-trec": 10}
GIGABYTE = 1e9


@dataclass
class Run:
    """A job that has been run once, into a new folder."""

    job: Job
    wall: float
    cpu: float

    def attribute(self, name: str) -> float:
        with h5py.File(self.job.out / "results.h5") as results:
            return float(results.attrs[name])

    def stages(self, column: str) -> list[float]:
        return [float(row[column]) for row in csv.DictReader(self.job.table("stages").splitlines())]

    def work_over_span(self) -> float:
        work, span = self.attribute("work_seconds"), self.attribute("span_seconds")
        print(f"{self.job.file.stem}: work {work:.1f} s, span {span:.2f} s")
        return work / span


@dataclass
class Bench:
    program: str
    baseline: str | None
    folder: Path
    shards: list[Path]
    missed: list[str] = field(default_factory=list)

    def run(self, file: Path, *settings: str, ranks: int | None = None, program: str = "") -> Run:
        out = Path(tempfile.mkdtemp(prefix=file.stem + "-", dir=self.folder))
        job = Job(program or self.program, file, settings, out)
        cpu, wall = timed(job.run, ranks)
        return Run(job, wall, cpu)

    def check(self, name: str, value: float, least: float = 0, most: float = float("inf")) -> None:
        met = least <= value <= most
        print(f"  {name}: {value:.2f} ({'within' if met else 'OUTSIDE'} {least:.3g} to {most:.3g})")
        if not met:
            self.missed.append(name)


def sample(bench: Bench) -> None:
    """Both jobs on one rank, beside the baseline, and on two ranks."""
    for name, target in SPAN_TARGETS.items():
        file = JOBS / f"{name}.toml"
        one = bench.run(file)
        bench.check("work over span", one.work_over_span(), least=target)
        if bench.baseline:
            old = bench.run(file, program=bench.baseline)
            print(f"  CPU seconds: {one.cpu:.1f}, and {old.cpu:.1f} for the baseline")
            bench.check("CPU time over the baseline's", one.cpu / old.cpu, most=1.1)
        two = bench.run(file, ranks=2)
        two.work_over_span()
        # A scheduler that leaves no rank idle without need takes at most (work + span) / 2. The
        # margin is for starting MPI, and for messages.
        bound = (two.attribute("work_seconds") + two.attribute("span_seconds")) / 2
        print(f"  wall seconds: {one.wall:.1f} on one rank, {two.wall:.1f} on two")
        bench.check("two ranks' time over (work + span) / 2", two.wall / bound, most=1.1)


def tenfold(bench: Bench) -> None:
    """The count job on ten copies of the corpus."""
    copies = Path(tempfile.mkdtemp(prefix="corpus-", dir=bench.folder))
    for copy in range(10):
        for shard in bench.shards:
            shutil.copy(shard, copies / f"{copy}-{shard.name}")
    run = bench.run(JOBS / "fried2015-count.toml", f"corpus.files={copies}/*.zst")
    bench.check("work over span", run.work_over_span(), least=60)
    stored = sum(file.stat().st_size for file in run.job.out.glob("artifacts/*/*"))
    read = sum(run.stages("bytes_read"))
    print(f"  {read / GIGABYTE:.1f} GB read, {stored / GIGABYTE:.1f} GB stored")
    bench.check("bytes read over stored", read / stored, most=4)


def train_on_root_verbs(bench: Bench, sentences: int, *settings: str) -> float:
    """The most gigabytes that a rank held."""
    folder = Path(tempfile.mkdtemp(prefix="sentences-", dir=bench.folder))
    run = bench.run(root_verbs.write_job(folder, bench.shards, sentences), *settings, ranks=2)
    run.work_over_span()
    print(f"  {run.wall:.0f} s on two ranks\n{run.job.table('scores')}", end="")
    return max(run.stages("peak_bytes")) / GIGABYTE


def svm(bench: Bench) -> None:
    """The exact tree kernel on 50,000 sentences."""
    peak = train_on_root_verbs(bench, 50_000, "kernel.kind=tk")
    bench.check("a rank's peak over the Gram matrix", peak / (4 * 50_000**2 / GIGABYTE), most=0.5)


def linear(bench: Bench) -> None:
    """Distributed trees on 300,000 sentences."""
    settings = ("kernel.kind=dtk", "kernel.dimensions=1024", "learner.method=linear")
    bench.check("GB on a rank", train_on_root_verbs(bench, 300_000, *settings), most=4)


def main() -> None:
    parts: dict[str, Callable[[Bench], None]] = {
        part.__name__: part for part in (sample, tenfold, svm, linear)
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("program")
    parser.add_argument("--baseline", help="the program of release 0.1")
    parser.add_argument("--only", choices=parts, action="append", help="run only these parts")
    parser.add_argument("--keep", type=Path, help="leave the output folders in this one")
    arguments = parser.parse_args()
    shards = sorted(Path(os.environ["SYNTAGMA_DATA"], "wikipedia").glob("*.conllu.zst"))
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        bench = Bench(arguments.program, arguments.baseline, folder, shards)
        for name in arguments.only or parts:
            parts[name](bench)
    raise SystemExit(1 if bench.missed else 0)


if __name__ == "__main__":
    main()
