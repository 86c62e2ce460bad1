"""Measures large sweeps on the synthetic demo data: planning, running, rerunning, and 32 ranks.

python benchmarks/sweep.py build/bin/syntagma [--runs 1000] [--ranks 32]
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

JOB = Path(__file__).resolve().parent.parent / "jobs" / "demo-verbs.toml"
RANKS_SWEPT = 10


def timed(label: str, command: list[str]) -> str:
    began = time.perf_counter()
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    print(f"{label}: {time.perf_counter() - began:.2f} s", flush=True)
    return done.stdout


def sweep(program: str, runs: int, out: Path) -> list[str]:
    overrides = [
        "verbs.model=cp",
        f"sweep.verbs.rank={{from=1,to={RANKS_SWEPT}}}",
        f"sweep.verbs.seed={{from=1,to={runs // RANKS_SWEPT}}}",
    ]
    options = [word for override in overrides for word in ("--set", override)]
    return [program, "run", str(JOB), "--out", str(out), *options]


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


def mpirun(ranks: int) -> list[str]:
    return ["mpirun", "--oversubscribe", "--bind-to", "none", "-n", str(ranks)]


def measure(program: str, runs: int, ranks: int, folder: Path) -> None:
    os.environ["SYNTAGMA_DEMO"] = str(folder / "data")
    subprocess.run([program, "demo-data", str(folder / "data")], check=True)
    timed("plan 10,000 runs", [*sweep(program, 10_000, folder / "none"), "--dry-run"])

    out = folder / "sweep"
    timed(f"run {runs} runs on two ranks", mpirun(2) + sweep(program, runs, out))
    files = {path.stat().st_ino: path.stat() for path in out.rglob("*") if path.is_file()}
    print(
        f"  {len(files)} files, {sum(f.st_blocks for f in files.values()) / 2048:.0f} MiB on disk"
    )
    timed(f"rerun {runs} finished runs", sweep(program, runs, out))

    tiny = [program, "run", str(tiny_job(folder)), "--out", str(folder / "tiny")]
    timed("run 10,000 tiny runs on two ranks", mpirun(2) + tiny)
    timed("rerun 10,000 finished runs", tiny)

    tables = []
    for count in (1, ranks):
        out = folder / f"ranks-{count}"
        timed(f"run 50 runs on {count} ranks", mpirun(count) + sweep(program, 50, out))
        tables.append(subprocess.check_output([program, "export", str(out)]))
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
