"""results.h5: the tables of a job, and its runs."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from syntagma import sweep
from syntagma.best import best_run
from syntagma.errors import InputError
from syntagma.result_tables import ResultTables
from syntagma.run import Run

RunChoice = Run | str | Mapping[str, Any]

_LISTED_RUNS = 10


def _parse_choice(text: str) -> dict[str, str]:
    pairs = (term.partition("=") for term in text.split(","))
    return {key.strip(): value.strip() for key, _, value in pairs}


def _equals(column: pd.Series, value: Any) -> pd.Series:
    if value is None or value == "":
        return column.isna()
    if sweep.is_numeric(column):
        return column.eq(pd.to_numeric(value, errors="coerce"))
    return column.eq(str(value).lower() if isinstance(value, bool) else value)


class Results(ResultTables):
    """A results file: all that ResultTables reads, and a Run for each row of `runs`."""

    def run(self, choice: RunChoice = "") -> Run:
        """One run: by the start of its id, by "KEY=VALUE,..." or by a dictionary of swept keys.

        "best" is the run with the highest development or cross-validation score, and
        "best:BENCHMARK" or "best:BENCHMARK:METRIC" that with the highest named score.
        Raises InputError, listing runs, unless the choice picks exactly one.
        """
        if isinstance(choice, Run):
            return choice
        if isinstance(choice, str) and choice.partition(":")[0] == "best":
            choice = best_run(self, choice)
        rows = self.runs
        if isinstance(choice, str) and "=" not in choice:
            rows = rows[rows["run"].str.startswith(choice)]
        else:
            settings = _parse_choice(choice) if isinstance(choice, str) else choice
            for key, value in settings.items():
                self.require_key(key)
                rows = rows[_equals(rows[key], value)]
        if len(rows) == 1:
            return Run(self, rows.iloc[0])
        some = (rows if len(rows) else self.runs).head(_LISTED_RUNS)
        raise InputError(
            f"{len(rows)} runs match {choice!r}; pick one by its id or its settings, such as"
            + "".join(f"\n  {row['run']}  {Run(self, row).name}" for _, row in some.iterrows())
        )
