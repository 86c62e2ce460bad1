"""Score against rank, against parameters and against any other swept number."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, NullLocator

from syntagma import sweep
from syntagma.report import drawing
from syntagma.report.parts import Plot, Section, View, slug

_MOST_CURVES = 4
_MOST_SERIES = len(drawing.COLOURS)
_MOST_BANDS = 3  # more would overlap, and hide the lines
_MOST_TICKS = 8
_AXIS_NAMES = {"verbs.rank": "rank", "parameters": "parameters per verb"}


def _is_switch(scores: pd.DataFrame, key: str, keys: list[str]) -> bool:
    """Whether a key has two values that lines would seldom join, as in an ablation."""
    if scores[key].nunique() != 2 or len(keys) == 1:
        return False
    others = scores.loc[scores[key].notna(), keys].drop_duplicates().drop(columns=key)
    return bool(others.duplicated(keep=False).mean() <= 0.5)


def curve_keys(view: View) -> list[str]:
    """The swept numbers that get a figure, rank first."""
    scored = view.scores.dropna(subset="value")
    keys = [key for key in sweep.varying(scored, view.keys) if sweep.is_numeric(scored[key])]
    keys = [key for key in keys if not _is_switch(scored, key, view.keys)]
    return sorted(keys, key=lambda key: key != "verbs.rank")[:_MOST_CURVES]


@dataclass(frozen=True)
class _KeyRoles:
    """How a figure shows each key other than its x."""

    colour: list[str]
    #: The keys that label the runs without an x, such as `add` and `full` in a figure of ranks.
    kind: list[str]
    #: The keys that are averaged over, because they would make too many lines.
    pooled: list[str]


def _assign_roles(scores: pd.DataFrame, x: str, keys: list[str]) -> _KeyRoles:
    lines, others = scores[scores[x].notna()], scores[scores[x].isna()]
    kind = [key for key in keys if not others[key].dropna().isin(lines[key]).all()]
    colour = [key for key in sweep.varying(lines, keys) if key not in kind]
    pooled: list[str] = []
    # Average over numeric keys first: a mean over penalties says more than one over models.
    crowding = {key: (sweep.is_numeric(scores[key]), scores[key].nunique()) for key in keys}
    for role in (colour, kind):
        while role and len(scores[role].drop_duplicates()) > _MOST_SERIES:
            key = max(role, key=crowding.__getitem__)
            role.remove(key)
            pooled.append(key)
    return _KeyRoles(colour, kind, pooled)


def _points(rows: pd.DataFrame, by: Any, pooled: bool) -> pd.DataFrame:
    """value, ci_low and ci_high for each value of `by`."""
    groups = rows.groupby(by)
    points = groups[["value", "ci_low", "ci_high"]].mean()
    if pooled:
        points["ci_low"], points["ci_high"] = (groups["value"].quantile(q) for q in (0.1, 0.9))
    return points


class _Styles:
    """A colour and a marker for each setting, the same in every panel, and their legend."""

    def __init__(self, roles: _KeyRoles) -> None:
        self._roles = roles
        self._colours: dict[str, int] = {}
        self._markers: dict[str, int] = {}
        self.legend: dict[str, Artist] = {}

    def of(self, settings: dict[str, Any], *, on_line: bool) -> dict[str, Any]:
        colour = sweep.describe({k: v for k, v in settings.items() if k in self._roles.colour})
        kind = sweep.describe({k: v for k, v in settings.items() if k in self._roles.kind})
        if not on_line and not colour:
            return {"color": "#555555", "marker": "o"}
        # With nothing else to show, colour tells the kinds apart too.
        colour = colour or kind
        is_new = colour not in self._colours
        hue = self._colours.setdefault(colour, len(self._colours) % _MOST_SERIES)
        shape = self._markers.setdefault(kind, len(self._markers) % _MOST_SERIES) if on_line else 0
        style: dict[str, Any] = {"color": drawing.COLOURS[hue], "marker": drawing.MARKERS[shape]}
        if colour and (on_line or is_new):
            self.legend.setdefault(sweep.describe(settings), Line2D([], [], **style))
        return style


def _draw_dot(axes: Axes, x: float, point: pd.Series, style: dict[str, Any]) -> None:
    axes.vlines(x, point["ci_low"], point["ci_high"], color=style["color"], alpha=0.45)
    axes.plot(x, point["value"], **style)


def _draw_lines(axes: Axes, rows: pd.DataFrame, x: str, roles: _KeyRoles, styles: _Styles) -> bool:
    """Returns whether the lines have their bands."""
    lines = sweep.group(rows, roles.colour + roles.kind)
    has_bands = sum(series[x].nunique() > 1 for _, series in lines) <= _MOST_BANDS
    for settings, series in lines:
        points = _points(series, x, bool(roles.pooled))
        style = styles.of(settings, on_line=True)
        if len(points) == 1:
            _draw_dot(axes, points.index[0], points.iloc[0], style)
            continue
        if has_bands:
            low, high = points["ci_low"], points["ci_high"]
            axes.fill_between(points.index, low, high, color=style["color"], alpha=0.13, lw=0)
        axes.plot(points.index, points["value"], markevery=1 + len(points) // 30, **style)
    return has_bands


def _draw_others(axes: Axes, rows: pd.DataFrame, roles: _KeyRoles, styles: _Styles) -> None:
    """The runs without an x, in a strip to the right."""
    kinds = sweep.group(rows, roles.kind)
    for place, (_, of_kind) in enumerate(kinds):
        series = sweep.group(of_kind, roles.colour)
        for number, (settings, runs) in enumerate(series):
            shift = 0.6 * ((number + 0.5) / len(series) - 0.5)
            point = _points(runs, lambda _: 0, bool(roles.pooled)).iloc[0]
            _draw_dot(axes, place + shift, point, styles.of(settings, on_line=False))
    names = [drawing.shorten(sweep.describe(settings) or "others", 22) for settings, _ in kinds]
    axes.set_xticks(range(len(kinds)), names, rotation=40, ha="right", rotation_mode="anchor")
    axes.set_xlim(-0.6, len(kinds) - 0.4)
    axes.tick_params(left=False, labelleft=False)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="y")


def _scale_x(axes: Axes, values: list[float]) -> None:
    """Logarithmic if the values are, with a tick at each of them if there is room."""
    steps = np.diff(values)
    if len(steps) > 1 and steps.max() >= 4 * steps.min() and values[0] >= 0:
        if values[0] > 0:
            axes.set_xscale("log")
        else:
            axes.set_xscale("symlog", linthresh=values[1], linscale=0.5)
        axes.xaxis.set_minor_locator(NullLocator())
        axes.xaxis.set_major_formatter(FuncFormatter(drawing.short_number))
        if values[-1] >= 100 * values[0] > 0:
            return
        places = axes.xaxis.get_transform().transform(np.array(values, float))
        ticks = [0]
        for number, place in enumerate(places):
            if place - places[ticks[-1]] >= np.ptp(places) / _MOST_TICKS:
                ticks.append(number)
        values = [values[number] for number in ticks]
    if len(values) <= _MOST_TICKS + 1:
        axes.set_xticks(values, [f"{value:g}" for value in values])


def _curve(view: View, scores: pd.DataFrame, x: str, keys: list[str]) -> Plot:
    roles = _assign_roles(scores, x, keys)
    styles = _Styles(roles)
    benchmarks, left_out = view.panel_benchmarks(scores[scores[x].notna()])
    figure, panels = drawing.panels(len(benchmarks), across=2, height=2.5)
    has_bands = True
    for axes, benchmark in zip(panels, benchmarks, strict=True):
        rows = scores[scores["benchmark"] == benchmark]
        lines, others = rows[rows[x].notna()], rows[rows[x].isna()]
        has_bands &= _draw_lines(axes, lines, x, roles, styles)
        if len(others) and (cell := axes.get_subplotspec()) is not None:
            width = 0.03 + 0.09 * len(sweep.group(others, roles.kind))
            halves = cell.subgridspec(1, 2, width_ratios=(1, width), wspace=0)
            axes.set_subplotspec(halves[0])
            _draw_others(figure.add_subplot(halves[1], sharey=axes), others, roles, styles)
        _scale_x(axes, sweep.levels(lines[x]))
        axes.set(xlabel=_AXIS_NAMES.get(x, x), ylabel=drawing.metric_label(view.metrics[benchmark]))
        axes.grid(axis="y")
        drawing.title(axes, benchmark)
    if styles.legend:
        drawing.legend_below(figure, styles.legend)

    caption = f"Score against {_AXIS_NAMES.get(x, x)}"
    if not has_bands:
        caption += f": the mean over {', '.join(roles.pooled)}" * bool(roles.pooled)
        caption += ", averaged over seeds" * view.has_seeds
        caption += f". More than {_MOST_BANDS} lines are drawn without their intervals."
    elif roles.pooled:
        caption += (
            f": the mean over {', '.join(roles.pooled)}, with the range that holds the middle 80% "
            "of those runs."
        )
    else:
        caption += f", with 95% bootstrap intervals over {view.units}"
        caption += ", both averaged over seeds." if view.has_seeds else "."
    if scores[x].isna().any():
        caption += f" Runs that have no {_AXIS_NAMES.get(x, x)} stand to the right."
    return Plot(figure, caption + left_out)


def curve_section(view: View) -> Section:
    section = Section("curves", "Score against size and settings")
    scores = view.scores.dropna(subset="value")
    plots = {
        _AXIS_NAMES.get(x, x): _curve(view, scores, x, [key for key in view.keys if key != x])
        for x in curve_keys(view)
    }
    parameters = scores["run"].map(view.results.runs.set_index("run")["parameters"])
    scores = scores.assign(parameters=parameters.where(parameters > 0))
    if scores["parameters"].nunique() > 1:
        keys = [key for key in view.keys if key != "verbs.rank"]
        plots["parameters"] = _curve(view, scores, "parameters", keys)
    for name in sorted(plots, key=lambda name: name not in ("rank", "parameters")):
        section.parts[f"score-by-{slug(name)}"] = plots[name]
    return section
