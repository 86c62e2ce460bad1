"""A table for a paper, as CSV, Markdown or LaTeX. Users' text stays text in each."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from syntagma import sweep
from syntagma.output import Destination, write_files

_FORMULA = re.compile(r" *[=+\-@\t\r\n]")
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
_LATEX = str.maketrans(
    {char: "\\" + char for char in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    # After the \\ that ends a row, these two would be read as its arguments.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
    | {"±": r"$\pm$", "−": "$-$", "×": r"$\times$", "–": "--", "λ": r"$\lambda$", "ρ": r"$\rho$"}
    | {"†": r"$^\dagger$", "°": r"$^\circ$", "γ": r"$\gamma$", "μ": r"$\mu$"}
)


def csv_text(text: str) -> str:
    """`text` as a CSV cell that no spreadsheet runs as a formula, as in `syntagma export`."""
    # A signed number, such as the class label -1, is no formula and stays as it is.
    if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[,;"\t\r\n]', text) else text


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x20\x7f]+", " ", text)


def latex_text(text: str) -> str:
    return _one_line(text).translate(_LATEX)


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", _one_line(text))


def as_written(value: Any) -> str:
    """A setting as text, never rounded."""
    return str(sweep.plain(value))


@dataclass(frozen=True)
class Estimate:
    """A cell that shows a score with its interval, or with its standard deviation."""

    value: float
    low: float = np.nan
    high: float = np.nan
    sd: float = np.nan
    bold: bool = False
    #: Signs that the caption explains, such as † and °.
    marks: str = ""

    def __str__(self) -> str:
        if np.isnan(self.value):
            return "–"
        return f"{self.value:z.3f}{self.marks}{self.spread()}"

    def spread(self) -> str:
        if not np.isnan(self.sd):
            return f" ± {self.sd:.3f}"
        return "" if np.isnan(self.low) else f" [{self.low:z.3f}, {self.high:z.3f}]"


def _has_estimates(column: pd.Series) -> bool:
    return any(isinstance(value, Estimate) for value in column)


@dataclass(frozen=True)
class Table:
    """A DataFrame with a caption. Its index is left out; two levels of columns make two headers."""

    frame: pd.DataFrame
    caption: str = ""
    #: How a column's values are shown, by its name. Other floats have three decimals.
    formats: Mapping[Any, Callable[[Any], str]] = field(default_factory=dict)
    #: For LaTeX's \label. By default a saved table has "tab:" and its file's name.
    label: str = ""
    #: What a reader sees in place of a column's name; CSV keeps the name.
    titles: Mapping[Any, str] = field(default_factory=dict)

    def _titled(self) -> list[tuple[Any, Any]]:
        names = self.frame.columns
        pairs = [name if isinstance(name, tuple) else ("", name) for name in names]
        return [
            (pair[0], self.titles.get(n, pair[1])) for n, pair in zip(names, pairs, strict=True)
        ]

    def header(self) -> list[list[tuple[str, int]]]:
        """The header's rows. A cell is its text and the number of columns that it spans."""
        names = self._titled()
        groups: list[tuple[str, int]] = []
        for group, _ in names:
            span = groups.pop()[1] if groups and groups[-1][0] == str(group) else 0
            groups.append((str(group), span + 1))
        last = [(str(name), 1) for _, name in names]
        return [groups, last] if any(group for group, _ in groups) else [last]

    def numeric(self) -> list[bool]:
        """For each column, whether it is aligned as numbers are."""
        return [
            sweep.is_numeric(column) or _has_estimates(column) for _, column in self.frame.items()
        ]

    def cells(self) -> list[list[str]]:
        """The rows as a reader sees them, not yet escaped. A missing value is a dash."""

        def shown(name: Any, value: Any) -> str:
            if pd.isna(value):
                return "–"
            if name in self.formats:
                return self.formats[name](value)
            return f"{value:z.3f}" if isinstance(value, float | np.floating) else str(value)

        columns = [[shown(name, value) for value in column] for name, column in self.frame.items()]
        return [list(row) for row in zip(*columns, strict=True)]

    def runs_of_text(self) -> list[list[tuple[str, str, str]]]:
        """Each of cells() as its part in bold, its plain part, and an Estimate's spread."""

        def split(text: str, value: Any) -> tuple[str, str, str]:
            if not isinstance(value, Estimate) or np.isnan(value.value):
                return "", text, ""
            number = f"{value.value:z.3f}"
            plain = value.marks if value.bold else number + value.marks
            return number * value.bold, plain, value.spread()

        rows = zip(self.cells(), self.frame.itertuples(index=False, name=None), strict=True)
        return [[split(*cell) for cell in zip(*row, strict=True)] for row in rows]

    def _plain_columns(self) -> list[tuple[str, list[Any]]]:
        """Each column by its flat name, with a column for each number of an Estimate."""
        columns = []
        for name, column in self.frame.items():
            parts = [
                str(part) for part in (name if isinstance(name, tuple) else [name]) if part != ""
            ]
            if not _has_estimates(column):
                columns.append((" ".join(parts), list(column)))
                continue
            for member, ending in (
                ("value", ""),
                ("sd", " sd"),
                ("low", " 2.5%"),
                ("high", " 97.5%"),
            ):
                values = [getattr(cell, member, np.nan) for cell in column]
                if not ending or not np.isnan(values).all():
                    columns.append((" ".join(parts) + ending, values))
        return columns

    def to_csv(self) -> str:
        """Numbers keep all their digits, and a missing value is empty."""

        def cell(value: Any) -> str:
            if isinstance(value, str):
                return csv_text(value)
            return "" if pd.isna(value) else as_written(value)

        rows = zip(*([name, *values] for name, values in self._plain_columns()), strict=True)
        return "".join(",".join(map(cell, row)) + "\n" for row in rows)

    def to_markdown(self) -> str:
        def cell(bold: str, plain: str, spread: str) -> str:
            return f"**{bold}**" * bool(bold) + markdown_text(plain + spread)

        rows = [[markdown_text(f"{group} {name}".strip()) for group, name in self._titled()]]
        rows += [[cell(*parts) for parts in row] for row in self.runs_of_text()]
        rows.insert(1, ["--:" if numeric else ":--" for numeric in self.numeric()])
        body = "".join(f"| {' | '.join(row)} |\n" for row in rows)
        return f"{body}\n{markdown_text(self.caption)}\n" if self.caption else body

    def to_latex(self) -> str:
        r"""A `table` for \input. It needs \usepackage{booktabs}."""

        def line(cells: list[str]) -> str:
            return " & ".join(cells) + r" \\"

        def spanning(text: str, span: int) -> str:
            return rf"\multicolumn{{{span}}}{{c}}{{{text}}}" if span > 1 else text

        def cell(parts: tuple[str, str, str], is_number: bool) -> str:
            signed = (re.sub(r"(?<![\w.])-", "−", part) if is_number else part for part in parts)
            bold, plain, spread = map(latex_text, signed)
            small = rf" {{\scriptsize{spread}}}" * bool(spread)
            return rf"\textbf{{{bold}}}" * bool(bold) + plain + small

        numeric = self.numeric()
        alignment = "".join("r" if number else "l" for number in numeric)
        lines = [r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{{alignment}}}", r"\toprule"]
        for row in self.header():
            lines.append(line([spanning(latex_text(text), span) for text, span in row]))
        lines.append(r"\midrule")
        for cells in self.runs_of_text():
            lines.append(line([cell(*each) for each in zip(cells, numeric, strict=True)]))
        lines += [r"\bottomrule", r"\end{tabular}"]
        if self.caption:
            lines.append(rf"\caption{{{latex_text(self.caption)}}}")
        if self.label:
            lines.append(rf"\label{{{re.sub(r'[^A-Za-z0-9:._-]+', '-', self.label)}}}")
        return "\n".join([*lines, r"\end{table}", ""])

    def texts(self) -> dict[str, str]:
        """The table in each format, by the format's file extension."""
        return {"tex": self.to_latex(), "md": self.to_markdown(), "csv": self.to_csv()}

    def files(self, stem: str | PathLike[str]) -> list[tuple[Destination, bytes]]:
        """The names and contents of STEM.tex, STEM.md and STEM.csv."""
        texts = replace(self, label=self.label or f"tab:{Path(stem).name}").texts()
        return [(f"{Path(stem)}.{suffix}", text.encode()) for suffix, text in texts.items()]

    def save(self, stem: str | PathLike[str]) -> None:
        """Writes STEM.tex, STEM.md and STEM.csv. Raises InputError as write_files does."""
        write_files(self.files(stem))
