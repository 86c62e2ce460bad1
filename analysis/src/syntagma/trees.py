"""Trees in memory, from other libraries' objects and from files."""

import ast
import glob
import unicodedata
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from syntagma.compiled import native, work
from syntagma.errors import InputError
from syntagma.keywords import Setting, Settings, takes_settings
from syntagma.tree_drawing import draw
from syntagma.tree_sources import is_one_tree, source_of, tokens_of

#: A Tree, brackets, nested tuples, an ast node, or a parse by NLTK, spaCy or Stanza.
TreeLike = Any
#: Any iterable of those, a table of one column, or one tree.
TreesLike = Any
File = str | PathLike[str]

_MOST_DRAWN = 2000


class Tree:
    """One text as kernels see it: a tree, or a forest with a root for each sentence.

    It is made by as_tree, as_trees or read_trees, and never changes.

    >>> tree = syntagma.as_tree(("NP", ("DT", "the"), ("NN", "dog")))
    >>> print(tree)
    (NP (DT the) (NN dog))
    >>> tree.words, tree.keys, tree.size
    (['the', 'dog'], ['the::x', 'dog::n'], 5)
    """

    __slots__ = ("_native", "settings", "target")

    def __init__(self, tree: "native.Tree", settings: Settings, target: str | None = None) -> None:
        self._native = tree
        #: Those that it was made with.
        self.settings = settings
        #: Its label in a file of SVM-light-TK or KeLP; else None.
        self.target = target

    @property
    def size(self) -> int:
        """The number of nodes, words included."""
        return self._native.size

    @property
    def words(self) -> list[str]:
        """In the order of the text."""
        return [form for form, _ in self._native.words()]

    @property
    def keys(self) -> list[str]:
        """Each word's lemma and class, which name its vector."""
        return [key for _, key in self._native.words()]

    @property
    def vectors(self) -> NDArray[np.float32] | None:
        """A unit row for each word, if it was given any."""
        own = self._native.vectors()
        return None if own is None else own[0]

    def brackets(self, heads: bool = False) -> str:
        """With `heads`, a label carries its head word, as in (NP[dog::n] ...)."""
        return self._native.brackets(heads, self.settings["node_labels"] == "verbatim")

    def __str__(self) -> str:
        return self.brackets()

    def __repr__(self) -> str:
        return self.brackets()

    def _repr_svg_(self) -> str | None:
        return draw(self._native.nodes()) if 0 < self.size <= _MOST_DRAWN else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self._native.equals(other._native)

    def __hash__(self) -> int:
        return hash(self._native.brackets(False, False))

    def __deepcopy__(self, memo: object) -> "Tree":
        return self

    def __getstate__(self) -> tuple[Any, ...]:
        return self._native.pack(), self._native.vectors(), self.settings, self.target

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        packed, vectors, self.settings, self.target = state
        self._native = native.unpack_tree(*packed)
        if vectors is not None:
            self._native = self._native.with_vectors(*vectors)


def natives(trees: Iterable[Tree]) -> list["native.Tree"]:
    return [tree._native for tree in trees]


def listed(trees: TreesLike, name: str = "trees") -> list[TreeLike]:
    if is_one_tree(trees):
        return [trees]
    if getattr(trees, "ndim", 1) == 2:
        if trees.shape[1] != 1:
            raise InputError(f"{name} has {trees.shape[1]} columns; give the column of trees alone")
        return list(np.asarray(trees)[:, 0])
    return list(trees)


class TreeMaker:
    """Makes trees with the settings `asked`, and for the rest with those of a Tree among `like`."""

    def __init__(self, asked: Settings, *like: Sequence[TreeLike]) -> None:
        self._asked = asked
        ready = (item.settings for items in like for item in items if isinstance(item, Tree))
        self._native = native.TreeSettings({**next(ready, {}), **asked})
        self.settings = self._native.values()

    def _check(self, tree: Tree) -> None:
        for name in self._asked:
            if tree.settings[name] != self.settings[name]:
                raise InputError(
                    f"it was made with {name}={tree.settings[name]!r}, and "
                    f"{self.settings[name]!r} is asked for; make or read it with that setting"
                )

    def make(self, items: Sequence[TreeLike], name: str, n_jobs: int | None = 1) -> list[Tree]:
        """`name` is the list's, for messages."""
        trees = list(items)
        texts: dict[int, Any] = {}
        programs: dict[int, Any] = {}
        for number, item in enumerate(items):
            try:
                if not isinstance(item, Tree):
                    (programs if isinstance(item, ast.AST) else texts)[number] = source_of(item)
                elif self._asked:
                    self._check(item)
            except ValueError as error:
                raise InputError(f"{name}[{number}]: {error}") from None
        groups = [(texts, self._native, self.settings)] if texts else []
        if programs:
            verbatim = {**self.settings, "node_labels": "verbatim"}
            groups.append((programs, native.TreeSettings(verbatim), verbatim))
        for sources, settings, values in groups:
            made = native.make_trees([*sources.values()], settings, name, [*sources], work(n_jobs))
            for number, tree in zip(sources, made, strict=True):
                trees[number] = Tree(tree, values)
        return trees

    def read(self, path: Path, view: str, documents: bool, encoding: str) -> list[Tree]:
        trees, targets = native.read_trees(path, self._native, view, documents, encoding)
        return [Tree(t, self.settings, y or None) for t, y in zip(trees, targets, strict=True)]


def _rows_of_words(words: list[str], tokens: list[str]) -> list[int]:
    """The place of each word among a parser's tokens."""
    places = enumerate(unicodedata.normalize("NFC", token) for token in tokens)
    found = (next((place for place, token in places if token == word), None) for word in words)
    return [place for place in found if place is not None]


def _with_vectors(tree: Tree, item: TreeLike, array: ArrayLike) -> Tree:
    rows, words = np.ascontiguousarray(array, dtype=np.float32), tree.words
    if rows.ndim != 2 or rows.shape[1] == 0:
        raise InputError(f"its vectors have the shape {rows.shape}; give a row for each word")
    if len(rows) != len(words) and len(rows) == len(tokens := tokens_of(item)):
        rows = rows[_rows_of_words(words, tokens)]
    if len(rows) != len(words):
        raise InputError(f"it has {len(words)} words and {len(rows)} vectors; see its .words")
    return Tree(tree._native.with_vectors(rows, []), tree.settings, tree.target)


def give_vectors(
    trees: Sequence[Tree], items: Sequence[TreeLike], arrays: Sequence[ArrayLike], name: str
) -> list[Tree]:
    """The `trees` that were made from `items`, each with its array."""
    if len(arrays) != len(trees):
        raise InputError(f"vectors has {len(arrays)} arrays for {len(trees)} trees; give one each")
    given = []
    for number, parts in enumerate(zip(trees, items, arrays, strict=True)):
        try:
            given.append(_with_vectors(*parts))
        except (TypeError, ValueError) as error:
            raise InputError(f"{name}[{number}]: {error}") from None
    return given


def given_settings(settings: Settings) -> Settings:
    return {name: value for name, value in settings.items() if value is not None}


@takes_settings(kernel=False)
def as_trees(
    trees: TreesLike, *, vectors: Iterable[ArrayLike] | None = None, **settings: Setting
) -> list[Tree]:
    """Converts trees once, for many calls.

    `vectors` has an array for each tree, with a row for each word in the order of the text. The
    trees keep these, and kernels read them in place of any other vectors.

    >>> syntagma.as_trees(["(S (NP-SBJ (PRP It)) (VP (VBZ works)))", ("SYM", ":-)")])
    [(S (NP (PRP It)) (VP (VBZ works))), (SYM :--RRB-)]
    """
    items = listed(trees)
    made = TreeMaker(given_settings(settings)).make(items, "trees")
    return made if vectors is None else give_vectors(made, items, list(vectors), "trees")


@takes_settings(kernel=False)
def as_tree(tree: TreeLike, *, vectors: ArrayLike | None = None, **settings: Setting) -> Tree:
    """As as_trees, for one tree.

    >>> import ast
    >>> syntagma.as_tree(ast.parse("x + 1", mode="eval").body)
    (BinOp (Name x) (Add) (Constant 1))
    """
    return as_trees([tree], vectors=None if vectors is None else [vectors], **settings)[0]


def files_of(path: File) -> list[Path]:
    """The file, or those that match it as a glob."""
    if (file := Path(path).expanduser()).exists():
        return [file]
    matches = glob.glob(str(file), recursive=True)  # noqa: PTH207 (it may be absolute)
    if not matches:
        raise InputError(f"{path}: there is no such file; check its name")
    return [Path(match) for match in sorted(matches)]


@takes_settings(kernel=False)
def read_trees(
    path: File | Iterable[File],
    *,
    view: str | int = "",
    documents: bool = False,
    encoding: str = "",
    **settings: Setting,
) -> list[Tree]:
    """The trees of a file, a glob or several of those, in any format that the program reads.

    `view` chooses among the trees of a KeLP or SVM-light-TK example, by name or by number from 1.
    With `documents`, each "# newdoc" of a CoNLL-U file is one forest.

    >>> from pathlib import Path
    >>> _ = Path("two.mrg").write_text("(NP (DT a) (NN dog))  (NP (DT a) (NN cat))")
    >>> [tree.words for tree in syntagma.read_trees("two.mrg")]
    [['a', 'dog'], ['a', 'cat']]
    """
    maker = TreeMaker(given_settings(settings))
    paths = [path] if isinstance(path, str | PathLike) else path
    files = [file for each in paths for file in files_of(each)]
    return [t for file in files for t in maker.read(file, str(view), bool(documents), encoding)]
