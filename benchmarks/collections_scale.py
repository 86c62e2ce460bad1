"""Times `diversity` and `search` on Wikipedia shards, and measures the recall of an index.

Needs $SYNTAGMA_DATA, and the target bench_collections_compare. Times are CPU seconds on one rank.
"""

import argparse
import csv
import io
import json
import os
import subprocess
import tempfile
from pathlib import Path

TAGS = ["--projection", "dependency", "--tags", "universal"]


def measured(*command: str | Path, **variables: str) -> tuple[str, float, float]:
    """A program's output, its CPU seconds and its peak in megabytes."""
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(command, stdout=output, env=os.environ | variables)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise SystemExit(f"{command[0]} failed")
        output.seek(0)
        return output.read(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def recall(found: str, exact: str) -> float:
    """The share of the exact results that were found. A tree with an equal score is as good."""
    scores: dict[str, list[float]] = {}
    for row in csv.DictReader(io.StringIO(exact)):
        scores.setdefault(row["query"], []).append(float(row["score"]))
    rows = csv.DictReader(io.StringIO(found))
    hits = sum(float(row["score"]) > min(scores[row["query"]]) - 1e-9 for row in rows)
    return hits / sum(map(len, scores.values()))


def report_search(program: Path, trees: str, queries: list[str], name: str, *flags: str) -> None:
    Path("one.conllu").write_text(queries[0] + "\n\n")
    Path("all.conllu").write_text("\n\n".join(queries) + "\n\n")
    index = ["--index", "index.h5"]
    _, making, peak = measured(program, "search", "one.conllu", trees, *index, *flags)
    _, one, _ = measured(program, "search", "one.conllu", *index)
    found, many, _ = measured(program, "search", "all.conllu", *index)
    exact, scan, _ = measured(program, "search", "all.conllu", trees, *flags)
    size = Path("index.h5").stat().st_size / 1e6
    print(
        f"{name}: an index of {size:.0f} MB in {making:.1f} s and {peak:.0f} MB; one query in "
        f"{one:.3f} s; {len(queries)} in {many:.2f} s, and in {scan:.1f} s without the index; "
        f"recall at ten {recall(found, exact):.3f}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default="build/bin", help="syntagma and bench_*")
    parser.add_argument("--shards", type=int, default=96)
    parser.add_argument("--queries", type=int, default=100)
    parser.add_argument("--queries-from", default="news", help="a genre of GUM")
    arguments = parser.parse_args()
    programs, data = arguments.programs.resolve(), Path(os.environ["SYNTAGMA_DATA"]).resolve()
    genre = sorted(data.glob(f"treebanks/gum/dep/GUM_{arguments.queries_from}_*"))
    parses = [parse for file in genre for parse in file.read_text().split("\n\n") if parse.strip()]
    queries = [parses[q * len(parses) // arguments.queries] for q in range(arguments.queries)]

    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        Path("trees").mkdir()
        for shard in sorted(data.glob("wikipedia/*.conllu.zst"))[: arguments.shards]:
            Path("trees", shard.name).symlink_to(shard)
        only = ["--benchmark_format=json", "--benchmark_filter=reading"]
        counts, reading, _ = measured(
            programs / "bench_collections_compare", *only, SYNTAGMA_BENCH=scratch
        )
        print(f"reading {json.loads(counts)['benchmarks'][0]['nodes']:,.0f} nodes: {reading:.1f} s")
        program = programs / "syntagma"
        table, seconds, peak = measured(program, "diversity", "trees/*", *TAGS)
        print(f"diversity: {seconds:.1f} s, {seconds / reading:.2f} times that, in {peak:.0f} MB")
        print(table, flush=True)
        report_search(program, "trees/*", queries, "wl", "--kernel", "wl", *TAGS)
        report_search(program, "trees/*", queries, "tk", "--kernel", "tk")


if __name__ == "__main__":
    main()
