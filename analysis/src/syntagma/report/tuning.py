"""What [tune] chose."""

from syntagma import metrics
from syntagma.report.parts import Section, View
from syntagma.tables import Table

_MOST_ROWS = 60


def tuning_section(view: View) -> Section:
    section = Section("tuning", "Tuning")
    if (tuning := view.optional_table("tuning")).empty:
        return section
    chosen = view.results.with_settings(tuning[tuning["chosen"] == 1])
    titles = {"benchmark": "Benchmark", "candidate": "Chosen", "metric": "By", "value": "Score"}
    section.parts["tuning"] = Table(
        chosen[[*view.keys, *titles]].head(_MOST_ROWS),
        "The candidate that each run chose, and the score that made the choice, which flatters it. "
        "A learner's is from development data (dev), or else from cross-validation."
        + f" These are the first {_MOST_ROWS}."
        * (len(chosen) > _MOST_ROWS),
        {**view.setting_formats, "metric": metrics.label},
        titles=titles | view.titles,
    )
    return section
