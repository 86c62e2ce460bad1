"""The figures that the two papers print, and the settings that each cell stands for."""

import math
import re
from dataclasses import dataclass
from typing import Any, Literal

Settings = dict[str, Any]
#: How a benchmark is scored: without a learner, with one, or against the exact kernel.
Protocol = Literal["direct", "trained", "fidelity"]

#: The program's defaults for the keys that tell the cells apart, and for the extensions below.
DEFAULTS: Settings = {
    "vectors.method": "count",
    "verbs.model": "cp",
    "verbs.rank": 20,
    "kernel.kind": "tk",
    "kernel.dimensions": 1024,
    "learner.pair_kernel": "ssts",
    "encoder.command": [],
    "encoder.model": "",
    "vectors.join": "none",
    "vectors.targets": [],
    "verbs.center_targets": False,
    "verbs.linear_terms": 0,
    "verbs.mix": 0,
    "verbs.path": [],
    "verbs.plausibility": 0,
    "kernel.as_kelp": False,
    "kernel.landmarks": 0,
    "kernel.leaves": "words",
    "learner.degree": 2,
    "learner.similarities": [],
}

# Each set's usual names, and its publisher's file name, without case or punctuation.
_NAMES = {
    "GS11": "gs(20)?11(data)?",
    "KS14": "ks(20)?14|svodiffemnlp2013turk",
    **{f"RTE{n}": f"rte{n}(test)?" for n in (1, 2, 3, 5)},
    **{s: f"(sts(input|(20)?13)?)?{s.lower()}" for s in ("headlines", "FNWN", "OnWN", "SMT")},
}


def paper_name(benchmark: str) -> str | None:
    """What the papers call a job's benchmark, if it is one of theirs."""
    bare = re.sub("[^a-z0-9]|fidelity", "", benchmark.lower())
    return next((name for name, form in _NAMES.items() if re.fullmatch(form, bare)), None)


def is_distributed(kind: str) -> bool:
    """Whether a kernel, or a term of a sum of kernels, is dtk or a smoothed form of it."""
    return re.search("ds?tk|cstk", kind.lower()) is not None


@dataclass(frozen=True)
class Column:
    label: str
    benchmark: str
    settings: Settings


@dataclass(frozen=True)
class Row:
    label: str
    #: These override the column's.
    settings: Settings
    values: tuple[float, ...]
    #: As in PaperTable, for this row alone.
    extensions: tuple[str, ...] = ()


@dataclass(frozen=True)
class PaperTable:
    name: str
    caption: str
    metric: str
    decimals: int
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    corner: str = "model"
    protocol: Protocol = "direct"
    has_parameters: bool = False
    #: Keys that make a model which the paper does not have, unless they keep their defaults.
    extensions: tuple[str, ...] = ()


def _cp(rank: int, *values: float) -> Row:
    return Row(f"R = {rank}", {"verbs.model": "cp", "verbs.rank": rank}, values)


def _kind(kind: str, *values: float) -> Row:
    label = {"add": "Add", "multiply": "Mult"}.get(kind, kind.upper())
    read = {
        "kernel.landmarks": not is_distributed(kind),
        "kernel.leaves": kind not in ("add", "multiply"),
        "kernel.as_kelp": kind == "tk",
        **dict.fromkeys(("encoder.model", "encoder.command"), kind not in ("tk", "dtk")),
    }
    extensions = tuple(key for key, is_read in read.items() if is_read)
    return Row(label, {"kernel.kind": kind}, values or (math.nan,) * 4, extensions)


def _distributed(kind: str, size: int, *values: float) -> Row:
    settings = {"kernel.kind": kind, "kernel.dimensions": size}
    return Row(f"{kind.upper()}, {size}", settings, values, ("kernel.leaves",))


_STS = ("headlines", "FNWN", "OnWN", "SMT")
_RTE = ("RTE1", "RTE2", "RTE3", "RTE5")


def _task(pair_kernel: str, sets: tuple[str, ...], *rows: Row) -> PaperTable:
    number, task, metric = (2, "Pearson's r on STS", "pearson")
    if sets == _RTE:
        number, task, metric = (3, "accuracy on RTE", "accuracy")
    return PaperTable(
        f"ferrone2014-{pair_kernel}",
        f"Ferrone and Zanzotto (2014), Table {number}: {task}, {pair_kernel.upper()} kernel.",
        metric,
        3,
        tuple(Column(name, name, {"learner.pair_kernel": pair_kernel}) for name in sets),
        rows,
        corner=pair_kernel.upper(),
        protocol="trained",
        # RR has no similarities, and so no polynomial.
        extensions=("learner.similarities",) + ("learner.degree",) * (pair_kernel != "rr"),
    )


PAPER_TABLES = (
    PaperTable(
        "fried2015",
        "Fried, Polajnar and Clark (2015), Table 1: Spearman's ρ against every rating.",
        "spearman_ratings",
        2,
        tuple(
            Column(f"{name}, {label}", name, {"vectors.method": method})
            for name in ("GS11", "KS14")
            for label, method in (("count", "count"), ("PV", "pv"))
        ),
        (
            Row("Add", {"verbs.model": "add"}, (0.13, 0.14, 0.55, 0.56)),
            Row("Mult", {"verbs.model": "multiply"}, (0.13, 0.14, 0.09, 0.27)),
            _cp(1, 0.10, 0.05, 0.18, 0.30),
            _cp(5, 0.26, 0.30, 0.28, 0.40),
            _cp(10, 0.29, 0.32, 0.26, 0.45),
            _cp(20, 0.31, 0.34, 0.39, 0.44),
            _cp(30, 0.28, 0.33, 0.32, 0.46),
            _cp(40, 0.32, 0.30, 0.31, 0.52),
            _cp(50, 0.34, 0.32, 0.42, 0.51),
            Row("Full", {"verbs.model": "full"}, (0.29, 0.36, 0.41, 0.52)),
        ),
        has_parameters=True,
        extensions=(
            *("encoder.command", "encoder.model", "vectors.join", "vectors.targets"),
            *("verbs.linear_terms", "verbs.mix", "verbs.path", "verbs.plausibility"),
            "verbs.center_targets",
        ),
    ),
    PaperTable(
        "ferrone2014-fidelity",
        "Ferrone and Zanzotto (2014), Table 1: Spearman's ρ between a distributed kernel and the "
        "exact one.",
        "spearman",
        2,
        tuple(Column(name, name, {}) for name in _RTE + _STS),
        (
            _distributed("dstk0", 1024, 0.86, 0.84, 0.90, 0.84, 0.87, 0.65, 0.95, 0.77),
            _distributed("dstk0", 2048, 0.87, 0.84, 0.91, 0.84, 0.90, 0.65, 0.96, 0.77),
            _distributed("dstk+1", 1024, 0.81, 0.77, 0.83, 0.72, 0.88, 0.53, 0.93, 0.66),
            _distributed("dstk+1", 2048, 0.82, 0.78, 0.84, 0.74, 0.91, 0.56, 0.94, 0.67),
        ),
        protocol="fidelity",
    ),
    _task(
        "ss",
        _STS,
        _kind("add"),
        _kind("multiply"),
        _kind("dtk", 0.448, 0.118, 0.162, 0.301),
        _kind("tk", 0.456, 0.145, 0.158, 0.303),
        _kind("dstk0", 0.491, 0.155, 0.358, 0.305),
        _kind("stk0", 0.490, 0.159, 0.349, 0.305),
        _kind("dstk+1", 0.475, 0.138, 0.266, 0.304),
        _kind("stk+1", 0.478, 0.156, 0.259, 0.305),
    ),
    _task(
        "ssts",
        _STS,
        Row("TS", {"learner.pair_kernel": "ts"}, (0.701, 0.311, 0.515, 0.323)),
        _kind("add", 0.691, 0.268, 0.511, 0.317),
        _kind("multiply", 0.291, -0.03, 0.228, 0.291),
        _kind("dtk", 0.698, 0.311, 0.510, 0.329),
        _kind("tk", 0.699, 0.316, 0.511, 0.329),
        _kind("dstk0", 0.700, 0.314, 0.519, 0.327),
        _kind("stk0", 0.700, 0.314, 0.519, 0.327),
        _kind("dstk+1", 0.700, 0.314, 0.519, 0.327),
        _kind("stk+1", 0.700, 0.314, 0.519, 0.327),
    ),
    _task(
        "rr",
        _RTE,
        _kind("add", 0.541, 0.496, 0.507, 0.520),
        _kind("multiply", 0.495, 0.481, 0.497, 0.528),
        _kind("dtk", 0.533, 0.515, 0.516, 0.530),
        _kind("tk", 0.561, 0.552, 0.531, 0.540),
        _kind("dstk0", 0.571, 0.551, 0.547, 0.531),
        _kind("stk0", 0.586, 0.563, 0.538, 0.545),
        _kind("dstk+1", 0.588, 0.562, 0.555, 0.541),
        _kind("stk+1", 0.586, 0.562, 0.542, 0.546),
    ),
    _task(
        "rrtws",
        _RTE,
        Row("TWS", {"learner.pair_kernel": "tws"}, (math.nan,) * 4),
        _kind("add", 0.560, 0.538, 0.643, 0.578),
        _kind("multiply", 0.533, 0.563, 0.642, 0.586),
        _kind("dtk", 0.583, 0.601, 0.643, 0.621),
        _kind("tk", 0.608, 0.627, 0.648, 0.630),
        _kind("dstk0", 0.628, 0.616, 0.650, 0.625),
        _kind("stk0", 0.638, 0.618, 0.648, 0.636),
        _kind("dstk+1", 0.638, 0.621, 0.646, 0.652),
        _kind("stk+1", 0.638, 0.618, 0.650, 0.636),
    ),
)
