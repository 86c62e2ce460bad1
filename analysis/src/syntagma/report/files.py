"""The sections' tables and figures as files for a paper."""

import io
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from syntagma.output import Destination, write_files
from syntagma.report.parts import Section, View
from syntagma.tables import Table


def _image(figure: Figure, **options: Any) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, **options)
    return image.getvalue()


def files_of(view: View, sections: list[Section], folder: Path) -> list[tuple[Destination, bytes]]:
    """The names and contents of the files."""
    files = []
    for name, part in (item for section in sections for item in section.parts.items()):
        if isinstance(part, Table):
            files += part.files(folder / name)
        else:
            pdf = _image(part.figure, format="pdf", metadata={"CreationDate": None})
            png = _image(part.figure, format="png")
            files += [(folder / f"{name}.pdf", pdf), (folder / f"{name}.png", png)]
    runs = view.results.runs
    scores = {" ".join(name): v.to_numpy() for name, v in view.scores_by_run().items()}
    every_run = Table(pd.concat([runs, pd.DataFrame(scores, index=runs.index)], axis=1))
    return [*files, (folder / "runs.csv", every_run.to_csv().encode())]


def save_files(view: View, sections: list[Section], folder: Path) -> None:
    write_files(files_of(view, sections, folder))
