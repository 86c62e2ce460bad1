"""The error for a wrong file or argument, and the warning for a doubtful one."""

import difflib
import inspect
import warnings
from collections.abc import Iterable

_LISTED = 12


class InputError(ValueError):
    """A file or an argument is wrong. The message gives the cause and the remedy."""


class InputWarning(UserWarning):
    """Input was usable but doubtful, such as a word without a vector."""


def warn(message: str) -> None:
    """Issues an InputWarning, at the line that called the package."""
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, InputWarning, stacklevel=level)


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, which suggests the nearest known name."""
    names = list(dict.fromkeys(known))
    if nearest := difflib.get_close_matches(name, names, n=1, cutoff=0.7):
        remedy = f"did you mean '{nearest[0]}'?"
    elif names:
        remedy = "there are " + ", ".join(names[:_LISTED]) + (", ..." * (len(names) > _LISTED))
    else:
        remedy = "there are none"
    return InputError(f"no {kind} '{name}'; {remedy}")
