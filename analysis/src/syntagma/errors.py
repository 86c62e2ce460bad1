"""The error for a wrong file or argument."""

import difflib
from collections.abc import Iterable

_LISTED = 12


class InputError(ValueError):
    """A file or an argument is wrong. The message gives the cause and the remedy."""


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
