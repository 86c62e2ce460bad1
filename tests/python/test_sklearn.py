"""The transformers among scikit-learn's own tools."""

import pickle
import sys

import nltk
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from sklearn.utils import estimator_checks

import syntagma
from syntagma.sklearn import TreeFeatures, TreeKernel


@pytest.mark.parametrize("transformer", [TreeKernel(), TreeFeatures()], ids=repr)
@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_valid_tag_types",
        "check_estimator_tags_renamed",
        "check_mixin_order",
        "check_no_attributes_set_in_init",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_parameters_default_constructible",
        "check_get_params_invariance",
        "check_set_params",
    ],
)
def test_the_checks_that_need_no_numbers_pass(transformer, check):
    getattr(estimator_checks, check)(type(transformer).__name__, transformer)


@pytest.mark.parametrize(
    "transformer",
    [TreeKernel("stk0"), TreeFeatures("dstk0", dimensions=16), TreeFeatures("stk+1", landmarks=9)],
    ids=repr,
)
def test_a_fitted_transformer_is_consistent_and_pickles(transformer, trees, vectors):
    transformer = clone(transformer).set_params(vectors=vectors)
    with pytest.raises(NotFittedError):
        transformer.transform(trees)
    whole = transformer.fit_transform(trees)
    np.testing.assert_allclose(transformer.transform(trees[5:1:-1]), whole[5:1:-1], atol=1e-5)
    copy = pickle.loads(pickle.dumps(transformer))
    assert np.array_equal(copy.transform(trees), transformer.transform(trees))
    assert copy.set_output(transform="pandas").transform(trees).shape == whole.shape
    with pytest.warns(syntagma.InputWarning, match="unicorn"):
        transformer.transform(["(NN unicorn)"])


def test_a_grid_search_gives_the_same_on_two_processes(trees):
    labels = [tree.size > np.median([t.size for t in trees]) for tree in trees]
    pipeline = make_pipeline(TreeKernel(), SVC(kernel="precomputed"))
    grid = {"treekernel__lambda_": np.array([0.1, 1])}
    scores = [
        GridSearchCV(pipeline, grid, scoring="roc_auc", cv=2, n_jobs=n_jobs, error_score="raise")
        .fit(trees, labels)
        .cv_results_["mean_test_score"]
        .tolist()
        for n_jobs in (1, 2)
    ]
    assert scores[0] == scores[1]
    assert np.array_equal(
        TreeKernel(lambda_=0.1).fit(trees[9:]).transform(trees[:9]),
        syntagma.gram(trees[:9], trees[9:], lambda_=0.1),
    )


def test_an_nltk_tree_is_converted_again_only_if_it_or_a_setting_has_changed():
    tree = nltk.Tree.fromstring("(S (NP-SBJ (DT a) (NN dog)) (VP (VBZ barks)))")

    def converted(**settings):
        return TreeKernel(**settings).fit([tree]).trees_[0]

    assert converted() is converted()
    assert str(converted(node_labels="raw")) == "(S (NP-SBJ (DT a) (NN dog)) (VP (VBZ barks)))"
    assert str(converted()) == "(S (NP (DT a) (NN dog)) (VP (VBZ barks)))"
    tree[0, 1, 0] = "cat"
    assert str(converted()) == "(S (NP (DT a) (NN cat)) (VP (VBZ barks)))"
    tree[1, 0].set_label("NNS")
    assert str(converted()) == "(S (NP (DT a) (NN cat)) (VP (NNS barks)))"
    tree[0].append(tree.pop())  # the same labels in the same order
    assert str(converted()) == "(S (NP (DT a) (NN cat) (VP (NNS barks))))"
    tree[0, 0, 0] = None
    with pytest.raises(syntagma.InputError, match=r"X\[0\]: a label or word is of type"):
        converted()


def test_a_converted_tree_is_not_kept_beyond_its_source():
    sources = [nltk.Tree("NN", ["dog"])]
    tree = TreeKernel().fit(sources).trees_[0]
    holders = sys.getrefcount(tree)
    sources.clear()
    assert sys.getrefcount(tree) == holders - 1
