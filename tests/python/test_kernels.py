"""Kernels and fragments, against the program's numbers."""

import inspect
import re
from functools import partial

import h5py
import numpy as np
import pytest
from gensim.models import KeyedVectors

import syntagma
from syntagma import InputError

DOG, CAT = "(NP (DT the) (NN dog))", "(NP (DT the) (NN cat))"


def by_program(program, folder, command, parses, settings):
    flags = ["--normalize"] * settings.get("normalize", True)
    for name, value in settings.items():
        if name != "normalize":
            flags += ["--" + name.strip("_").replace("_", "-"), *[value] * (value is not True)]
    program(command, parses, *flags, "--vectors", "vectors.txt", "-o", "matrix.h5")
    with h5py.File(folder / "matrix.h5") as file:
        return file["gram" if command == "gram" else "features"][()]


@pytest.mark.parametrize(
    ("command", "settings"),
    [
        ("gram", {"kernel": " + ".join(syntagma.kernel_names()), "lambda_": 0.7, "mu": 0.2}),
        ("gram", {"kernel": "tk", "normalize": False, "as_kelp": True, "projection": "grct"}),
        (
            "gram",
            {"kernel": "stk0", "leaves": "tags", "function_words": "zero", "heads": "semantic"},
        ),
        ("encode", {"kernel": "dstk+1", "dimensions": 32, "seed": 5, "tags": "universal"}),
        ("encode", {"kernel": "stk0", "landmarks": 2, "seed": 3}),
    ],
)
def test_numbers_are_the_programs(program, folder, parses, vectors, command, settings):
    made = {name: settings[name] for name in ("projection", "heads", "tags") if name in settings}
    ours = getattr(syntagma, command)(
        syntagma.read_trees(parses, **made), vectors=vectors, **settings
    )
    theirs = by_program(program, folder, command, parses, settings)
    assert np.array_equal(ours.astype(theirs.dtype), theirs)


def test_each_flag_of_a_kernel_is_a_keyword(program):
    flags = set(re.findall(r"^ +--([a-z-]+)", program("fragments", "--help"), flags=re.MULTILINE))
    functions = (syntagma.heaviest_fragments, syntagma.read_trees)
    keywords = {name for f in functions for name in inspect.signature(f).parameters}
    lacking = flags - {name.strip("_").replace("_", "-") for name in keywords}
    assert "lambda" in flags
    assert lacking <= {"class", "labels", "language", "pair"} | {
        *("encoder", "encoder-command", "layer", "device", "token-vectors")
    }


def test_tiles_join_to_the_matrix_on_any_number_of_threads(many_trees, vectors):
    few = many_trees[::97]
    for kernel in ("tk", "dtk"):
        whole = syntagma.gram(many_trees, kernel=kernel, dimensions=16)
        assert np.array_equal(whole, whole.T)
        assert np.array_equal(
            whole, syntagma.gram(many_trees, None, kernel, dimensions=16, n_jobs=3)
        )
        part = syntagma.gram(few, many_trees, kernel, dimensions=16, n_jobs=-1)
        np.testing.assert_allclose(whole[::97], part, atol=1e-5)
        pairs = syntagma.paired(many_trees, many_trees[::-1], kernel, dimensions=16, n_jobs=2)
        np.testing.assert_allclose(pairs, whole[:, ::-1].diagonal(), atol=1e-5)
    one, two = (
        syntagma.encode(many_trees, "dstk0", vectors=vectors, dimensions=16, n_jobs=n)
        for n in (1, 2)
    )
    assert np.array_equal(one, two)
    alone = syntagma.encode(few, "dstk0", vectors=vectors, dimensions=16)
    np.testing.assert_allclose(one[::97], alone, atol=1e-6)


@pytest.mark.parametrize(
    ("kernel", "normalize"), [("tk", False), ("stk+1", True), ("smoothed-partial", True)]
)
def test_a_square_that_is_filled_at_once_has_the_values_of_tiles(
    many_trees, vectors, kernel, normalize
):
    gram = partial(syntagma.gram, kernel=kernel, vectors=vectors, normalize=normalize)
    trees = many_trees[:2100]
    whole = gram(trees, n_jobs=2)
    np.testing.assert_allclose(whole[::41], gram(trees[::41], trees), rtol=1e-5, atol=1e-6)


def test_a_large_square_survives_overflow_and_names_a_bad_tree():
    huge, small = ("S", *[("N", "a")] * 1200), syntagma.as_tree("(N a)")
    square = syntagma.gram([huge, *[small] * 2100, huge], lambda_=1)
    assert square[0, -1] == pytest.approx(1) and square[1, 2] == 1
    odd = syntagma.as_tree("(N a)", vectors=np.ones((1, 3)))
    even = syntagma.as_tree("(N a)", vectors=np.ones((1, 4)))
    with pytest.raises(syntagma.InputError, match=r"trees\[2100\]"):
        syntagma.gram([odd] * 2100 + [even], kernel="stk0")


def test_vectors_come_in_any_form(trees, vectors, folder):
    keyed = KeyedVectors(6)
    keyed.add_vectors(list(vectors), list(vectors.values()))
    with h5py.File(folder / "vectors.h5", "w") as file:
        file["labels"], file["vectors"] = list(vectors), np.array(list(vectors.values()), "f")
    arrays = [[vectors[key.split("::")[0]] for key in tree.keys] for tree in trees]
    expected = syntagma.gram(trees[:9], trees[9:], "stk0", vectors=vectors)
    files = [folder / "vectors.txt", str(folder / "vectors.h5")]
    for form in (keyed, *files, syntagma.read_vectors(files[0]), arrays):
        got = syntagma.gram(trees[:9], trees[9:], "stk0", vectors=form)
        np.testing.assert_allclose(got, expected, atol=1e-6)


def test_a_word_without_a_vector_warns_at_the_callers_line():
    with pytest.warns(syntagma.InputWarning, match="cat::n") as warned:
        syntagma.gram([DOG, CAT], kernel="stk0", vectors={"dog": [1, 0], "the": [0, 1]})
    assert warned[0].filename == __file__


def test_fragments_add_up_to_the_kernel(trees, vectors):
    shared = syntagma.shared_fragments(trees[0], trees[1], "stk+1", vectors=vectors)
    value = syntagma.paired(trees[0], trees[1], "stk+1", vectors=vectors)[0]
    assert sum(fragment.weight for fragment in shared) == pytest.approx(value) and value > 0
    shares = syntagma.heaviest_fragments([DOG, CAT], [2, -1], text=DOG, count=99)
    expected = syntagma.gram(DOG, [DOG, CAT])[0] @ [2, -1]
    assert sum(fragment.weight for fragment in shares) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"kernel": "tkk"}, "did you mean 'tk'"),
        ({"lamda": 1}, "did you mean 'lambda_'"),
        ({"lambda_": 0}, "lambda_ cannot be 0"),
        ({"lambda_": float("nan")}, "lambda_ cannot be nan"),
        ({"lambda_": "0.4"}, "give a number"),
        ({"dimensions": -1}, "whole number"),
        ({"normalize": "no"}, "True or False"),
        ({"leaves": "tag"}, "did you mean 'tags'"),
        ({"projection": "lct"}, "has constituents"),
        ({"n_jobs": 0}, "n_jobs cannot be 0"),
        ({"landmarks": 1.5}, "landmarks cannot be"),
        ({"kernel": "stk0"}, "needs word vectors"),
        ({"kernel": "stk0", "vectors": {"dog": [1], "cat": [1, 2]}}, r"vectors\['cat'\]"),
        ({"kernel": "stk0", "vectors": {"Hund": [1]}}, "only 0 of 3 words"),
        ({"kernel": "stk0", "vectors": [np.eye(2)]}, "1 arrays for 2 trees"),
        ({"kernel": "stk0", "vectors": [np.eye(2), np.eye(3)]}, r"trees\[1\]: it has 2 words"),
        ({"kernel": "stk0", "vectors": [np.eye(2), np.eye(2, 3)]}, r"trees\[1\]: .* 3 numbers"),
        ({"kernel": "stk0", "vectors": [np.eye(2), np.eye(2) * np.nan]}, r"trees\[1\]: .*finite"),
    ],
)
def test_a_bad_argument_is_explained(arguments, message):
    with pytest.raises(InputError, match=message):
        syntagma.gram([DOG, CAT], **arguments)


def test_a_tree_whose_kernel_overflows_is_named():
    wide = ("S", *((f"N{i}", "a") for i in range(1500)))
    with pytest.raises(InputError, match=r"trees\[1\]: .*too large"):
        syntagma.gram([DOG, wide], lambda_=1, normalize=False)
