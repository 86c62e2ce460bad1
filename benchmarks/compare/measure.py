"""What the comparisons share: their inputs, CPU time, and a row of the result."""

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

T = TypeVar("T")
Command = Sequence[str | Path]


@dataclass(frozen=True)
class Setup:
    programs: Path  # syntagma and bench_*
    data: Path
    scratch: Path  # an empty folder for this group
    repeats: int
    peers: dict[str, Path]  # those that no registry has

    @property
    def syntagma(self) -> Path:
        return self.programs / "syntagma"

    def shards(self, count: int) -> list[Path]:
        return sorted(self.data.glob("wikipedia/*.conllu.zst"))[:count]

    def peer(self, name: str) -> Path | None:
        """The path given as `--peer NAME=PATH`. Without one, says that its rows are left out."""
        if name not in self.peers:
            print(f"compare: no --peer {name}=PATH, so its rows are left out", file=sys.stderr)
        return self.peers.get(name)


@dataclass(frozen=True)
class Row:
    """CPU seconds for the same work, one for each repeat. The two sides take turns."""

    work: str
    peer: str
    theirs: Sequence[float]
    ours: Sequence[float]
    check: str  # what shows that the work and its accuracy are the same

    HEADER = (
        "| work | peer | its time | syntagma's | ratio (range) | checked |\n" + "|---" * 6 + "|"
    )

    def __str__(self) -> str:
        ratios = [theirs / ours for theirs, ours in zip(self.theirs, self.ours, strict=True)]
        ratio = f"{figure(median(ratios))} ({figure(min(ratios))} to {figure(max(ratios))})"
        times = (duration(median(side)) for side in (self.theirs, self.ours))
        return f"| {' | '.join([self.work, self.peer, *times, ratio, self.check])} |"


def figure(number: float) -> str:
    """Three digits, or the whole number, and never an exponent."""
    return f"{number:,.0f}" if number >= 99.95 else f"{number:#.3g}"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{figure(seconds / size)} {unit}"
    return f"{figure(seconds / 1e-9)} ns"


def named(package: str) -> str:
    return f"{package} {version(package)}"


def require(condition: object, fault: str) -> None:
    """Ends the run if the two sides did not do the same work."""
    if not condition:
        raise SystemExit(f"compare: {fault}")


def _cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(work: Callable[..., T], *arguments: Any) -> tuple[float, T]:
    """The CPU seconds of a call, with those of the programs that it runs, and its result."""
    start = _cpu_seconds()
    result = work(*arguments)
    return _cpu_seconds() - start, result


def run(command: Command, keep: bool = True, variables: Mapping[str, str] = {}) -> bytes:
    """A program's output, unless it is not to be kept. Its messages are shown if it fails."""
    done = subprocess.run(
        command,
        stdout=subprocess.PIPE if keep else subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env={**os.environ, **variables},
    )
    require(done.returncode == 0, f"{command[0]} failed:\n{done.stderr.decode(errors='replace')}")
    return done.stdout or b""


def micro_benchmarks(
    setup: Setup, program: str, pattern: str, **environment: str
) -> dict[str, dict[str, Any]]:
    """Google Benchmark's results by name: the counters, and `seconds` of CPU an iteration."""
    options = ["--benchmark_format=json", f"--benchmark_filter={pattern}"]
    report = json.loads(run([setup.programs / program, *options], variables=environment))
    units = {"s": 1, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
    return {
        entry["name"]: entry | {"seconds": entry["cpu_time"] * units[entry["time_unit"]]}
        for entry in report["benchmarks"]
    }
