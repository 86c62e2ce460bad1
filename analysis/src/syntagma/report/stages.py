"""Time, memory and imbalance by stage."""

import math

import numpy as np
import pandas as pd

from syntagma.report import drawing
from syntagma.report.parts import Plot, Section, View, count_text
from syntagma.tables import Table

_FORMATS = {"seconds": "{:,.1f}".format, "peak MiB": count_text, "imbalance": "{:.2f}".format}


def _by_stage(stages: pd.DataFrame) -> pd.DataFrame:
    groups = stages.groupby("stage", sort=False)
    seconds = groups["seconds"].sum()
    # Weighted by time, since a very short stage is always uneven and costs nothing.
    weighted = (stages["imbalance"] * stages["seconds"]).groupby(stages["stage"], sort=False).sum()
    columns = {
        "count": groups.size(),
        "cached": groups["cached"].sum(),
        "seconds": seconds,
        "peak MiB": groups["peak_bytes"].max() / 2**20,
        "imbalance": (weighted / seconds).fillna(1),
    }
    if "span_seconds" in stages:  # release 0.1 did not record these
        columns["span"] = groups["span_seconds"].sum()
        columns["MiB read"] = groups["bytes_read"].sum() / 2**20
    return pd.DataFrame(columns).sort_values("seconds", ascending=False).reset_index()


def _span_sentence(view: View, stages: pd.DataFrame) -> str:
    work, span = map(view.results.attributes.get, ["work_seconds", "span_seconds"])
    if not work or not span:
        return ""
    shares = stages.groupby("stage")["span_seconds"].sum().rename("the {} stage".format)
    shares["rank 0's planning and gathering"] = span - shares.sum()
    return (
        f" Up to {math.ceil(work / span)} ranks would help: {work:,.1f} s of work has a span of "
        f"{span:,.1f} s, and {shares.idxmax()} limits that most, with {shares.max() / span:.0%} of "
        "the span."
    )


def stage_section(view: View) -> Section:
    section = Section("stages", "Time and memory")
    if (stages := view.optional_table("stages")).empty:
        return section
    table = _by_stage(stages)
    figure, panels = drawing.panels(3, across=3, height=0.6 + 0.18 * len(table), share_y=True)
    places = np.arange(len(table))
    for axes, (name, show) in zip(panels, _FORMATS.items(), strict=True):
        bars = axes.barh(places, table[name], color=drawing.COLOURS[0], height=0.65)
        axes.bar_label(bars, [show(value) for value in table[name]], padding=2, size=6.5)
        axes.set_xlim(0, 1.22 * max(table[name].max(), 0.1))
        axes.set_xticks([])
        axes.spines["bottom"].set_visible(False)
        drawing.title(axes, name)
    panels[0].set_yticks(places, table["stage"])
    panels[0].set_ylim(len(places) - 0.5, -0.5)
    section.parts["stages"] = Plot(
        figure,
        "Seconds are summed over all ranks; a cached stage shows what it took when it was made. "
        "Memory is the peak of one rank. Imbalance is the busiest rank's time over the mean, so 1 "
        "is even." + _span_sentence(view, stages),
    )
    section.parts["stages-table"] = Table(
        table,
        "Time, memory and imbalance by stage. The span is its part of the longest chain of tasks "
        "that must follow each other.",
        _FORMATS | {"span": _FORMATS["seconds"], "MiB read": count_text},
    )
    return section
