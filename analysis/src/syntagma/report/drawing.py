"""What the report's figures share."""

import math
import textwrap
from collections.abc import Mapping
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from syntagma import metrics

WIDTH = 7.0  # inches: the text of a two-column paper

# Okabe and Ito's colours, which colour-blind readers tell apart, without their pale yellow.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222", "#8c6d31")
MARKERS = "osD^vP<>"

STYLE: Any = {
    "font.size": 8,
    "axes.titlesize": 8.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "figure.constrained_layout.w_pad": 0.09,
    "legend.frameon": False,
    "lines.linewidth": 1.3,
    "lines.markersize": 3.5,
    "savefig.dpi": 200,
    # A user's "$" is a dollar, whatever their own matplotlibrc says.
    "text.parse_math": False,
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
    "pdf.fonttype": 42,  # publishers refuse Type 3
    "svg.hashsalt": "syntagma",  # the same results give the same page
}


def panels(
    count: int, *, across: int, height: float, share_y: bool = False
) -> tuple[Figure, list[Axes]]:
    """`count` panels, at most `across` to a row, each `height` inches high."""
    rows = math.ceil(count / across)
    columns = math.ceil(count / rows)
    figure = Figure((WIDTH if columns > 1 else 0.7 * WIDTH, rows * height), layout="constrained")
    grid = figure.subplots(rows, columns, squeeze=False, sharey=share_y)
    axes: list[Axes] = list(grid.flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def metric_label(metric: str) -> str:
    return metrics.label(metric)


def shorten(text: str, width: int = 44) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def title(axes: Axes, text: str, width: int = 34) -> None:
    axes.set_title(textwrap.fill(text, width, max_lines=3, placeholder="…"))


def legend_below(figure: Figure, handles: Mapping[str, Artist]) -> None:
    labels = [shorten(label) for label in handles]
    inches_each = 0.6 + 0.065 * max(map(len, labels))
    rows = math.ceil(len(labels) / max(1, int(figure.get_figwidth() / inches_each)))
    figure.set_figheight(figure.get_figheight() + 0.1 + 0.17 * rows)
    columns = math.ceil(len(labels) / rows)
    figure.legend(list(handles.values()), labels, loc="outside lower center", ncols=columns)


def short_number(value: float, _position: int | None = None) -> str:
    """1500 as 1.5K, as the papers write them."""
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "K")):
        if abs(value) >= size:
            return f"{value / size:.3g}{suffix}"
    return f"{value:.3g}"
