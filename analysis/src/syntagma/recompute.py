"""An independent check of /scores."""

import numpy as np
import pandas as pd

from syntagma import metrics
from syntagma.results import Results
from syntagma.score_items import means_of


def _recompute_run(results: Results, run: str, scores: pd.DataFrame) -> list[float]:
    sources = ["predictions", *(f"{prefix}_predictions" for prefix in metrics.PREFIXES)]
    tables = {name: results.table(name, run) for name in sources if name in results.table_names}
    ratings = results.ratings if "ratings" in results.table_names else None
    rows = list(zip(scores["benchmark"], scores["metric"], strict=True))
    of_items: dict[tuple[str, str], float] = {}
    for benchmark, metric in rows:
        source, plain = metrics.split_metric(metric)
        if plain not in metrics.METRICS:
            continue
        if source in tables and len(items := metrics.items_of(tables[source], benchmark, plain)):
            of_items[benchmark, metric] = metrics.Sample.of(plain, items, ratings).score()
    held_out: dict[tuple[str, str], float] = {}
    if "held_out_predictions" in results.table_names:
        for metric, terms in results.table("held_out_predictions", run).groupby("metric"):
            held_out["held-out", str(metric)] = float(np.mean(terms["value"].to_numpy()))
    means = {
        mean: float(np.mean([of_items.get(part, np.nan) for part in parts]))
        for mean, parts in means_of(results, run, rows).items()
    }
    values = means | of_items | held_out
    return [values.get(row, np.nan) for row in rows]


def recompute_scores(results: Results) -> pd.DataFrame:
    """`results.scores` with the columns `recomputed`, by SciPy from the items, and `agrees`.

    A score agrees if it is within 1e-9, or if both are undefined.
    """
    scores = results.scores.assign(recomputed=np.nan)
    for run, rows in scores.groupby("run", sort=False):
        scores.loc[rows.index, "recomputed"] = _recompute_run(results, str(run), rows)
    agrees = np.isclose(scores["value"], scores["recomputed"], rtol=0, atol=1e-9, equal_nan=True)
    return scores.assign(agrees=agrees)
