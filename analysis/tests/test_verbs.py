"""Vectors and verbs that the program trained, against its own predictions and other libraries."""

import csv
import io
import os
import runpy
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import tensorly
from gensim.models import KeyedVectors

import syntagma
from program import SOURCE, Program
from syntagma.composition import MODELS
from syntagma.report.cli import main
from syntagma.verbs import Phrase

JOIN = "2 cp + exemplar + multiply"

# Adjectives, absent arguments, groups, and ids that a spreadsheet would run.
PHRASES = """id\ta\tb\tlabel\tgroup
=1+1\tregional::j owner::n run::v agency::n\towner::n manage::v young::j lamb::n\t5\tadjectives
-1\tyoung::j villager::n raise::v lamb::n\tvillager::n run::v regional::j business::n\t2\tadjectives
@a, "b"\tcircus::n draw::v noisy::j spectator::n\towner::n run::v business::n\t1\tadjectives
 +x\trun::v business::n\tmanage::v agency::n\t6\tintransitive
-\towner::n run::v\texecutive::n manage::v\t7\tintransitive
é;\traise::v lamb::n\tcircus::n draw::v\t3\tintransitive
same\traise::v lamb::n\traise::v lamb::n\t7\tintransitive
"""


def run_sweep(program: Program, sweep: str) -> syntagma.Results:
    (program.data / "phrases.tsv").write_text(PHRASES, encoding="utf-8")
    return program.run(f"""
        corpus.files = "corpus-*.conllu"
        triples = {{ patterns = "rich", per_verb = 30, min_count = 1, min_noun_count = 3 }}
        vectors = {{ weighting = "ppmi", dimensions = 8, min_count = 3 }}
        verbs = {{ rank = 3, epochs = 20, beta = 2, modifier_weight = 0.5, count_power = 1 }}
        [[benchmark]]
        test = "pairs.txt"
        [[benchmark]]
        test = "phrases.tsv"
        [sweep]
        {sweep}
        """)


@pytest.fixture(scope="module")
def results(program: Program) -> syntagma.Results:
    models = f'"verbs.model" = {[*(name for name in MODELS if name != "encoder"), JOIN]}\n'
    return run_sweep(program, models + '"verbs.solver" = ["fast", "adadelta"]')


def split(phrase: str) -> Phrase:
    words = phrase.split()
    (at,) = (place for place, word in enumerate(words) if word.endswith("::v"))
    return " ".join(words[:at]), words[at], " ".join(words[at + 1 :]) or None


def assert_predicts_as_the_program(results: syntagma.Results) -> None:
    pairs = [line.split("\t")[1:3] for line in PHRASES.splitlines()[1:]]
    for run in map(results.run, results.runs["run"]):
        verbs, stored = run.verbs(), run.predictions("phrases")
        ours = [verbs.similarity(split(a), split(b)) for a, b in pairs]
        assert stored["covered"].all()
        np.testing.assert_allclose(ours, stored["predicted"], atol=1e-5, err_msg=run.name)


def test_every_model_composes_as_the_program_does(results: syntagma.Results) -> None:
    assert len(results.runs) == len(MODELS) + 3
    assert_predicts_as_the_program(results)


def test_plausibility_discounts_as_in_the_program(program: Program) -> None:
    sweep = '"verbs.model" = ["multiply", "cp"]\n"verbs.plausibility" = [1.5]\n'
    sweep += '"verbs.plausibility_odds" = [3]'
    assert_predicts_as_the_program(run_sweep(program, sweep))


def test_linear_terms_are_as_in_the_program(program: Program) -> None:
    sweep = '"verbs.model" = ["cp + full + plf"]\n"verbs.linear_terms" = [0.3]\n'
    assert_predicts_as_the_program(
        run_sweep(program, sweep + '"verbs.solver" = ["fast", "adadelta"]')
    )


def test_no_model_of_the_program_is_missing(program: Program) -> None:
    job = 'corpus.files = "corpus-*.conllu"\nverbs.model = "?"'
    with pytest.raises(AssertionError) as refusal:
        program.run(job)
    listed = str(refusal.value).partition("The choices are ")[2].splitlines()[0]
    assert listed.split(", ") == list(MODELS)


def test_every_score_follows_from_the_predictions(results: syntagma.Results) -> None:
    checked = syntagma.recompute_scores(results)
    assert len(checked) == len(results.scores)
    assert "phrases/adjectives" in results.metrics
    assert checked["agrees"].all()


def test_held_out_scores_follow_from_their_items(program: Program) -> None:
    job = SOURCE / "jobs/demo-verbs.toml"
    checked = syntagma.recompute_scores(program.run(job, "--set", "verbs.held_out=0.3"))
    held_out = checked[checked["benchmark"] == "held-out"].dropna(subset="value")
    assert set(held_out["metric"]) >= {"cosine", "reciprocal_rank", "squared_error"}
    assert checked["agrees"].all()


@pytest.mark.parametrize("model", ["cp", "full"])
@pytest.mark.parametrize("solver", ["fast", "adadelta"])
def test_a_whole_tensor_is_the_verb(results: syntagma.Results, model: str, solver: str) -> None:
    verbs = results.run({"verbs.model": model, "verbs.solver": solver}).verbs()
    verb, s, o = verbs["Run"], verbs.words["owner"], verbs.words["agency::n"]
    np.testing.assert_allclose(verb.tensor().values @ o @ s, verb("Owner", "agency"), atol=1e-5)
    np.testing.assert_array_equal(verb(s, o), verb("owner", "agency"))
    if (model, solver) != ("full", "adadelta"):
        np.testing.assert_allclose(
            tensorly.cp_to_tensor(verb.to_tensorly()), verb.tensor(), atol=1e-9
        )
    with pytest.raises(KeyError, match="unicorn::n"):
        verb("unicorn", "agency")
    assert "run" in verbs and "prance" not in verbs


def test_vectors_reach_gensim_as_their_export_does(
    results: syntagma.Results, program: Program, tmp_path: Path
) -> None:
    vectors = results.run("verbs.model=add").vectors()
    program("export", vectors.artifact.folder, "--format", "word2vec", "-o", tmp_path / "v.txt")
    exported, ours = KeyedVectors.load_word2vec_format(tmp_path / "v.txt"), vectors.to_gensim()
    assert ours.index_to_key == exported.index_to_key
    np.testing.assert_allclose(ours.vectors, exported.vectors, atol=1e-6)
    assert ours.most_similar("owner::n")[0][0] == exported.most_similar("owner::n")[0][0]
    np.testing.assert_array_equal(vectors.to_xarray().sel(label="run::v"), vectors["run"])


def test_csv_is_the_programs_csv(results: syntagma.Results, program: Program) -> None:
    theirs = program("export", results.path, "--table", "ratings")
    assert syntagma.Table(results.ratings).to_csv() == theirs
    assert "'=1+1" in [row[1] for row in csv.reader(io.StringIO(theirs))]


def test_the_worked_example_and_the_demos_report(
    program: Program, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    path = str(program.run(SOURCE / "jobs/demo-verbs.toml").path)
    example = SOURCE / "analysis/examples/sweep_to_figure.py"
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.setattr(sys, "argv", [str(example), path, str(tmp_path)])
    runpy.run_path(str(example))
    assert (tmp_path / "rank.pdf").read_bytes().startswith(b"%PDF")
    assert len(pd.read_csv(tmp_path / "against-add.csv")) == 4

    options = ["--baseline", "verbs.model=add", "--select-on", "synthetic-pairs"]
    assert main([path, "-o", str(tmp_path / "demo.html"), *options]) == 0
    written = {file.name for file in (tmp_path / "demo-files").iterdir()}
    assert {"score-by-rank.pdf", "score-by-parameters.png", "losses.pdf", "stages.pdf"} < written
    assert len(pd.read_csv(tmp_path / "demo-files/comparisons.csv")) == 8
    assert len(pd.read_csv(tmp_path / "demo-files/selection.csv")) == 4


def test_real_scores_follow_from_their_predictions(program: Program) -> None:
    if not (data := os.environ.get("SYNTAGMA_DATA")):
        pytest.skip("SYNTAGMA_DATA is not set")
    shard = min(Path(data).resolve().glob("wikipedia/*.conllu.zst"))
    results = program.run(f"""
        corpus.files = "{shard}"
        vectors = {{ dimensions = 20, contexts = 500 }}
        verbs.model = "add"
        [[benchmark]]
        test = "{shard.parents[1]}/eval/gs11/GS2011data.txt"
        """)
    checked = syntagma.recompute_scores(results)
    assert checked["n"].tolist() == [199, 2500]
    assert checked["agrees"].all() and checked["value"].notna().all()
