"""The compiled module, which `pip install ./analysis` leaves out, and how its work is run."""

import importlib
import importlib.util
import os
import sys
import time
from collections.abc import Callable
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from syntagma.errors import InputError

__all__ = ["IS_COMPILED", "Progress", "native", "real_number", "whole_number", "work"]

IS_COMPILED = importlib.util.find_spec("syntagma._native") is not None

#: True for a line on standard error, or a function of the parts that are done and their number.
Progress = bool | Callable[[int, int], object]


class _Absent:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        raise ImportError(
            "this syntagma was installed from analysis/, without its compiled module; "
            "install a wheel, or run `pip install .` at the top of the checkout"
        )


if TYPE_CHECKING:
    from syntagma import _native as native
else:
    native = importlib.import_module("syntagma._native") if IS_COMPILED else _Absent()


def whole_number(name: str, value: Any, least: int, most: int = 2**31) -> int:
    """The value of an argument. Raises InputError unless it is whole and in range."""
    is_whole = type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))
    if not is_whole or not least <= value <= most:
        raise InputError(f"{name} cannot be {value!r}; give a whole number from {least} to {most}")
    return int(value)


def real_number(name: str, value: Any, least: float, most: float) -> float:
    """The same for any number."""
    if not isinstance(value, Real) or isinstance(value, bool) or not least <= float(value) <= most:
        raise InputError(f"{name} cannot be {value!r}; give a number from {least:g} to {most:g}")
    return float(value)


def _progress_line() -> Callable[[int, int], None]:
    start, shown = time.monotonic(), ""

    def show(done: int, total: int) -> None:
        nonlocal shown
        share = 100 * done // total if total else 100
        line = f"\rsyntagma: {share:3}% after {time.monotonic() - start:.0f} s"
        if line != shown:
            print(line, end="\n" * (done == total), file=sys.stderr, flush=True)
        shown = line

    return show


def work(n_jobs: int | None = 1, progress: Progress = False) -> "native.Work":
    """`n_jobs` is as in scikit-learn: None is one thread, and -1 is one for each core."""
    threads = 1 if n_jobs is None else whole_number("n_jobs", n_jobs, -1024, 1024)
    if threads == 0:
        raise InputError("n_jobs cannot be 0; give a number of threads, or -1 for all cores")
    if threads < 0:
        threads = max(1, len(os.sched_getaffinity(0)) + 1 + threads)
    if callable(progress):
        return native.Work(threads, progress)
    return native.Work(threads, _progress_line() if progress else None)
