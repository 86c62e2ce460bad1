"""One HTML page about a job, and its tables and figures as files for a paper."""

from os import PathLike
from pathlib import Path

import matplotlib

from syntagma.output import write_files
from syntagma.report import drawing, page
from syntagma.report.classes import class_section
from syntagma.report.comparisons import comparison_section
from syntagma.report.coverage import coverage_section
from syntagma.report.curves import curve_section
from syntagma.report.failures import failure_section
from syntagma.report.fidelity import fidelity_section
from syntagma.report.files import files_of
from syntagma.report.heatmap import heatmap_section
from syntagma.report.losses import loss_section
from syntagma.report.papers import paper_section
from syntagma.report.parts import Options, View
from syntagma.report.scores import score_section
from syntagma.report.stages import stage_section
from syntagma.report.tuning import tuning_section
from syntagma.results import Results

__all__ = ["Options", "write_report"]

# In the page's order. A section without parts is left out.
_SECTIONS = (
    failure_section,
    paper_section,
    score_section,
    comparison_section,
    tuning_section,
    class_section,
    curve_section,
    heatmap_section,
    fidelity_section,
    loss_section,
    stage_section,
    coverage_section,
)


def write_report(
    results: Results,
    output: str | PathLike[str],
    *,
    files: str | PathLike[str] | None = None,
    options: Options | None = None,
) -> None:
    """Writes the page, and into the folder `files`, if given, every table and figure.

    An `output` of "-" is standard output. Raises InputError rather than replace an HDF5 file.
    """
    view = View(results, options or Options())
    with matplotlib.rc_context(drawing.STYLE):
        sections = [section for make in _SECTIONS if (section := make(view)).parts]
        html = page.render(view, sections).encode()
        others = [] if files is None else files_of(view, sections, Path(files))
    write_files([(output, html), *others])
