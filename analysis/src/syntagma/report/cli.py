"""The command syntagma-report."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from syntagma.errors import InputError
from syntagma.output import STANDARD_OUTPUT, is_stream
from syntagma.report import Options, write_report
from syntagma.results import Results


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="syntagma-report",
        description="Write one HTML page about a job. Its tables (LaTeX, Markdown, CSV) and "
        "figures (PDF, PNG) go into a folder beside it.",
    )
    add = parser.add_argument
    add("results", metavar="RESULTS", help="a results.h5, or an output folder")
    add("-o", "--output", metavar="FILE", help="default: report.html beside RESULTS; - prints it")
    files = parser.add_mutually_exclusive_group().add_argument
    files("--files", type=Path, metavar="DIR", help="default: the page's name with -files")
    files("--page-only", action="store_true", help="write no folder of tables and figures")
    add("--title", help="default: the job's name")
    add("--metric", help="show this metric for the benchmarks that have it")
    add("--baseline", metavar="RUN", help="test every run against this id, KEY=VALUE,... or best")
    add("--select-on", metavar="BENCHMARK", help="choose settings on it, and report the others")
    add("--heatmap", nargs=2, metavar=("ROWS", "COLUMNS"), help="the heat map's two swept keys")
    return parser


def _page_name(given: str | None, results: Results) -> str | Path:
    if given == STANDARD_OUTPUT:
        return given
    page = Path(given).expanduser() if given else results.path.with_name("report.html")
    if page.is_dir():
        page /= "report.html"
    if page.suffix in (".h5", ".hdf5"):
        raise InputError(f"the page would replace {page}; name an .html file with -o")
    if page.suffix.lower() not in ("", ".html", ".htm") and not is_stream(page):
        print(f"syntagma-report: warning: {page} will hold HTML, despite its name", file=sys.stderr)
    return page


def _report(arguments: argparse.Namespace) -> None:
    with Results(arguments.results) as results:
        page = _page_name(arguments.output, results)
        files = arguments.files and arguments.files.expanduser()
        if not (files or arguments.page_only or is_stream(page)):
            files = Path(page).with_name(f"{Path(page).stem}-files")
        options = Options(
            title=arguments.title,
            metric=arguments.metric,
            baseline=arguments.baseline,
            select_on=arguments.select_on,
            heatmap=arguments.heatmap and tuple(arguments.heatmap),
        )
        write_report(results, page, files=files, options=options)
    if is_stream(page):
        return  # the page may be on standard output, and nothing may follow it there
    if files:
        print(f"tables and figures: {files}")
    print(f"report: {page}")


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0, or 2 if the input is wrong, or 1 for any other failure."""
    try:
        _report(_parser().parse_args(argv))
    except (InputError, OSError) as error:
        print(f"syntagma-report: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    return 0
