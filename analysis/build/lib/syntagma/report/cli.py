"""The command syntagma-report."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from syntagma.errors import InputError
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
    add("-o", "--output", type=Path, metavar="FILE", help="default: report.html beside RESULTS")
    files = parser.add_mutually_exclusive_group().add_argument
    files("--files", type=Path, metavar="DIR", help="default: the page's name with -files")
    files("--page-only", action="store_true", help="write no folder of tables and figures")
    add("--title", help="default: the job's name")
    add("--metric", help="show this metric for the benchmarks that have it")
    add("--baseline", metavar="RUN", help="test every run against this id or KEY=VALUE,...")
    add("--select-on", metavar="BENCHMARK", help="choose settings on it, and report the others")
    add("--heatmap", nargs=2, metavar=("ROWS", "COLUMNS"), help="the heat map's two swept keys")
    return parser


def _report(arguments: argparse.Namespace) -> None:
    with Results(arguments.results) as results:
        output: Path = (arguments.output or results.path.with_name("report.html")).expanduser()
        if output.is_dir():
            output /= "report.html"
        if output.suffix in (".h5", ".hdf5") or output.resolve() == results.path:
            raise InputError(f"the page would replace {output}; name an .html file with -o")
        files = arguments.files or output.with_name(f"{output.stem}-files")
        options = Options(
            title=arguments.title,
            metric=arguments.metric,
            baseline=arguments.baseline,
            select_on=arguments.select_on,
            heatmap=arguments.heatmap and tuple(arguments.heatmap),
        )
        write_report(results, output, files=None if arguments.page_only else files, options=options)
    if not arguments.page_only:
        print(f"tables and figures: {files}")
    print(f"report: {output}")


def main(argv: Sequence[str] | None = None) -> int:
    """The exit status is the program's: 2 if the input is wrong, 1 for anything else."""
    try:
        _report(_parser().parse_args(argv))
    except (InputError, OSError) as error:
        print(f"syntagma-report: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    return 0
