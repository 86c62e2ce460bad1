"""Loss curves."""

from matplotlib.ticker import MaxNLocator

from syntagma import sweep
from syntagma.report import drawing
from syntagma.report.parts import Plot, Section, View, spread_over

_MOST_PANELS = 6


def loss_section(view: View) -> Section:
    section = Section("losses", "Loss curves")
    if (losses := view.optional_table("losses")).empty:
        return section
    curves = view.results.with_settings(losses[["run", "curve"]].drop_duplicates())
    # Losses of different vectors or solvers are on different scales, so each gets its own panel.
    names = [key for key in sweep.varying(curves, view.keys) if not sweep.is_numeric(curves[key])]
    groups = spread_over(sweep.group(curves, ["curve", *names]), _MOST_PANELS)
    figure, panels = drawing.panels(len(groups), across=2, height=2.3)
    drawn = 0
    for axes, (settings, runs) in zip(panels, groups, strict=True):
        keys = sweep.varying(runs, view.keys) or sweep.varying(runs, view.results.keys)
        lines = spread_over(sweep.group(runs, keys), len(drawing.COLOURS))
        for colour, (own, same) in zip(drawing.COLOURS, lines, strict=False):
            rows = view.results.table("losses", same["run"].iloc[0])
            rows = rows[rows["curve"] == settings["curve"]]
            label = drawing.shorten(sweep.describe(own), 40)
            axes.plot(rows["step"], rows["held_out"], color=colour, label=label)
            axes.plot(rows["step"], rows["training"], color=colour, linestyle=":", linewidth=1)
        drawn += len(lines)
        if len(lines) > 1:
            axes.legend(fontsize=6.5, loc="best", ncols=1 + (len(label) < 12))
        axes.set(xlabel="step", ylabel="loss")
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
        axes.grid(axis="y")
        drawing.title(axes, ", ".join(dict.fromkeys(map(str, settings.values()))))
    caption = (
        "Loss on the held-out tenth (solid) and on the training data (dotted). For verbs it is the "
        "mean squared residual, averaged over verbs; one that has stopped keeps its last value."
    )
    if drawn < len(curves):
        caption += f" {drawn} of {len(curves):,} curves are shown."
    section.parts["losses"] = Plot(figure, caption)
    return section
