"""From a sweep over verbs.model and verbs.rank to a figure, a table and a test.

python sweep_to_figure.py out/results.h5 figures/
"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt

import syntagma

results = syntagma.open(sys.argv[1])
folder = Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)

# One axis for each swept key. `full` ignores the rank, so it is there at every rank.
cube = results.cube().sel(metric="spearman")
benchmark, ranks = str(cube["benchmark"].values[0]), cube["verbs.rank"].values
figure, axes = plt.subplots(figsize=(4, 3), layout="constrained")
for model in ("cp", "full", "add"):
    line = cube.sel({"benchmark": benchmark, "verbs.model": model})
    axes.plot(ranks, line["value"], marker="o" if model == "cp" else "", label=model)
    axes.fill_between(ranks, line["ci_low"], line["ci_high"], alpha=0.15)
axes.set(xlabel="rank", ylabel="Spearman's ρ", title=benchmark, xticks=ranks)
axes.legend()
figure.savefig(folder / "rank.pdf")

# Is any model better than addition, once all the comparisons are counted?
tests = syntagma.stats.compare(results, baseline="verbs.model=add", benchmarks=benchmark)
table = syntagma.Table(tests[["name_a", "difference", "ci_low", "ci_high", "p_adjusted"]])
table.save(folder / "against-add")
print(table.to_markdown())
