"""Verbs fitted to arrays, and verb models against the program and against the pure formulas."""

import pickle

import h5py
import numpy as np
import pandas as pd
import pytest

import syntagma
from syntagma import InputError, InputWarning
from syntagma.composition import MODELS

PHRASES = [
    "the owner runs the regional agency",
    "young lamb",
    "owner that runs the agency",
    "villagers run",
    "the unicorn runs the agency",
]


@pytest.fixture
def triples():
    """Subjects, objects, and targets that a tensor of rank 3 gives exactly."""
    random = np.random.default_rng(1)
    s, o = random.normal(size=(2, 400, 6)) / 6**0.5
    p, q, r = random.normal(size=(3, 5)), *random.normal(size=(2, 3, 6))
    return s, o, ((s @ q.T) * (o @ r.T)) @ p


def test_a_full_tensor_is_the_weighted_ridge_solution(triples):
    s, o, t = triples
    weights = np.random.default_rng(2).uniform(1, 9, len(s))
    verb = syntagma.fit_verb(s, o, t, "full", weights=weights, penalty=0.5)
    root = np.sqrt(weights / weights.mean())[:, None]
    x = np.einsum("ij,ik->ijk", s, o).reshape(len(s), -1) * root
    ridge = 0.5 * (x**2).sum(axis=1).mean() * np.eye(x.shape[1])
    tensor = np.linalg.solve(x.T @ x + ridge, x.T @ (t * root)).T.reshape(5, 6, 6)
    np.testing.assert_allclose(verb.tensor(), tensor, atol=1e-3)
    np.testing.assert_allclose(verb(s, o), np.einsum("ljk,ij,ik->il", tensor, s, o), atol=1e-3)


@pytest.mark.parametrize(
    ("model", "solver"), [("cp", "fast"), ("cp", "adadelta"), ("full", "adadelta")]
)
def test_a_fit_predicts_unseen_triples(triples, model, solver):
    s, o, t = triples
    options = {"solver": solver, "rank": 6, "batch": 10, "epsilon": 1e-4, "linear_terms": 0.1}
    verb = syntagma.fit_verb(s[:300], o[:300], t[:300], model, **options)
    assert ((verb(s, o) - t)[300:] ** 2).sum() < 0.02 * (t[300:] ** 2).sum()
    again = pickle.loads(pickle.dumps(verb))
    assert np.array_equal(again(s, o, n_jobs=2), verb(s, o))
    np.testing.assert_allclose(verb(s[7], o)[7], verb(s[7], o[7]), atol=1e-5)


def test_wrong_arrays_are_refused(triples):
    s, o, t = triples
    verb = syntagma.fit_verb(s, o, t, rank=2)
    for message, call in {
        "shapes": lambda: syntagma.fit_verb(s, o[1:], t),
        r"shapes \(0, 6\)": lambda: syntagma.fit_verb(s[:0], o[:0], t[:0]),
        r"targets\[0, 0\] is not finite": lambda: syntagma.fit_verb(s, o, t * np.nan),
        "400 positive": lambda: syntagma.fit_verb(s, o, t, weights=np.zeros(400)),
        "rank cannot be 0": lambda: syntagma.fit_verb(s, o, t, rank=0),
        "no tensor 'tucker'": lambda: syntagma.fit_verb(s, o, t, "tucker"),
        "vectors of 6 numbers": lambda: verb(s[:, :5], o),
        "as many rows": lambda: verb(s[:2], o),
        "not an array of numbers": lambda: verb("dog", "cat"),
    }.items():
        with pytest.raises(InputError, match=message):
            call()


def test_phrases_are_the_programs(program, folder, verbs_file, parses):
    model = pickle.loads(pickle.dumps(syntagma.load_verbs(verbs_file)))
    (folder / "phrases.txt").write_text("\n".join(PHRASES) + "\n")
    sentences = [text + "\n\n" for text in parses.read_text().split("\n\n") if text]
    for file, phrases in (("phrases.txt", PHRASES), (parses, sentences)):
        program("compose", verbs_file, file, "-o", "composed.h5")
        ours = model.compose_rows(phrases)
        with h5py.File(folder / "composed.h5") as theirs:
            for name in ("vectors", "covered", "wordwise"):
                assert np.array_equal(getattr(ours, name), theirs[name])
        assert ours.vectors.any()
    a, b = "owner runs agency", "the villager raises a young lamb"
    theirs = float(program("similarity", verbs_file, a, b))
    assert model.similarities(a, b) == pytest.approx([theirs], abs=1e-6)
    listed = "".join(f"{label}\t{cosine:.6f}\n" for label, cosine in model.neighbours(a, 3))
    assert listed == program("neighbours", verbs_file, a, "-n", 3)


def test_pieces_of_words_and_of_clauses_line_up_on_any_threads(verbs_file):
    model = syntagma.load_verbs(verbs_file)
    table = pd.DataFrame([("owner", "run", "agency"), ("owner", "run", None)])
    few = model.compose(["lamb", *table.itertuples(index=False)])
    assert np.array_equal(model.compose(table), few[1:, :8])
    many = ["lamb"] * 20_000 + [("owner", "run", "agency")] * 20_000
    vectors = model.compose(many)
    np.testing.assert_allclose(vectors[[0, -1]], few[:2], atol=1e-6)
    assert np.array_equal(model.compose(many, n_jobs=2), vectors)
    words = syntagma.read_vectors(verbs_file)
    np.testing.assert_allclose(
        model.verb("Run")(words["owner::n"], words["agency::n"]), few[1, :8], atol=1e-6
    )


def test_doubtful_and_wrong_phrases_are_named(verbs_file, model_file):
    model = syntagma.load_verbs(verbs_file)
    with pytest.warns(InputWarning, match=r"phrases\[4\], which lacks unicorn::n"):
        assert not model.compose(PHRASES)[4].any()
    assert np.isnan(model.similarities(PHRASES, PHRASES)).tolist() == [False] * 4 + [True]
    for message, call in {
        r"phrases\[1\]: 7 is not a phrase": lambda: model.compose(["lamb", 7]),
        r"others\[0\]: .*2000": lambda: model.similarities("lamb", "lamb " * 3000),
        "one triple or three words": lambda: model.compose(("owner", "run", "agency")),
        "not trained for the model full": lambda: syntagma.load_verbs(verbs_file, model="full"),
        "is not a verb model": lambda: syntagma.load_verbs(model_file),
        "load_verbs": lambda: syntagma.load(verbs_file),
    }.items():
        with pytest.raises(InputError, match=message):
            call()


def test_a_runs_model_is_its_export(folder, verbs_file):
    verbs = syntagma.open(folder / "verbs-out").run().verbs()
    exported = syntagma.load_verbs(verbs_file).compose(PHRASES[:4])
    assert np.array_equal(verbs.phrase_model.compose(PHRASES[:4]), exported)
    np.testing.assert_allclose(verbs["run"]("owner", "regional agency"), exported[0, :8], atol=1e-6)
    assert verbs["run"] is verbs["Run::v"]
    with pytest.raises(KeyError, match="unicorn::n"):
        verbs["run"]("unicorn", "agency")


def test_an_export_keeps_centred_targets_and_prior_odds(program, folder, verbs_file):
    keys = ["center_targets=true", "plausibility=1", "plausibility_odds=3"]
    options = ["--set=phrases.adjectives=add", *(f"--set=verbs.{key}" for key in keys)]
    program("run", "verbs.toml", "--out", "verbs-odds", *options)
    program("export", "verbs-odds", "--stage", "verbs", "-o", "odds.h5")
    a, b = "owner runs agency", "villager raises lamb"
    ours = syntagma.load_verbs(folder / "odds.h5")
    theirs = float(program("similarity", "odds.h5", a, b))
    assert ours.similarities(a, b) == pytest.approx([theirs], abs=1e-6)
    even = syntagma.load_verbs(folder / "odds.h5", plausibility_odds=1).compose_rows(a).plausibility
    assert ours.compose_rows(a).plausibility == pytest.approx(3 * even / (1 + 2 * even))


def test_the_pure_formulas_are_the_compiled_ones(program, folder, verbs_file, monkeypatch):
    join = " + ".join(name for name in MODELS if name != "encoder")
    options = [f"verbs.model={join}", "verbs.plausibility=1", "phrases.adjectives=add"]
    program("run", "verbs.toml", "--out", "verbs-all", *(f"--set={option}" for option in options))
    verbs = syntagma.open(folder / "verbs-all").run().verbs()
    verb, rows = verbs["run"], verbs.words.rows([3, 4, 5])

    def answers():
        nouns = [("owner", "regional agency"), (None, "agency"), (rows, "agency")]
        return [verb.plausibility(*nouns[0]), *(verb(*pair) for pair in nouns)]

    compiled = answers()
    for module in (syntagma.verbs, syntagma.verb_arrays):
        monkeypatch.setattr(module, "IS_COMPILED", False)
    for ours, pure in zip(compiled, answers(), strict=True):
        np.testing.assert_allclose(ours, pure, atol=1e-5)
