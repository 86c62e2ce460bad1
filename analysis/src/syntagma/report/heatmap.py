"""Score by two swept keys. This draws the saved figure; page.js draws the page's own."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from syntagma import sweep
from syntagma.arrays import Array, Floats
from syntagma.errors import InputError
from syntagma.report import drawing
from syntagma.report.parts import Plot, Section, View

_MOST_BINS = 20
_MOST_NUMBERED = 12  # with more columns, a cell has no room for its number


@dataclass(frozen=True)
class Axis:
    """A swept key, coded for drawing. Many numbers share a bin, so that a map stays readable."""

    levels: list[str | float]
    #: Each run's place in `levels`, or -1 where it ignores the key.
    codes: Array
    bin_of_level: list[int]
    bins: list[str]

    @classmethod
    def of(cls, column: pd.Series) -> Self:
        levels = sweep.levels(column)
        count = min(len(levels), _MOST_BINS) if sweep.is_numeric(column) else len(levels)
        bin_of_level = [place * count // len(levels) for place in range(len(levels))]
        members: list[list[str]] = [[] for _ in range(count)]
        for level, number in zip(levels, bin_of_level, strict=True):
            members[number].append(f"{level:.4g}" if isinstance(level, float) else str(level))
        bins = [names[0] if len(names) == 1 else f"{names[0]}–{names[-1]}" for names in members]
        return cls(levels, pd.Index(levels).get_indexer(pd.Index(column)), bin_of_level, bins)

    def membership(self) -> Floats:
        """Runs × bins. As in the cube, a run that ignores the key is in every bin."""
        of_run = np.array(self.bin_of_level)[self.codes, None]
        return np.asarray((of_run == np.arange(len(self.bins))) | (self.codes < 0)[:, None], float)


def heatmap_keys(view: View) -> tuple[str, str] | None:
    """The rows and columns: as asked, or else the two keys with the most values."""
    runs = view.results.runs
    if (asked := view.options.heatmap) is not None:
        for key in asked:
            view.results.require_key(key)
        if asked[0] == asked[1]:
            raise InputError(f"a heat map needs two different keys, not {asked[0]} twice")
        return asked
    keys = sweep.varying(runs, view.results.keys)
    keys.sort(key=lambda key: (sweep.is_seed(key), -runs[key].nunique()))
    return (keys[1], keys[0]) if len(keys) > 1 else None


def heatmap_section(view: View) -> Section:
    section = Section("heatmap", "Heat map")
    benchmarks, left_out = view.panel_benchmarks(view.scores)
    if (keys := heatmap_keys(view)) is None or not benchmarks:
        return section
    runs = view.results.runs
    rows, columns = (Axis.of(runs[key]) for key in keys)
    across = 2 if len(columns.bins) <= 8 else 1
    figure, panels = drawing.panels(
        len(benchmarks), across=across, height=1.2 + 0.2 * len(rows.bins)
    )
    down, along = rows.membership(), columns.membership()
    for axes, benchmark in zip(panels, benchmarks, strict=True):
        scores = view.scores[view.scores["benchmark"] == benchmark].set_index("run")["value"]
        values = scores.reindex(runs["run"]).to_numpy(float)[:, None]
        with np.errstate(invalid="ignore"):
            means = (
                down.T @ (along * np.nan_to_num(values)) / (down.T @ (along * ~np.isnan(values)))
            )
        image = axes.imshow(means, cmap="Blues", aspect="auto", interpolation="nearest")
        if len(columns.bins) > _MOST_NUMBERED:
            figure.colorbar(image, ax=axes)
        else:
            dark = np.dot(image.get_clim(), (0.4, 0.6))
            for r, c in np.argwhere(~np.isnan(means)):
                ink = "white" if means[r, c] > dark else "black"
                axes.text(
                    c, r, f"{means[r, c]:z.2f}", ha="center", va="center", color=ink, size=6.5
                )
        axes.set_yticks(range(len(rows.bins)), [drawing.shorten(name, 20) for name in rows.bins])
        names = [drawing.shorten(name, 20) for name in columns.bins]
        slanted: dict[str, Any] = (
            {"rotation": 40, "ha": "right"} if len(names) * max(map(len, names)) > 36 else {}
        )
        axes.set_xticks(range(len(names)), names, **slanted)
        axes.set(ylabel=keys[0], xlabel=keys[1])
        drawing.title(axes, view.title_of(benchmark))
    caption = "The mean over any other keys. A run that ignores a key is repeated along it."
    section.parts["heatmap"] = Plot(figure, caption + left_out)
    return section
