"""Measures large sweeps on the synthetic demo data: planning, running, rerunning, and 32 ranks.

python benchmarks/sweep.py build/bin/syntagma [--runs 1000] [--ranks 32]
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from timed_run import Job

JOB = Path(__file__).resolve().parent.parent / "jobs" / "demo-verbs.toml"
RANKS_SWEPT = 10


def show(label: str, seconds: float) -> None:
    print(f"{label}: {seconds:.2f} s", flush=True)


def sweep(program: str, runs: int, out: Path) -> Job:
    settings = [
        "verbs.model=cp",
        f"sweep.verbs.rank={{from=1,to={RANKS_SWEPT}}}",
        f"sweep.verbs.seed={{from=1,to={runs // RANKS_SWEPT}}}",
    ]
    return Job(program, JOB, settings, out)


def tiny_job(folder: Path) -> Path:
    """10,000 runs that each add word vectors for a few pairs, so that bookkeeping is most of it."""
    pairs = (folder / "data" / "pairs.txt").read_text().splitlines()
    (folder / "few.txt").write_text("\n".join(pairs[:1] + pairs[1::40]) + "\n")
    job = folder / "tiny.toml"
    job.write_text(
        'corpus.files = "data/corpus-*.conllu"\n'
        "vectors.dimensions = 8\n"
        'verbs.model = "multiply"\n'
        '[[benchmark]]\ntest = "few.txt"\n'
        '[sweep]\n"verbs.mix" = { from = 0.0001, to = 0.9999, count = 10000 }\n'
    )
    return job


def measure(program: str, runs: int, ranks: int, folder: Path) -> None:
    os.environ["SYNTAGMA_DEMO"] = str(folder / "data")
    subprocess.run([program, "demo-data", str(folder / "data")], check=True)
    show("plan 10,000 runs", sweep(program, 10_000, folder / "none").run(None, "--dry-run"))

    job = sweep(program, runs, folder / "sweep")
    show(f"run {runs} runs on two ranks", job.run(2))
    files = {path.stat().st_ino: path.stat() for path in job.out.rglob("*") if path.is_file()}
    print(
        f"  {len(files)} files, {sum(f.st_blocks for f in files.values()) / 2048:.0f} MiB on disk"
    )
    show(f"rerun {runs} finished runs", job.run(None))

    tiny = Job(program, tiny_job(folder), [], folder / "tiny")
    show("run 10,000 tiny runs on two ranks", tiny.run(2))
    show("rerun 10,000 finished runs", tiny.run(None))

    tables = []
    for count in (1, ranks):
        job = sweep(program, 50, folder / f"ranks-{count}")
        show(f"run 50 runs on {count} ranks", job.run(count))
        tables.append(job.table("scores"))
    if tables[0] != tables[1]:
        raise SystemExit("the scores differ")
    print("  the scores are identical")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--ranks", type=int, default=32)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(arguments.program, arguments.runs, arguments.ranks, Path(folder))


if __name__ == "__main__":
    main()
