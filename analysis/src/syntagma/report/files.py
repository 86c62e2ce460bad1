"""The sections' tables and figures as files for a paper."""

from pathlib import Path

import pandas as pd

from syntagma.report.parts import Section, View
from syntagma.tables import Table


def save_files(view: View, sections: list[Section], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, part in (item for section in sections for item in section.parts.items()):
        if isinstance(part, Table):
            part.save(folder / name)
        else:
            part.figure.savefig(folder / f"{name}.pdf", metadata={"CreationDate": None})
            part.figure.savefig(folder / f"{name}.png")
    runs = view.results.runs
    scores = {" ".join(name): v.to_numpy() for name, v in view.scores_by_run().items()}
    every_run = Table(pd.concat([runs, pd.DataFrame(scores, index=runs.index)], axis=1))
    (folder / "runs.csv").write_text(every_run.to_csv(), encoding="utf-8", newline="")
