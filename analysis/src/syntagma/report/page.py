"""The sections as one HTML page."""

import base64
import dataclasses
import io
from typing import Any

import jinja2
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from syntagma import metrics
from syntagma.report.heatmap import Axis, heatmap_keys
from syntagma.report.parts import Plot, Section, View
from syntagma.results import Results
from syntagma.tables import Table

_FORM_NAMES = {"tex": "LaTeX", "md": "Markdown", "csv": "CSV"}


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _svg_url(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    figure.set_layout_engine("none")  # laying out is most of the cost, and once is enough
    return _data_url("image/svg+xml", image.getvalue())


def _downloads(table: Table, name: str) -> list[tuple[str, str, str]]:
    table = dataclasses.replace(table, label=table.label or f"tab:{name}")
    return [
        (_FORM_NAMES[extension], extension, _data_url("text/plain;charset=utf-8", text.encode()))
        for extension, text in table.texts().items()
    ]


def _job_name(results: Results) -> str:
    """OUT/results.h5 is a link to OUT/jobs/NAME-HASH/results.h5."""
    for path in results.output_folder.glob("jobs/*/results.h5"):
        if path.samefile(results.path):
            return path.parent.name.rpartition("-")[0]
    return results.path.parent.name if results.path.stem == "results" else results.path.stem


def _json_numbers(values: pd.Series) -> list[float | None]:
    return [float(f"{value:.6g}") if np.isfinite(value) else None for value in values]


def _script_data(view: View) -> dict[str, Any]:
    """What page.js draws the heat map and the table of runs from, as columns."""
    runs = view.results.runs
    axes = {key: Axis.of(runs[key]) for key in view.results.keys}
    return {
        "ids": list(runs["run"]),
        "status": list(runs["status"]),
        "errors": list(runs["error"]),
        "seconds": _json_numbers(runs["seconds"]),
        "parameters": runs["parameters"].tolist(),
        "keys": [
            {
                "name": key,
                "levels": axis.levels,
                "codes": axis.codes.tolist(),
                "binOfLevel": axis.bin_of_level,
                "bins": axis.bins,
            }
            for key, axis in axes.items()
            if axis.levels
        ],
        "scores": [
            {
                "benchmark": benchmark,
                "metric": metric,
                "shown": view.metrics[benchmark] == metric,
                "sign": 1 if metrics.higher_is_better(metric) else -1,
                "values": _json_numbers(values),
            }
            for (benchmark, metric), values in view.scores_by_run().items()
        ],
        "heatmap": heatmap_keys(view),
    }


def render(view: View, sections: list[Section]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("syntagma.report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(svg_url=_svg_url, downloads=_downloads)
    environment.tests["plot"] = lambda part: isinstance(part, Plot)
    results = view.results
    return environment.get_template("page.html").render(
        title=view.options.title or _job_name(results),
        results=results,
        statuses=results.runs["status"].value_counts().to_dict(),
        seconds=results.stages["seconds"].sum() if "stages" in results.table_names else 0,
        sections=sections,
        data=_script_data(view),
    )
