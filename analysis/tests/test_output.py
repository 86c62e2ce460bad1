"""The report and saved tables go where the user says, and never over what was read."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import syntagma
from syntagma.report import write_report
from syntagma.report.cli import main
from synthetic import runs_of, scores_of, write_results


@pytest.fixture
def results(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "report-files").mkdir()
    runs = runs_of({"kernel.kind": ["tk", "dtk"]})
    return write_results(tmp_path, runs, scores_of(runs, b=[0.1, 0.2]))


STARTS = {
    "report.html": b"<!doctype html>",
    "report-files/scores.csv": b"kernel.kind,",
    "report-files/runs.csv": b"run,",
    "report-files/score-by-setting.pdf": b"%PDF",
    "report-files/score-by-setting.png": b"\x89PNG",
}


def test_every_file_is_written_through_its_link_and_keeps_its_mode(results, tmp_path):
    targets = {name: tmp_path / f"private-{number}" for number, name in enumerate(STARTS)}
    for name, target in targets.items():
        target.touch(mode=0o600)
        (tmp_path / name).symlink_to(target)
    assert main(["."]) == 0
    for name, target in targets.items():
        assert (tmp_path / name).is_symlink()
        assert target.read_bytes().startswith(STARTS[name])
        assert stat.S_IMODE(target.stat().st_mode) == 0o600


@pytest.mark.parametrize("name", ["report.html", "report-files/score-by-setting.pdf"])
def test_a_pipe_is_fed_and_stays_a_pipe(results, tmp_path, name):
    pipe = tmp_path / name
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as threads, pipe.open("r+b", buffering=0) as keeps_it_open:
        received = threads.submit(pipe.read_bytes)
        assert main(["."]) == 0
        keeps_it_open.close()
        assert received.result().startswith(STARTS[name])
    assert pipe.is_fifo()


def test_a_dash_prints_the_page_and_nothing_else(results, tmp_path, capsys):
    assert main([".", "-o", "-"]) == 0
    page = capsys.readouterr().out
    assert page.startswith("<!doctype html>") and page.rstrip().endswith("</html>")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["report-files", "results.h5"]


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize("name", STARTS)
def test_no_link_leads_a_file_onto_the_results(results, tmp_path, capsys, link, name):
    before = results.path.read_bytes()
    link(results.path, name)
    assert main(["."]) == 2
    assert "would replace" in capsys.readouterr().err
    assert results.path.read_bytes() == before
    assert len(list(tmp_path.rglob("*"))) == 3  # nothing else was written


def test_the_functions_protect_the_results_too(results):
    with pytest.raises(syntagma.InputError, match="would replace"):
        write_report(results, results.path)
    os.link(results.path, "table.csv")
    with pytest.raises(syntagma.InputError, match="would replace"):
        syntagma.Table(pd.DataFrame({"a": [1]})).save("table")
    assert len(syntagma.open(".").scores) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--files", "results.h5"], "results.h5 is not a folder"),
        (["-o", "new/runs.csv", "--files", "new"], "two of the files"),
        (["-o", "new", "--files", "new"], "both a file and a folder"),
    ],
)
def test_names_that_clash_are_refused_before_any_writing(
    results, tmp_path, capsys, options, message
):
    assert main([".", *options]) == 2
    assert message in capsys.readouterr().err
    assert len(list(tmp_path.rglob("*"))) == 2


def test_an_extension_of_another_format_gets_a_warning(results, capsys):
    assert main([".", "-o", "page.pdf", "--page-only"]) == 0
    assert "page.pdf will hold HTML" in capsys.readouterr().err
