"""Exported learners, against `syntagma predict`."""

import io
import pickle
import sys

import numpy as np
import pandas as pd
import pytest

import syntagma
from syntagma import InputError

# Answers as scripts/encoder/encode.py does. A word's vector depends on its length and its place.
ENCODER = """
import sys, numpy
if "find" in sys.argv:
    sys.exit(print("1", sys.prefix, "3", __file__, sep="\\n"))
texts = [line.split() for line in open(sys.argv[-3])]
numpy.save(sys.argv[-2], [[1.0, len(word), i] for text in texts for i, word in enumerate(text)])
numpy.save(sys.argv[-1], [[1.0, len(text), 0] for text in texts])
"""


def predicted_by(program, path, *options):
    files = path.with_suffix(".tsv"), "--parses", path.with_suffix(".conllu")
    return pd.read_csv(io.StringIO(program("predict", path, *files, *options)))


def test_classes_decisions_and_fragments_are_the_programs(program, model_file):
    model = pickle.loads(pickle.dumps(syntagma.load(model_file)))
    trees = model.read_trees(model_file.with_suffix(".conllu"), documents=True)
    a, b = trees[::2], trees[1::2]
    theirs = predicted_by(program, model_file, "--explain", 2)
    assert model.predict(a * 30, b * 30, n_jobs=2).tolist() == theirs["predicted"].tolist() * 30
    np.testing.assert_allclose(model.decision_function(a, b), theirs["decision"], atol=1e-6)
    sides = zip("ab", model.explain(a[0], b[0], count=2), strict=True)
    ours = [f"{side} {f.text} {f.weight:+.3f}" for side, fragments in sides for f in fragments]
    assert "; ".join(ours) == theirs["fragments"][0]


def test_a_model_runs_its_encoder(program, export_model, tmp_path, monkeypatch):
    (tmp_path / "encode.py").write_text(ENCODER)
    (tmp_path / "command").write_text(f"{sys.executable}\n{tmp_path}/encode.py\n")
    monkeypatch.setenv("SYNTAGMA_ENCODER", str(tmp_path))
    job = 'kernel.kind = "stk0 + text"\nvectors.method = "encoder"\nencoder.model = "mock"'
    model = syntagma.load(path := export_model("encoded", job))
    trees = model.read_trees(path.with_suffix(".conllu"), documents=True)
    theirs = predicted_by(program, path)["predicted"]
    for given in (trees, syntagma.with_encoder(trees, "mock")):
        np.testing.assert_allclose(model.predict(given[::2], given[1::2]), theirs, atol=1e-6)


def trained_on(program, folder, name, table, job):
    """The model of a job on a table with its own trees, and the table's file."""
    pd.DataFrame(table).to_csv(file := folder / f"{name}.tsv", sep="\t", index=False)
    files = f'[[benchmark]]\ntrain = "{name}.tsv"\ntest = "{name}.tsv"\n'
    (folder / f"{name}.toml").write_text(files + job)
    program("run", f"{name}.toml", "--out", f"{name}-out")
    program("export", f"{name}-out", "--stage", "learner", "-o", f"{name}.h5")
    return syntagma.load(folder / f"{name}.h5"), file


@pytest.mark.parametrize(
    "job",
    [
        "",
        '[learner]\nranking = "preference"',
        '[term.t]\nkind = "partial"\n[term.f]\nkind = "rbf"\nfeatures = ["ts"]',
    ],
)
def test_a_ranking_gives_the_programs_scores(program, folder, trees, job):
    a, b = [str(trees[i // 4]) for i in range(24)], [str(tree) for tree in trees[16:]]
    table = {"qid": np.arange(24) // 4, "tree": a, "tree_b": b, "label": [1, 0, 0, 0] * 6}
    model, file = trained_on(program, folder, "ranked", table, f'task = "ranking"\n{job}')
    theirs = pd.read_csv(io.StringIO(program("predict", model.path, file)))["predicted"]
    assert theirs.nunique() > 2
    np.testing.assert_allclose(model.predict(a, b), theirs, atol=1e-6)


def test_a_model_reads_the_tree_that_its_job_chose(program, folder, trees):
    table = {"one": "(NN a)", "two": [str(t) for t in trees[:8]], "label": ["x", "y"] * 4}
    job = 'trees = ["one", "two"]\n[kernel]\ntree = "two"'
    model, _ = trained_on(program, folder, "second", table, job)
    (folder / "new.klp").write_text("x |BT:one| (NN a) |ET| |BT:two| (NN b) |ET|\n")
    assert model.read_trees(folder / "new.klp")[0].words == ["b"]


@pytest.mark.parametrize(
    ("job", "needs"),
    [
        ('features = ["size"]', 'features "size"'),
        ('columns = { a = "text", tree = "tree" }', "two entities"),
        ('[term.left]\nheads = "left"\n[term.right]\nheads = "right"', "trees of another kind"),
    ],
)
def test_a_model_that_needs_more_than_trees_is_refused(program, folder, job, needs):
    table = {"tree": [f"(S (NN dog) (VB {verb}) (NN cat))" for verb in "abcd"], "size": range(4)}
    if "text" in job:
        table["text"] = [f"<e1>dog</e1> {verb} <e2>cat</e2>" for verb in "abcd"]
    model, _ = trained_on(program, folder, "more", {**table, "label": ["x", "y"] * 2}, job)
    with pytest.raises(InputError, match=f"{needs}.*`syntagma predict`"):
        model.predict(table["tree"])


def test_wrong_input_is_refused(model_file, trees, tmp_path):
    model = syntagma.load(model_file)
    with pytest.raises(InputError, match="model is of pairs"):
        model.predict(["(NN a)"])
    with pytest.raises(InputError, match="2 trees and 1 others"):
        model.predict(["(NN a)"] * 2, ["(NN a)"])
    with pytest.raises(InputError, match=r"trees\[0\]: it was made with projection='binary'"):
        model.predict(trees, trees)
    with pytest.raises(InputError, match="not a model"):
        syntagma.load(__file__)
    (tmp_path / "cut.h5").write_bytes(model_file.read_bytes()[:5000])
    with pytest.raises(InputError, match=r"cut\.h5"):
        syntagma.load(tmp_path / "cut.h5")
