"""Features of wl, diversity, search and distance, against whole matrices and the program."""

import io
import pickle

import h5py
import numpy as np
import pandas as pd
import pytest
from sklearn.svm import LinearSVC

import syntagma
from syntagma import InputError
from syntagma.sklearn import TreeFeatures


def test_products_of_sparse_features_are_the_kernel(trees):
    fitted = pickle.loads(pickle.dumps(TreeFeatures("wl", iterations=3).fit(trees[9:])))
    train, test = fitted.transform(trees[9:]), fitted.transform(trees[:9])
    exact = syntagma.gram(trees[:9], trees[9:], "wl", iterations=3)
    np.testing.assert_allclose((test @ train.T).toarray(), exact, atol=1e-12)
    assert (syntagma.wl_features(trees[:9], trees[9:], iterations=3) != test).nnz == 0
    assert LinearSVC().fit(train, np.arange(31) % 2).predict(test).shape == (9,)

    counts = syntagma.wl_features(trees, iterations=0, normalize=False).toarray()
    column = syntagma.wl_feature_names(trees, iterations=0).index("the")
    assert counts[:, column].tolist() == [str(tree).lower().count(" the)") for tree in trees]


@pytest.mark.parametrize("kernel", ["wl", "tk"])
def test_diversity_is_the_programs(program, folder, parses, trees, kernel):
    files = ["few.conllu", "demo/test.conllu"]
    options = ["--kernel", kernel, "--match-lengths", "--permutations", 19, "--dimensions", 64]
    theirs = pd.read_csv(io.StringIO(program("diversity", *files, *options)))
    ours = syntagma.diversity(
        {name: syntagma.read_trees(folder / name) for name in files},
        kernel=kernel,
        match_lengths=True,
        permutations=19,
        dimensions=64,
    )
    ours["fragments"] = [" | ".join(f.text for f in own) for own in ours["fragments"]]
    pd.testing.assert_frame_equal(ours, theirs.fillna(""), atol=1e-6, check_dtype=False)


def test_search_is_the_ranking_of_the_whole_matrix(trees, many_trees):
    found = syntagma.search(trees, many_trees, count=7, n_jobs=2)
    matrix = syntagma.gram(trees, many_trees).round(12)
    best = np.argsort(-matrix, kind="stable")[:, :7]
    assert found["tree"].tolist() == best.ravel().tolist()
    np.testing.assert_allclose(found["score"], matrix[found["query"], found["tree"]], atol=1e-12)

    least = int(np.median([tree.size for tree in many_trees]))
    pairs = syntagma.similar_pairs(many_trees, count=4000, min_nodes=least, n_jobs=2)
    large = np.array([tree.size >= least for tree in many_trees])
    matrix = np.triu(syntagma.gram(many_trees).round(12) * np.outer(large, large), 1)
    np.testing.assert_allclose(
        pairs["score"], np.sort(matrix[matrix > 0.2])[::-1][:4000], atol=1e-12
    )
    np.testing.assert_allclose(pairs["score"], matrix[pairs["a"], pairs["b"]], atol=1e-12)


@pytest.mark.parametrize("insert", [1, 2.5])
def test_distances_are_the_programs(program, folder, insert):
    (folder / "costs.csv").write_text("from,to,cost\nNN,NNS,0.25\nDT,,0.5\n,DT,0.5\n")
    program(
        "distance", "demo/test.conllu", "--insert", insert, "--costs", "costs.csv", "-o", "d.h5"
    )
    trees = syntagma.read_trees(folder / "demo/test.conllu")
    costs = {("NN", "NNS"): 0.25, ("DT", None): 0.5, (None, "DT"): 0.5}
    ours = syntagma.distance(trees, insert=insert, costs=costs, n_jobs=2)
    with h5py.File(folder / "d.h5") as theirs:
        assert np.array_equal(ours, theirs["distances"])
    assert np.array_equal(syntagma.distance(trees[:3], trees, insert=insert, costs=costs), ours[:3])


def test_wrong_input_is_refused(trees):
    for message, call in {
        r"collections\['b'\]\[1\]": lambda: syntagma.diversity({"a": trees, "b": ["(N a)", "(N"]}),
        "begins with a tree": lambda: syntagma.diversity([["(N a)", "(N b)"], trees]),
        "collection 1 has 1 trees": lambda: syntagma.diversity(trees, trees[:1]),
        r"queries\[0\]": lambda: syntagma.search([3], trees),
        "count cannot be 0": lambda: syntagma.similar_pairs(trees, count=0),
        "insert cannot be -1": lambda: syntagma.distance(trees, insert=-1),
        "costs has the key 'NN'": lambda: syntagma.distance(trees, costs={"NN": 1}),
        "not a dictionary": lambda: syntagma.distance(trees, costs="costs.csv"),
        "wl_features": lambda: syntagma.encode(trees, "wl"),
    }.items():
        with pytest.raises(InputError, match=message):
            call()
