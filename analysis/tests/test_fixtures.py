"""Files of format version 1, which every later version must read."""

from pathlib import Path

import numpy as np
import pytest
from sklearn.svm import SVC

import syntagma
from program import SOURCE
from syntagma.report import write_report

JOBS = SOURCE / "tests/fixtures/format-1/jobs"


def fixture(job: str) -> syntagma.Results:
    (folder,) = JOBS.glob(f"{job}-*")
    return syntagma.open(folder)


@pytest.mark.parametrize("job", ["verbs", "trees"])
def test_scores_follow_from_predictions(job: str) -> None:
    results = fixture(job)
    assert results.attributes["format_version"] == 1
    checked = syntagma.recompute_scores(results)
    assert len(checked) == len(results.scores) > 0
    assert checked["agrees"].all() and checked["value"].notna().all()


@pytest.mark.parametrize("model", ["cp", "full", "add"])
def test_verbs_give_the_stored_predictions(model: str) -> None:
    run = fixture("verbs").run({"verbs.model": model})
    verbs, stored = run.verbs(), run.predictions("synthetic-senses").query("covered == 1").head(5)
    cosines = [verbs.similarity(*item.split(" | ")) for item in stored["item"]]
    assert len(cosines) == 5
    np.testing.assert_allclose(cosines, stored["predicted"], atol=1e-5)


def test_gram_matrices_give_the_stored_predictions() -> None:
    run = fixture("trees").run()
    train, test = run.examples("synthetic-classes"), run.examples("synthetic-classes", "test")
    predicted = SVC(kernel="precomputed").fit(train.kernel(), train.targets).predict(test.kernel())
    assert predicted.tolist() == run.predictions("synthetic-classes")["predicted"].tolist()
    assert len(set(predicted)) == 2


def test_the_report_draws_the_fidelity_of_a_kernel(tmp_path: Path) -> None:
    write_report(fixture("trees"), tmp_path / "trees.html")
    assert '<figure id="part-fidelity">' in (tmp_path / "trees.html").read_text(encoding="utf-8")
