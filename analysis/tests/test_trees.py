"""Gram matrices and learners of the program, against its own exports and scikit-learn."""

from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC

import syntagma
from program import Program
from syntagma import stats
from syntagma.report.fidelity import fidelity_section
from syntagma.report.parts import Options, View

COMMON = """
corpus.files = "corpus-*.conllu"
vectors = { context = "window", weighting = "ppmi", dimensions = 8, min_count = 3 }
"""


def benchmark(name: str, stem: str = "", more: str = "") -> str:
    files = (
        f'{split} = "{stem}{split}.tsv"\n{split}_parses = "{split}.conllu"\n'
        for split in ("train", "test")
    )
    return f'[[benchmark]]\nname = "{name}"\n{"".join(files)}{more}\n'


@pytest.fixture(scope="module")
def results(program: Program) -> syntagma.Results:
    """Classes, scores and fidelity in one job, so that its predictions mix text with numbers."""
    for split in ("train", "test"):
        pairs = pd.read_csv(program.data / f"{split}.tsv", sep="\t")
        for stem, edge in (("high-", 4), ("mid-", 2.5)):
            classes = pairs.assign(label=np.where(pairs["label"] > edge, "alike", "unlike"))
            classes.to_csv(program.data / f"{stem}{split}.tsv", sep="\t", index=False)
    return program.run(
        COMMON
        + 'kernel = { kind = "dstk+1", dimensions = 64 }\nlearner = { folds = 3, nested = true }\n'
        + benchmark("high", "high-")
        + benchmark("mid", "mid-")
        + benchmark("graded")
        + benchmark("faithful", more='task = "fidelity"')
        + '[tune]\n"learner.c" = [1, 4]\n'
        + '[sweep]\n"learner.pair_kernel" = ["ssts", "rrtws", "cross"]\n'
    )


def test_every_score_follows_from_the_predictions(results: syntagma.Results) -> None:
    checked = syntagma.recompute_scores(results)
    assert len(checked) == len(results.scores)
    assert {"cv_accuracy", "nested_macro_f1"} < set(results.metrics["mean"])
    assert checked["agrees"].all() and checked["value"].notna().all()


def test_the_report_has_an_approximations_error_size_and_time(results: syntagma.Results) -> None:
    table = fidelity_section(View(results, Options())).parts["approximations"]
    pairs = results.run(results.runs["run"][0]).predictions("faithful")
    row = table.frame.iloc[0]
    assert len(table.frame) == len(results.runs)
    error = np.sqrt(((pairs["gold"] - pairs["predicted"]) ** 2).mean())
    assert row["RMS error"] == pytest.approx(error)
    assert row["numbers a text"] % 64 == 0 and row["ms a pair"] > 0


def test_scikit_learn_predicts_what_the_program_did(results: syntagma.Results) -> None:
    for run in map(results.run, results.runs["run"]):
        train, test = run.examples("high"), run.examples("high", "test")
        chosen = results.table("models", run.id).set_index("benchmark")["chosen"]["high"]
        machine = SVC(kernel="precomputed", C=float(chosen.rpartition("=")[2]))
        machine.fit(train.kernel(), train.targets)
        stored = run.predictions("high")
        assert test.targets.tolist() == stored["gold"].tolist()
        decisions = machine.decision_function(test.kernel())
        np.testing.assert_allclose(decisions, stored["decision"], atol=0.01, err_msg=run.name)


def test_a_lazy_gram_matrix_goes_to_scikit_learn_as_it_is(results: syntagma.Results) -> None:
    train = results.run("learner.pair_kernel=rrtws").examples("high")
    gram = train.blocks[0]
    lazy, dense = (SVC(kernel="precomputed").fit(x, train.targets) for x in (gram, gram[:]))
    np.testing.assert_array_equal(lazy.predict(gram), dense.predict(gram[:]))


def test_sign_tests_are_the_programs(results: syntagma.Results) -> None:
    stored = results.comparisons.query("test == 'sign_items'")
    assert len(stored) >= 9
    for row in stored.to_dict("records"):
        ours = stats.sign_test(results, row["run_a"], row["run_b"], row["benchmark"])
        assert (ours.wins, ours.losses, ours.p) == pytest.approx(
            (row["wins"], row["losses"], row["p"])
        )


def test_tiles_make_the_matrix_that_the_program_exports(program: Program, tmp_path: Path) -> None:
    # Three times the training set is more than one tile of dstk0 each way.
    for suffix, header in ((".tsv", 1), (".conllu", 0)):
        lines = (program.data / f"train{suffix}").read_text().splitlines(keepends=True)
        copies = [line.replace("synthetic", copy) for copy in "xyz" for line in lines[header:]]
        (program.data / f"long{suffix}").write_text("".join(lines[:header] + copies))
    job = COMMON + 'kernel = { kind = "dstk0", dimensions = 2048 }\nlearner.pair_kernel = "cross"\n'
    job += benchmark("long").replace('"train.', '"long.')
    grams = program.run(job).run().examples("long").blocks
    for gram in (grams[0], grams[2]):  # symmetric, and not
        program("export", gram.artifact.folder, "--format", "hdf5", "-o", tmp_path / "gram.h5")
        assert (gram.artifact.folder / "part-0-2.h5").exists()
        with h5py.File(tmp_path / "gram.h5") as file:
            np.testing.assert_array_equal(gram[:], file["gram"][()], strict=True)
