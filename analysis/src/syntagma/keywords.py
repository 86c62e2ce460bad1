"""The settings of kernels and trees as keyword arguments, from the program's own descriptors."""

import inspect
import textwrap
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from syntagma.compiled import IS_COMPILED, native
from syntagma.errors import unknown

#: The value of a setting. None leaves it at its default.
Setting = bool | int | float | str | None
Settings = Mapping[str, Setting]
_Function = TypeVar("_Function", bound=Callable[..., Any])

_KERNEL_ROWS = native.KernelSettings.describe() if IS_COMPILED else []
_TREE_ROWS = native.TreeSettings.describe() if IS_COMPILED else []
KERNEL_DEFAULTS: Settings = {name: default for name, default, _ in _KERNEL_ROWS}
TREE_DEFAULTS: Settings = {name: default for name, default, _ in _TREE_ROWS}


def split_settings(settings: Settings) -> tuple[dict[str, Setting], dict[str, Setting]]:
    """Those of the kernel, and those of how trees are made."""
    kernel: dict[str, Setting] = {}
    tree: dict[str, Setting] = {}
    for name, value in settings.items():
        if IS_COMPILED and name not in KERNEL_DEFAULTS and name not in TREE_DEFAULTS:
            raise unknown("setting", name, [*KERNEL_DEFAULTS, *TREE_DEFAULTS])
        if value is None:
            continue
        if name in TREE_DEFAULTS:
            tree[name] = value
        else:
            kernel[name] = value
    return kernel, tree


def takes_settings(*, kernel: bool) -> Callable[[_Function], _Function]:
    """Shows a function's **settings by name, in its signature and its docstring.

    Those of trees default to None, since a Tree keeps the settings that it was made with.
    """

    def show(function: _Function) -> _Function:
        signature = inspect.signature(function)
        own = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
        text = f"{inspect.getdoc(function) or ''}\n\nSettings:"
        for name, default, meaning in (_KERNEL_ROWS if kernel else []) + _TREE_ROWS:
            if name not in signature.parameters:
                shown = KERNEL_DEFAULTS.get(name)
                own.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=shown))
                line = f"{name} ({default!r}): {meaning}"
                text += "\n" + textwrap.fill(
                    line, 96, initial_indent="  ", subsequent_indent=6 * " "
                )
        function.__signature__ = signature.replace(parameters=own)  # type: ignore[attr-defined]
        function.__doc__ = text
        return function

    return show
