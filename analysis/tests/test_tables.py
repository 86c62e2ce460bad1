"""Users' text stays text in every form of a table."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from syntagma import Table
from syntagma.tables import csv_text


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "  =1", "\t=1", "\r=1", "-", "-inf"]
)
def test_a_formula_becomes_text(text: str) -> None:
    (row,) = csv.reader(io.StringIO(csv_text(text), newline=""))
    assert row == ["'" + text]


@pytest.mark.parametrize("text", ["-1", "+1", "-1.5e-3", "a=b", 'say "a", b;\nc', "naïve"])
def test_other_text_comes_back_as_it_was(text: str) -> None:
    assert list(csv.reader(io.StringIO(csv_text(text)))) == [[text]]


def test_each_form_of_one_table() -> None:
    columns = {
        ("", "=name"): ["[a]_b & 5% \\input{x}", "<b>|\n$x$"],
        ("gs_11", "ours"): [-0.12345, np.nan],
        ("gs_11", "n"): [3, 4],
    }
    table = Table(pd.DataFrame(columns), "ρ #1")
    assert table.to_csv() == (
        '\'=name,gs_11 ours,gs_11 n\n[a]_b & 5% \\input{x},-0.12345,3\n"<b>|\n$x$",,4\n'
    )
    assert table.to_markdown().splitlines()[:4] == [
        r"| =name | gs\_11 ours | gs\_11 n |",
        r"| :-- | --: | --: |",
        r"| \[a\]\_b \& 5% \\input{x} | -0.123 | 3 |",
        r"| \<b\>\| \$x\$ | – | 4 |",
    ]
    assert table.to_latex().splitlines()[2:-1] == [
        r"\begin{tabular}{lrr}",
        r"\toprule",
        r" & \multicolumn{2}{c}{gs\_11} \\",
        r"=name & ours & n \\",
        r"\midrule",
        r"{[}a{]}\_b \& 5\% \textbackslash{}input\{x\} & $-$0.123 & 3 \\",
        r"\textless{}b\textgreater{}\textbar{} \$x\$ & -- & 4 \\",
        r"\bottomrule",
        r"\end{tabular}",
        r"\caption{$\rho$ \#1}",
    ]
