"""Results and artifacts made up for tests, written from docs/formats.md alone."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd
import xxhash

import syntagma


@contextmanager
def sealed(path: Path) -> Iterator[h5py.File]:
    with h5py.File(path, "w", userblock_size=512) as file:
        yield file
    checksum = xxhash.xxh3_64_hexdigest(path.read_bytes()[512:])
    with path.open("r+b") as header:
        header.write(f"syntagma 1 xxh3 {checksum}\n".encode())


def write_manifest(folder: Path, stage: str, more: str = "") -> None:
    body = f"syntagma-artifact\t1\nstage\t{stage}\n{more}".encode()
    checksum = f"checksum\t{xxhash.xxh3_64_hexdigest(body)}\n".encode()
    (folder / "manifest.tsv").write_bytes(body + checksum)


def write_results(
    folder: Path,
    runs: pd.DataFrame,
    scores: pd.DataFrame,
    job: str = "",
    version: int = 1,
    **tables: pd.DataFrame,
) -> syntagma.Results:
    """Columns that `runs` and `scores` lack get plain values."""

    def filled(frame: pd.DataFrame, **plain: Any) -> pd.DataFrame:
        return frame.assign(**{name: v for name, v in plain.items() if name not in frame})

    tables["runs"] = filled(runs, status="done", error="", seconds=1.0, parameters=0, stored=0)
    values = scores["value"]
    tables["scores"] = filled(scores, n=10, covered=10, ci_low=values - 0.1, ci_high=values + 0.1)
    folder.mkdir(exist_ok=True)
    with sealed(folder / "results.h5") as file:
        file.attrs.update(format="syntagma-results", format_version=version, version="0", ranks=2)
        file["job"] = job
        for name, frame in tables.items():
            group = file.create_group(name, track_order=True)
            for key, column in frame.items():
                if pd.api.types.is_numeric_dtype(column):
                    group[key] = column.to_numpy()
                else:
                    group[key] = np.array([text.encode() for text in column.fillna("")], dtype="S")
    return syntagma.open(folder)


def runs_of(sweep: Mapping[str, Sequence[Any]]) -> pd.DataFrame:
    """The product of `sweep`, in which only `cp` reads the rank and `add` has no seed."""
    runs = pd.DataFrame(itertools.product(*sweep.values()), columns=list(sweep))
    if "verbs.model" in runs:
        for key, readers in (("verbs.rank", ["cp"]), ("verbs.seed", ["cp", "full"])):
            if key in runs:
                runs[key] = runs[key].where(runs["verbs.model"].isin(readers))
    runs = runs.drop_duplicates(ignore_index=True)
    runs.insert(0, "run", [xxhash.xxh3_64_hexdigest(str(row).encode()) for row in runs.index])
    return runs


def scores_of(runs: pd.DataFrame, metric: str = "spearman", **values: Any) -> pd.DataFrame:
    """`values` has each benchmark's scores, in the order of the runs."""
    return pd.concat(
        pd.DataFrame({"run": runs["run"], "benchmark": name, "metric": metric, "value": value})
        for name, value in values.items()
    )


def with_predictions(
    folder: Path, metric: str, gold: Any, predicted: Mapping[str, Any], **tables: pd.DataFrame
) -> syntagma.Results:
    """A run for each entry of `predicted`, with its name as id, on the benchmark "b"."""
    runs = pd.DataFrame({"run": list(predicted), "kernel.kind": list(predicted)})
    items = [f"i{number}" for number in range(len(gold))]
    predictions = pd.concat(
        pd.DataFrame({"run": run, "benchmark": "b", "item": items, "gold": gold, "predicted": own})
        for run, own in predicted.items()
    ).assign(covered=1)
    if metric == "accuracy":
        predictions["error"] = 1.0 * (predictions["gold"] != predictions["predicted"])
    scores = scores_of(runs, metric, b=0.5)
    return write_results(folder, runs, scores, "", 1, predictions=predictions, **tables)
