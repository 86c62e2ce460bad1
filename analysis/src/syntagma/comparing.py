"""Whole collections of trees: their diversity, the most similar trees, and edit distances."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from syntagma.compiled import Progress, native, real_number, whole_number, work
from syntagma.errors import InputError
from syntagma.fragments import Fragment
from syntagma.kernels import Kernel
from syntagma.keywords import Setting, takes_settings
from syntagma.tree_vectors import VectorsLike
from syntagma.trees import TreeMaker, TreesLike, given_settings, listed, natives


@takes_settings(kernel=True)
def diversity(
    *collections: TreesLike | Mapping[Any, TreesLike],
    kernel: str = "wl",
    vectors: VectorsLike | None = None,
    match_lengths: bool = False,
    permutations: int = 999,
    fragments: int = 10,
    **settings: Setting,
) -> pd.DataFrame:
    """The table of `syntagma diversity`, for lists of trees or for a dictionary of named ones.

    A collection's diversity is the mean of 1 - k(x, y) over its pairs, with a 95% interval.
    `match_lengths` draws as many trees of each length from each. For two collections the table
    also has their distance, its test by so many `permutations`, and `fragments` typical of each.

    >>> nouns = [f"(NP (DT a) (NN {noun}))" for noun in ("dog", "cat", "owl")]
    >>> table = syntagma.diversity({"same": nouns[:1] * 3, "varied": nouns}, iterations=0)
    >>> table["diversity"].round(2).abs().tolist()
    [0.0, 0.2]
    """
    first = collections[0] if len(collections) == 1 else None
    named = first if isinstance(first, Mapping) else dict(enumerate(collections))
    if not named:
        raise InputError("there are no collections; give a list of trees, or several")
    if settings.get("normalize") is False:
        raise InputError("diversity is always normalized; leave `normalize` out")
    kappa = Kernel(kernel, vectors, settings)
    lists = kappa.trees(**{f"collections[{name!r}]": trees for name, trees in named.items()})
    for name, trees in zip(named, lists, strict=True):
        if len(trees) < 2:
            raise InputError(f"the collection {name!r} has {len(trees)} trees; give at least two")
    rows, apart = native.diversity(
        [natives(trees) for trees in lists],
        kappa.settings,
        kappa.space(kappa.settings, [tree for trees in lists for tree in trees]),
        bool(match_lengths),
        whole_number("permutations", permutations, 0),
        whole_number("fragments", fragments, 0, 10_000),
    )
    table = pd.DataFrame(rows, columns=["n", "diversity", "ci_low", "ci_high", "mean_words"])
    table.insert(0, "collection", pd.Series(list(named)))
    if apart is not None:
        table["mmd_squared"], table["p_value"] = apart[:2]
        telling = [Fragment(*row) for row in apart[2]]
        sides = [[f for f in telling if (f.weight > 0) == first] for first in (True, False)]
        table["fragments"] = pd.Series(sides, dtype=object)
    return table


@takes_settings(kernel=True)
def search(
    queries: TreesLike,
    trees: TreesLike,
    kernel: str = "tk",
    *,
    count: int = 10,
    vectors: VectorsLike | None = None,
    n_jobs: int | None = 1,
    progress: Progress = False,
    **settings: Setting,
) -> pd.DataFrame:
    """Each query's `count` nearest trees, best first, without holding the whole matrix.

    `query` and `tree` are places in the two lists. The other arguments are those of gram.

    >>> trees = ["(VP (VB go) (RB home))", "(NP (DT a) (NN cat))"]
    >>> syntagma.search("(NP (DT a) (NN dog))", trees, count=1, lambda_=1)
       query  tree  score
    0      0     1    0.5
    """
    kappa, how = Kernel(kernel, vectors, settings), work(n_jobs, progress)
    rows, columns = kappa.trees(n_jobs, queries=queries, trees=trees)
    count = whole_number("count", count, 1)
    best = native.best_matches(
        kappa.bind(rows, columns), natives(rows), natives(columns), count, 0, how
    )
    return pd.DataFrame(dict(zip(("query", "tree", "score"), best, strict=True)))


@takes_settings(kernel=True)
def similar_pairs(
    trees: TreesLike,
    kernel: str = "tk",
    *,
    count: int = 10,
    min_nodes: int = 0,
    vectors: VectorsLike | None = None,
    n_jobs: int | None = 1,
    progress: Progress = False,
    **settings: Setting,
) -> pd.DataFrame:
    """The `count` most similar pairs among the trees of `min_nodes` or more, best first.

    `a` and `b` are places in the list, and a < b. The other arguments are those of gram.

    >>> trees = ["(NP (DT a) (NN dog))", "(VP (VB go) (RB home))", "(NP (DT a) (NN cat))"]
    >>> syntagma.similar_pairs(trees, count=1, lambda_=1)
       a  b  score
    0  0  2    0.5
    """
    kappa, how = Kernel(kernel, vectors, settings), work(n_jobs, progress)
    (made,) = kappa.trees(n_jobs, trees=trees)
    count, least = whole_number("count", count, 1), whole_number("min_nodes", min_nodes, 0)
    best = native.best_matches(kappa.bind(made), natives(made), None, count, least, how)
    return pd.DataFrame(dict(zip(("a", "b", "score"), best, strict=True)))


def _edits(costs: Mapping[tuple[str | None, str | None], float]) -> list[tuple[str, str, float]]:
    if not hasattr(costs, "items"):
        raise InputError('costs is not a dictionary; give one such as {("NN", "NNS"): 0.5}')
    edits = []
    for edit, cost in costs.items():
        is_pair = isinstance(edit, tuple) and len(edit) == 2
        if not is_pair or not all(isinstance(label, str | None) for label in edit):
            raise InputError(
                f"costs has the key {edit!r}; give (label, label), with None for no node"
            )
        edits.append((edit[0] or "", edit[1] or "", real_number(f"costs[{edit}]", cost, 0, np.inf)))
    return edits


@takes_settings(kernel=False)
def distance(
    trees: TreesLike,
    others: TreesLike | None = None,
    *,
    insert: float = 1,
    delete: float = 1,
    rename: float = 1,
    costs: Mapping[tuple[str | None, str | None], float] | None = None,
    n_jobs: int | None = 1,
    progress: Progress = False,
    **settings: Setting,
) -> NDArray[np.float64]:
    """The ordered edit distance from each of `trees` to each of `others`, by default `trees`.

    `costs` has exceptions to the three costs of a node: ("NN", "NNS") for renaming, either way
    unless both are listed, ("DT", None) for deleting and (None, "DT") for inserting.

    >>> syntagma.distance(["(NP (DT a) (NN dog))"], ["(NP (NN cat))"], costs={("dog", "cat"): 0.5})
    array([[2.5]])
    """
    lists = {"trees": listed(trees)}
    if others is not None and others is not trees:
        lists["others"] = listed(others, "others")
    maker = TreeMaker(given_settings(settings), *lists.values())
    rows, *columns = (natives(maker.make(items, name, n_jobs)) for name, items in lists.items())
    values = np.empty((len(rows), len(columns[0] if columns else rows)))
    native.fill_distances(
        rows,
        columns[0] if columns else None,
        real_number("insert", insert, 0, 1000),
        real_number("delete", delete, 0, 1000),
        real_number("rename", rename, 0, np.inf),
        _edits(costs or {}),
        values,
        work(n_jobs, progress),
    )
    return values
