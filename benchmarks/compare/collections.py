"""The kernel wl beside GraKeL, and edit distance beside edist and apted, from trees in memory."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from apted import APTED, Config
from edist.ted import standard_ted
from grakel import Graph
from grakel.kernels import WeisfeilerLehman

from compare.measure import Row, Setup, micro_benchmarks, named, require, run, timed
from compare.tree_inputs import sample

# Labels and each node's children, in pre-order.
Tree = tuple[list[str], list[list[int]]]


def sentences(setup: Setup, count: int) -> list[str]:
    text = run(["zstd", "-dc", *setup.shards(1)]).decode()
    return sample([block for block in text.split("\n\n") if block.strip()], count)


def tree_of(sentence: str) -> Tree:
    words = [line.split("\t") for line in sentence.split("\n") if line[:1].isdigit()]
    labels: list[str] = []
    children: list[list[int]] = []

    def add(label: str, number: str) -> int:
        node = len(labels)
        labels.append(label)
        children.append([])
        children[node] = [add(word[3], word[0]) for word in words if word[6] == number]
        return node

    add("ROOT", "0")
    return labels, children


def new_folder(setup: Setup, name: str, parses: list[str]) -> Path:
    (setup.scratch / name / "trees").mkdir(parents=True)
    (setup.scratch / name / "trees/all.conllu").write_text("\n\n".join(parses) + "\n\n")
    return setup.scratch / name


def bench(setup: Setup, folder: Path, name: str) -> float:
    results = micro_benchmarks(
        setup, "bench_collections_compare", f"^{name}/", SYNTAGMA_BENCH=str(folder)
    )
    return float(next(iter(results.values()))["seconds"])


def graph_of(tree: Tree) -> Graph:
    labels, children = tree
    edges = [(node, child) for node, own in enumerate(children) for child in own]
    return Graph(edges + [edge[::-1] for edge in edges], node_labels=dict(enumerate(labels)))


def wl_row(setup: Setup) -> Row:
    parses = sentences(setup, 3000)
    folder = new_folder(setup, "wl", parses)
    theirs, ours = [], []
    for _ in range(setup.repeats):
        graphs = [graph_of(tree_of(parse)) for parse in parses]
        seconds, gram = timed(WeisfeilerLehman(n_iter=2, normalize=True).fit_transform, graphs)
        theirs.append(seconds)
        ours.append(bench(setup, folder, "wl"))
    difference = np.abs(gram.ravel() - np.fromfile(folder / "wl")).max()
    require(difference < 1e-12, f"a value of wl is {difference} from GraKeL's")
    check = f"all values equal to {difference:.0e}"
    return Row("`wl` Gram, 3,000 Wikipedia sentences", named("GraKeL"), theirs, ours, check)


class Nodes(Config):  # type: ignore[misc]
    """Shows apted a node as a tree and a place in it."""

    def rename(self, a: Any, b: Any) -> int:
        return int(a[0][0][a[1]] != b[0][0][b[1]])

    def children(self, node: Any) -> list[Any]:
        return [(node[0], child) for child in node[0][1][node[1]]]


def edit_rows(setup: Setup) -> Iterator[Row]:
    side = 200
    parses = sentences(setup, 2 * side)
    folder = new_folder(setup, "edits", parses)
    trees = [tree_of(parse) for parse in parses]
    pairs = [(a, b) for a in trees[:side] for b in trees[side:]]
    work = f"edit distance of a pair, {np.mean([len(tree[0]) for tree in trees]):.0f} nodes a tree"
    peers = {
        "edist": (1, lambda some: [standard_ted(*a, *b) for a, b in some]),
        "apted": (
            side + 1,
            lambda some: [APTED((a, 0), (b, 0), Nodes()).compute_edit_distance() for a, b in some],
        ),
    }
    for peer, (step, distances) in peers.items():
        theirs, ours = [], []
        for _ in range(setup.repeats):
            seconds, values = timed(distances, pairs[::step])
            theirs.append(seconds / len(values))
            ours.append(bench(setup, folder, "edits") / len(pairs))
        same = np.array_equal(values, np.fromfile(folder / "edits")[::step])
        require(same, f"an edit distance is not that of {peer}")
        yield Row(work, named(peer), theirs, ours, f"the same {len(values):,} values")


def rows(setup: Setup) -> Iterator[Row]:
    yield wl_row(setup)
    yield from edit_rows(setup)
