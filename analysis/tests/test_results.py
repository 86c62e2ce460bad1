"""Opening results, picking runs, and the cube."""

import graphlib
import re
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pytest

import syntagma
from synthetic import runs_of, scores_of, write_results


@pytest.fixture
def sweep(tmp_path: Path) -> syntagma.Results:
    runs = runs_of({"verbs.model": ["cp", "full", "add"], "verbs.rank": [20, 5]})
    scores = scores_of(runs, one=[0.2, 0.05, 0.9, 0.1], two=[0.3, 0.4, 0.5, 0.6])
    return write_results(tmp_path, runs, scores.iloc[:-1], "seed = 7\n")


def test_scores_carry_their_runs_settings(sweep: syntagma.Results) -> None:
    assert sweep.keys == ["verbs.model", "verbs.rank"]
    assert list(sweep.scores.columns[:4]) == ["run", "verbs.model", "verbs.rank", "benchmark"]
    assert sweep.scores.query("`verbs.rank` == 5")["value"].tolist() == [0.05, 0.4]
    assert sweep.job == {"seed": 7}


def test_cube_repeats_a_run_along_the_keys_it_ignores(sweep: syntagma.Results) -> None:
    cube = sweep.cube().sel(metric="spearman")
    assert cube["verbs.rank"].values.tolist() == [5, 20]
    assert cube["verbs.model"].values.tolist() == ["cp", "full", "add"]
    assert cube["value"].sel(benchmark="one").values.tolist() == [
        [0.05, 0.2],
        [0.9, 0.9],
        [0.1, 0.1],
    ]
    absent = cube.sel({"benchmark": "two", "verbs.model": "add"})
    assert absent["value"].isnull().all()
    assert absent["run"].values.tolist() == ["", ""]


def test_a_sampled_sweep_is_refused_as_a_cube_before_it_fills_memory(tmp_path: Path) -> None:
    runs = runs_of({"k.a": range(300)}).assign(**{key: range(300) for key in ("k.b", "k.c", "k.d")})
    with pytest.raises(syntagma.InputError, match="8,100,000,000 cells"):
        write_results(tmp_path, runs, scores_of(runs, b=0.5)).cube()


def test_a_run_is_picked_by_id_text_or_dictionary(sweep: syntagma.Results) -> None:
    run = sweep.run("verbs.model=cp, verbs.rank=5")
    assert run.settings == {"verbs.model": "cp", "verbs.rank": 5}
    assert {sweep.run(c).id for c in (run.id[:6], run.name, {"verbs.rank": 5.0})} == {run.id}
    with pytest.raises(
        syntagma.InputError, match=r"(?s)2 runs match.*verbs.model=cp,verbs.rank=20"
    ):
        sweep.run("verbs.model=cp")
    with pytest.raises(syntagma.InputError, match=re.escape("did you mean 'verbs.rank'")):
        sweep.run("verbs.rnak=5")
    with pytest.raises(syntagma.InputError, match="0 runs match"):
        sweep.run("verbs.rank=five")


def test_one_runs_rows_are_read_even_if_they_are_scattered(sweep: syntagma.Results) -> None:
    assert sweep.table("scores", sweep.run("verbs.rank=5").id)["value"].tolist() == [0.05, 0.4]
    assert sweep.table("scores", "nobody").empty


def test_words_that_look_like_missing_values_stay_words(tmp_path: Path) -> None:
    runs = runs_of({"k.word": ["nan", "null", "NA", "naïve", ""]})
    words = write_results(tmp_path, runs, scores_of(runs, b=0.5)).runs["k.word"]
    assert words[:4].tolist() == ["nan", "null", "NA", "naïve"]
    assert pd.isna(words[4])


def test_open_results_outlive_the_next_job(sweep: syntagma.Results, tmp_path: Path) -> None:
    runs = runs_of({"k.a": [1]})
    write_results(tmp_path / "next", runs, scores_of(runs, b=0.5)).path.replace(sweep.path)
    assert len(sweep.scores) == 7


def test_h5py_can_have_the_same_file_open(sweep: syntagma.Results) -> None:
    with h5py.File(sweep.path) as file:
        assert len(file["scores/run"]) == len(sweep.scores)
    sweep.close()
    with h5py.File(sweep.path, locking=False), syntagma.open(sweep.path) as again:
        assert len(again.scores) == 7


def test_wrong_files_are_refused_with_the_cause(sweep: syntagma.Results, tmp_path: Path) -> None:
    good = sweep.path.read_bytes()
    flipped = good.replace(np.float64(0.9).tobytes(), np.float64(0.99).tobytes())
    with h5py.File(tmp_path / "other.h5", "w") as other:
        other["gram"] = [1.0]
    for content, cause in (
        (flipped, "damaged"),
        (good[:2000], "damaged"),
        (good.replace(b"syntagma 1 xxh3", b"syntagma 2 xxh3"), "format version 2"),
        (b"", "not an HDF5 file"),
        (b"<html>404</html>", "not an HDF5 file"),
        ((tmp_path / "other.h5").read_bytes(), "not a results file"),
        ((tmp_path / "other.h5").read_bytes()[:200], "cannot be read"),
    ):
        (path := tmp_path / f"{hash(content)}.h5").write_bytes(content)
        with pytest.raises(syntagma.InputError, match=cause):
            syntagma.open(path)
    with pytest.raises(syntagma.InputError, match="does not exist"):
        syntagma.open(tmp_path / "nowhere")
    with pytest.raises(syntagma.InputError, match="format version 2"):
        write_results(tmp_path / "new", sweep.runs, sweep.table("scores"), version=2)


def test_merged_results_have_the_benchmarks_of_every_job(tmp_path: Path) -> None:
    runs = runs_of({"verbs.model": ["cp"]})
    texts = [f'[[benchmark]]\nname = "{name}"\n' for name in ("one", "two", "one")]
    jobs = pd.DataFrame({"job": texts})
    merged = write_results(tmp_path, runs, scores_of(runs, one=[0.2]), texts[0], jobs=jobs)
    assert merged.job_texts == texts
    assert merged.benchmarks == [{"name": "one"}, {"name": "two"}]


def test_no_module_imports_itself_through_others() -> None:
    imports = {}
    for file in Path(syntagma.__file__).parent.glob("[a-z]*.py"):
        text = file.read_text(encoding="utf-8")
        lines = re.findall(r"(?m)^ *from syntagma(?:\.(\w+) import| import (.*))", text)
        imports[file.stem] = {name for line in lines for name in "".join(line).split(", ")}
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("run") < order.index("results")
