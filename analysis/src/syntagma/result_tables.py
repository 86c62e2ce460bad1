"""The tables of a results.h5, and the jobs that made them."""

import tomllib
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import xarray as xr

from syntagma import hdf5, sweep
from syntagma.errors import InputError, unknown

_RUN_COLUMNS = ("run", "status", "error", "seconds", "parameters", "stored")


class ResultTables:
    """The tables of a job, each read when it is first used.

    The file stays open, so a later job that replaces OUT/results.h5 changes nothing here.
    """

    def __init__(self, path: str | PathLike[str]) -> None:
        given = Path(path).expanduser()
        self.path = (given / "results.h5" if given.is_dir() else given).resolve()
        remedy = "name the results.h5 or the output folder of `syntagma run`"
        if not self.path.exists():
            raise InputError(f"{self.path} does not exist; {remedy}")
        self._file = hdf5.open_file(self.path, needs_seal=False)
        #: format_version, version, complete, ranks, hosts, work_seconds and span_seconds.
        self.attributes: dict[str, Any] = dict(self._file.attrs)
        if self.attributes.get("format") != "syntagma-results":
            raise InputError(f"{self.path} is not a results file; {remedy}")
        hdf5.require_known_format(self.path, self.attributes["format_version"])
        #: The resolved job, as TOML.
        self.job_text: str = self._file["job"].asstr(errors="replace")[()]
        self.table_names: list[str] = [name for name in self._file if name != "job"]
        #: The swept keys, which are columns of `runs` and `scores`.
        self.keys: list[str] = [key for key in self._file["runs"] if key not in _RUN_COLUMNS]
        self._row_ranges: dict[str, dict[str, list[slice]]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return (
            f"<Results {self.path}: {len(self.runs)} runs over {', '.join(self.keys) or 'no key'}>"
        )

    def close(self) -> None:
        self._file.close()

    @cached_property
    def job(self) -> dict[str, Any]:
        """The resolved job, as nested dictionaries; in a merged file, the first. See job_of()."""
        return tomllib.loads(self.job_text)

    @cached_property
    def job_texts(self) -> list[str]:
        """The resolved job, as TOML; in a merged file, that of each input."""
        return list(self.table("jobs")["job"]) if "jobs" in self.table_names else [self.job_text]

    @cached_property
    def benchmarks(self) -> list[dict[str, Any]]:
        """The [[benchmark]] tables of all `job_texts`; of two with one name, the first."""
        named: dict[str, dict[str, Any]] = {}
        for text in self.job_texts:
            for benchmark in tomllib.loads(text).get("benchmark", []):
                named.setdefault(benchmark["name"], benchmark)
        return list(named.values())

    @cached_property
    def _job_of_run(self) -> dict[str, dict[str, Any]]:
        if "jobs" not in self.table_names:
            return {}
        found: dict[str, dict[str, Any]] = {}
        for text, ids in self.table("jobs")[["job", "runs"]].itertuples(index=False):
            found = dict.fromkeys(ids.split(","), tomllib.loads(text)) | found
        return found

    def job_of(self, run: str) -> dict[str, Any]:
        """The job of the run with this id. In a merged file, runs come from several jobs."""
        return self._job_of_run.get(run, self.job)

    def benchmarks_of(self, run: str) -> dict[str, dict[str, Any]]:
        """The [[benchmark]] tables of that job, by name."""
        return {each["name"]: each for each in self.job_of(run).get("benchmark", [])}

    def setting(self, key: str, default: Any) -> pd.Series:
        """Each run's value of a key such as "kernel.kind", by the run's id.

        A swept key is NaN where the run ignores it. Any other has its job's value, or `default`.
        """
        runs = self.runs.set_index("run")
        if key in self.keys:
            return runs[key]
        section, _, name = key.partition(".")
        values = [self.job_of(run).get(section, {}).get(name, default) for run in runs.index]
        return pd.Series(values, runs.index, dtype=object)

    @property
    def output_folder(self) -> Path:
        """The folder that the paths in the table `artifacts` are relative to."""
        folder = self.path.parent
        in_jobs = folder.parent.name == "jobs" and not (folder / "artifacts").exists()
        return folder.parent.parent if in_jobs else folder

    def table(self, name: str, run: str | None = None) -> pd.DataFrame:
        """A table as it is stored. With a run's id, only that run's rows are read."""
        if name not in self.table_names:
            raise unknown("table", name, self.table_names)
        if run is None:
            return hdf5.read_table(self._file[name])
        ranges = self._row_ranges_by_run(name).get(run, [slice(0, 0)])
        return pd.concat([hdf5.read_table(self._file[name], s) for s in ranges], ignore_index=True)

    def _row_ranges_by_run(self, name: str) -> dict[str, list[slice]]:
        if name not in self._row_ranges:
            ids = self._file[name]["run"][()]
            starts = np.flatnonzero(np.append(len(ids) > 0, ids[1:] != ids[:-1])).tolist()
            ranges = self._row_ranges[name] = {}
            for start, stop in zip(starts, [*starts[1:], len(ids)], strict=False):
                ranges.setdefault(ids[start].decode(), []).append(slice(start, stop))
        return self._row_ranges[name]

    @cached_property
    def runs(self) -> pd.DataFrame:
        """A row for each run. A swept key is missing (NaN) where the run ignores it."""
        runs = self.table("runs")
        for key in self.keys:
            runs[key] = runs[key].mask(runs[key] == "")
        return runs

    @cached_property
    def scores(self) -> pd.DataFrame:
        """A row for each run, benchmark and metric, with the run's swept settings."""
        return self.with_settings(self.table("scores"))

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """A row for each run and item. Run.predictions reads those of one run alone."""
        return self.table("predictions")

    @cached_property
    def stages(self) -> pd.DataFrame:
        return self.table("stages")

    @cached_property
    def ratings(self) -> pd.DataFrame:
        return self.table("ratings")

    @cached_property
    def comparisons(self) -> pd.DataFrame:
        return self.table("comparisons")

    def with_settings(self, table: pd.DataFrame) -> pd.DataFrame:
        """`table` with each run's swept settings after its column `run`."""
        settings = ["run", *self.keys]
        joined = table.astype({"run": self.runs["run"].dtype}).merge(self.runs[settings], on="run")
        return joined[[*settings, *table.columns.drop("run")]]

    @cached_property
    def metrics(self) -> dict[str, list[str]]:
        """Each benchmark's metrics. The first is its default."""
        kinds = self.scores[["benchmark", "metric"]].drop_duplicates()
        found: dict[str, list[str]] = {}
        for benchmark, metric in kinds.itertuples(index=False):
            found.setdefault(benchmark, []).append(metric)
        return found

    def metric_of(self, benchmark: str, metric: str | None = None) -> str:
        """`metric`, or else the benchmark's first. Raises InputError for an unknown name."""
        if benchmark not in self.metrics:
            raise unknown("benchmark", benchmark, self.metrics)
        if metric is not None and metric not in self.metrics[benchmark]:
            raise unknown(f"{benchmark} metric", metric, self.metrics[benchmark])
        return metric or self.metrics[benchmark][0]

    def require_key(self, key: str) -> None:
        if key not in self.keys:
            raise unknown("swept key", key, self.keys)

    def cube(self) -> xr.Dataset:
        """The sweep with an axis for each swept key, `benchmark` and `metric`.

        Its variables are value, ci_low, ci_high, n, covered and run. A run is repeated along a key
        that it ignores, so `full` is there at every rank. A cell without a score is NaN.
        """
        return sweep.cube(self.scores, self.keys)
