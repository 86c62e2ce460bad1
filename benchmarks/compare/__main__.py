"""Times each stage beside its peers on the real data of $SYNTAGMA_DATA, and prints a table."""

import argparse
import importlib
import os
import tempfile
from pathlib import Path

from compare.measure import Row, Setup

# Each is a module with `rows(setup)`, imported when it is asked for.
GROUPS = [
    "reading",
    "counts",
    "paragraphs",
    "verbs",
    "trees",
    "distributed",
    "collections",
    "release",
    "jobs",
]


def peer_path(text: str) -> tuple[str, Path]:
    name, _, path = text.partition("=")
    if not path or not Path(path).exists():
        raise argparse.ArgumentTypeError(f"{text} is not NAME=PATH with a path that exists")
    return name, Path(path).resolve()


def main() -> None:
    parser = argparse.ArgumentParser("./bootstrap compare", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"of {', '.join(GROUPS)}; by default all")
    parser.add_argument("--programs", type=Path, default="build/bin", help="syntagma and bench_*")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument(
        "--peer",
        type=peer_path,
        action="append",
        default=[],
        metavar="NAME=PATH",
        help="a peer that no package registry has; docs/performance.md lists them",
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"there is no group {', '.join(unknown)}; choose from {', '.join(GROUPS)}")
    if "SYNTAGMA_DATA" not in os.environ:
        parser.error("set SYNTAGMA_DATA to the folder of the corpus and the benchmarks")

    print(Row.HEADER)
    for group in arguments.groups or GROUPS:
        with tempfile.TemporaryDirectory() as scratch:
            setup = Setup(
                arguments.programs.resolve(),
                Path(os.environ["SYNTAGMA_DATA"]).resolve(),
                Path(scratch),
                arguments.repeats,
                dict(arguments.peer),
            )
            for row in importlib.import_module(f"compare.{group}").rows(setup):
                print(row, flush=True)


if __name__ == "__main__":
    main()
