"""The report of made-up results, as files and in a browser."""

import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest

import syntagma
from syntagma.report import Options, published
from syntagma.report.cli import main
from syntagma.report.curves import curve_section
from syntagma.report.heatmap import heatmap_section
from syntagma.report.papers import paper_section
from syntagma.report.parts import Plot, View
from synthetic import runs_of, scores_of, write_results

ODD_TEXT = '=</script><img src=x onerror="console.log(1)"> $\\frac{ 100%'


def section_names(page: Path) -> list[str]:
    return re.findall(r'<section id="(\w+)">', page.read_text(encoding="utf-8"))


def paper_tables(results: syntagma.Results) -> dict[str, syntagma.Table]:
    parts = paper_section(View(results, Options())).parts
    return {name: part for name, part in parts.items() if isinstance(part, syntagma.Table)}


def evaluate_in_browser(page: Path, script: str) -> Any:
    """What the body of a function returns once the page has loaded, with a silent console."""
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if browser is None:
        pytest.skip("Chromium is not installed")
    probe = page.with_name("probe.html")
    code = f"<script>document.body.textContent = JSON.stringify((() => {{{script}}})())</script>"
    probe.write_text(page.read_text("utf-8").replace("</body>", code + "</body>"), "utf-8")
    offline = ["gpu", "quic", "background-networking", "component-update", "sync"]
    flags = ["--headless", "--no-first-run", "--enable-logging=stderr", "--dump-dom"]
    flags += [f"--disable-{name}" for name in offline] + ["--no-sandbox"] * (os.geteuid() == 0)
    command = [browser, *flags, f"--user-data-dir={page.parent / 'profile'}", probe.as_uri()]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, check=True)
    assert [line for line in done.stderr.splitlines() if ":CONSOLE" in line] == []
    return json.loads(html.unescape(done.stdout.partition("<body>")[2].partition("</body>")[0]))


def test_the_verb_table_stands_beside_the_published_one(tmp_path: Path) -> None:
    sweep: dict[str, list[Any]] = {"verbs.model": ["add", "cp"], "verbs.rank": [7, 50]}
    runs = runs_of(sweep | {"verbs.seed": [1, 2]})
    scores = scores_of(runs, "spearman_ratings", GS2011data=[0.1, 0.9, 0.9, 0.2, 0.3], mine=0.5)
    tables = paper_tables(write_results(tmp_path, runs, scores, '[vectors]\nmethod = "pv"'))
    assert list(tables) == ["fried2015"]
    assert tables["fried2015"].header()[0][1] == ("GS11, PV", 2)
    assert tables["fried2015"].cells() == [
        ["Add", "0.100", "0.14", "–"],
        ["R = 50", "0.250", "0.32", "–"],
    ]


def test_another_swept_key_splits_a_papers_table_and_is_never_maximised(tmp_path: Path) -> None:
    def tables(lambdas: list[float]) -> dict[str, syntagma.Table]:
        runs = runs_of({"kernel.kind": ["tk"], "kernel.lambda": lambdas})
        runs = pd.concat([runs, pd.DataFrame({"run": ["other"], "kernel.kind": "add"})])
        scores = scores_of(runs, "accuracy", rte1=[*lambdas, 0.5])
        job = '[learner]\npair_kernel = "rr"'
        return paper_tables(write_results(tmp_path / str(len(runs)), runs, scores, job))

    first, second = tables([0.2, 0.4]).values()
    assert first.cells() == [["Add", "0.500", "0.541"], ["TK", "0.200", "0.561"]]
    assert second.cells()[1] == ["TK", "0.400", "0.561"]
    assert "kernel.lambda = 0.4" in second.caption
    (pooled,) = tables([0.1, 0.2, 0.3, 0.4, 0.5]).values()
    assert pooled.cells()[1][1] == "0.300"
    assert "mean over all values of kernel.lambda" in pooled.caption


@pytest.mark.parametrize(
    ("model", "key", "values"),
    [
        ({"verbs.model": ["full"]}, "verbs.mix", [0, 0.1, 0.2, 0.3, 0.4, 0.5]),
        ({"verbs.model": ["add"]}, "verbs.plausibility", [0, 2]),
        ({"verbs.model": ["add"]}, "vectors.join", ["none", "window"]),
        ({"kernel.kind": ["TK"]}, "kernel.landmarks", [0, 8, 16, 32, 64]),
        ({"kernel.kind": ["stk0"]}, "kernel.leaves", ["words", "tags"]),
        ({"kernel.kind": ["tk"]}, "learner.degree", [2, 1]),
    ],
)
def test_a_model_that_the_paper_lacks_is_not_counted_as_the_papers(
    tmp_path: Path, model: dict[str, list[str]], key: str, values: list[Any]
) -> None:
    def tables(name: str, runs: pd.DataFrame, job: str = "") -> list[syntagma.Table]:
        own = [0.25] + [0.9] * (len(runs) - 1)
        scores = scores_of(runs, "pearson", OnWN=own)
        if "verbs.model" in model:
            scores = scores_of(runs, "spearman_ratings", gs11=own)
        return list(paper_tables(write_results(tmp_path / name, runs, scores, job)).values())

    (table,) = tables("swept", runs_of(model | {key: values}))
    assert [row[1] for row in table.cells()] == ["0.250"]
    assert f"by {key} are left out" in table.caption
    assert tables("fixed", runs_of(model), f"{key} = {values[1]!r}") == []


@pytest.mark.parametrize(
    ("benchmark", "metric", "expected"),
    [
        ('train = "a", test = "b"', "pearson", ["ferrone2014-ssts"]),
        ('train = "a", folds = 5', "pearson", []),
        ('test = "b"', "pearson", []),
        ('train = "a", test = "b", labels = "fine"', "pearson", []),
        ('train = "a", test = "b"', "spearman", []),
        ('test = "b", task = "fidelity"', "spearman", ["ferrone2014-fidelity"]),
    ],
)
def test_only_the_papers_protocol_stands_beside_it(
    tmp_path: Path, benchmark: str, metric: str, expected: list[str]
) -> None:
    runs = runs_of({"kernel.kind": ["dstk0"]})
    job = f'benchmark = [{{ name = "OnWN", {benchmark} }}]'
    results = write_results(tmp_path, runs, scores_of(runs, metric, OnWN=0.5), job)
    assert list(paper_tables(results)) == expected


def test_published_rows_give_the_papers_own_averages() -> None:
    averages = {
        "ferrone2014-ss": [0.257, 0.265, 0.327, 0.325, 0.295, 0.299],
        "ferrone2014-ssts": [0.462, 0.446, 0.201, 0.462, 0.463, 0.465, 0.465, 0.465, 0.465],
        "ferrone2014-rr": [0.516, 0.500, 0.523, 0.546, 0.550, 0.558, 0.561, 0.559],
        "ferrone2014-rrtws": [0.579, 0.581, 0.612, 0.628, 0.629, 0.635, 0.639, 0.635],
    }
    tables = {table.name: table for table in published.PAPER_TABLES}
    for name, expected in averages.items():
        means = np.mean([row.values for row in tables[name].rows], axis=1)
        np.testing.assert_allclose(means[~np.isnan(means)], expected, atol=0.0065)


def test_figures_draw_the_scores(tmp_path: Path) -> None:
    runs = runs_of({"verbs.model": ["cp", "add"], "verbs.rank": [1, 4], "verbs.seed": [1, 2]})
    results = write_results(tmp_path, runs, scores_of(runs, b=[0.1, 0.3, 0.5, 0.7, 0.9]))
    view = View(results, Options())
    curve, heat = curve_section(view).parts["score-by-rank"], heatmap_section(view).parts["heatmap"]
    assert isinstance(curve, Plot) and isinstance(heat, Plot)
    line, strip = curve.figure.axes
    np.testing.assert_allclose(np.asarray(line.lines[0].get_xydata()), [[1, 0.2], [4, 0.6]])
    np.testing.assert_allclose(np.asarray(strip.lines[0].get_ydata(), float), [0.9])
    cells = np.asarray(heat.figure.axes[0].images[0].get_array())
    np.testing.assert_allclose(cells, [[0.2, 0.9], [0.6, 0.9]])


def test_only_sections_with_data_appear(tmp_path: Path) -> None:
    runs = pd.DataFrame({"run": ["a"]})
    write_results(tmp_path, runs, scores_of(runs, b=np.nan))
    assert main([str(tmp_path), "--page-only"]) == 0
    assert section_names(tmp_path / "report.html") == ["scores", "coverage", "runs", "job"]
    assert not (tmp_path / "report-files").exists()

    runs = runs_of({"k.a": [1, 2], "k.b": [1, 2]}).assign(status="failed", error="disk full")
    write_results(tmp_path / "none", runs, scores_of(runs, b=0.5).head(0))
    assert main([str(tmp_path / "none")]) == 0
    assert section_names(tmp_path / "none/report.html") == ["failures", "runs", "job"]
    assert "4,,failed,disk full" in (tmp_path / "none/report-files/failures.csv").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--metric", "spearmen"], "did you mean 'spearman'"),
        (["--heatmap", "k.a", "rank"], "no swept key 'rank'"),
        (["--select-on", "dev"], "no benchmark 'dev'"),
        (["--baseline", "k.a=3"], "0 runs match"),
        (["-o", "results.h5"], "would replace"),
    ],
)
def test_a_wrong_option_is_refused(
    tmp_path: Path, capsys: pytest.CaptureFixture[str], options: list[str], message: str
) -> None:
    runs = runs_of({"k.a": [1]})
    write_results(tmp_path, runs, scores_of(runs, b=0.5))
    assert main([str(tmp_path), *options]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "report.html").exists()


@pytest.fixture(scope="module")
def large_page(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """10,000 runs, one of which failed, with markup wherever a user can put text."""
    folder = tmp_path_factory.mktemp("large")
    names = [ODD_TEXT, "ppmi", "log", "none"]
    runs = runs_of({"k.weighting": names, "verbs.rank": range(1, 51), "k.keep": range(50)})
    values = (runs["verbs.rank"] + runs["k.keep"] / 100) / 100
    runs["status"], runs["error"] = ["done"] * 9999 + ["failed"], [""] * 9999 + [ODD_TEXT]
    scores = scores_of(runs, "spearman", **{ODD_TEXT: values}).iloc[:-1]
    write_results(folder, runs, scores, f"# {ODD_TEXT}")
    assert main([str(folder), "--title", ODD_TEXT]) == 0
    return folder / "report.html"


def test_ten_thousand_runs_make_a_small_page_that_needs_nothing_else(large_page: Path) -> None:
    text = large_page.read_text(encoding="utf-8")
    assert len(text) < 1_500_000
    assert text.count("<tr>") < 50
    assert "<img src=x" not in text
    assert {url[:5] for url in re.findall(r'(?:src|href)="([^#"]+)"', text)} == {"data:"}
    files = large_page.with_name("report-files")
    assert (files / "score-by-rank.pdf").read_bytes().startswith(b"%PDF")
    assert (files / "heatmap.png").read_bytes().startswith(b"\x89PNG")
    assert r"\$\textbackslash{}frac\{ 100\%" in (files / "scores.tex").read_text()
    every_run = pd.read_csv(files / "runs.csv")
    assert (len(every_run), every_run["k.weighting"][0]) == (10_000, "'" + ODD_TEXT)


def test_the_page_sorts_filters_and_maps_in_a_browser(large_page: Path) -> None:
    seen = evaluate_in_browser(
        large_page,
        """
        const row = (table, n) =>
          [...byId(table).tBodies[0].rows[n].cells].map((cell) => cell.textContent);
        const set = (id, value, event) => {
          byId(id).value = value;
          byId(id).dispatchEvent(new Event(event, { bubbles: true }));
        };
        const seen = { rows: byId("runs-table").tBodies[0].rows.length };
        byId("runs-table").querySelectorAll("th button")[4].click();
        seen.best = row("runs-table", 0);
        set("runs-filter", "ppmi rank=5", "input");
        byId("runs-next").click();
        seen.filtered = [byId("runs-count").textContent, row("runs-table", 0)[3]];
        set("heat-rows", "k.weighting", "change");
        set("heat-columns", "verbs.rank", "change");
        seen.mean = row("heat-table", 0).slice(0, 2);
        set("heat-pool", "best", "change");
        seen.top = row("heat-table", 0)[1];
        seen.images = [...document.images].map((image) => image.src.slice(0, 14));
        return seen;
        """,
    )
    assert seen["rows"] == 25
    assert seen["best"][1:5] == [ODD_TEXT, "50", "49", "0.505"]
    assert seen["filtered"] == ["26–50 of 50", "24"]
    # The first bin holds ranks 1 to 3.
    assert (seen["mean"], seen["top"]) == ([ODD_TEXT, "0.022"], "0.035")
    assert seen["images"] == ["data:image/svg"] * 2
