"""NLTK's trees are converted once, though a search gives them again for each fold and setting."""

import weakref
from collections.abc import Sequence
from functools import partial

from syntagma.compiled import native
from syntagma.trees import Tree, TreeLike, TreeMaker

#: By the id of a source, while that lives: its content when it was converted, and its Tree.
_KEPT: dict[int, tuple[bytes, Tree, "weakref.ref[TreeLike]"]] = {}


class KeepingTreeMaker(TreeMaker):
    """Reads each source again and compares all of it, since it may have been changed in place."""

    def make(self, items: Sequence[TreeLike], name: str, n_jobs: int | None = 1) -> list[Tree]:
        ready = list(items)
        new: dict[int, bytes] = {}
        for number, item in enumerate(items):
            # NLTK's trees are lists, but unlike plain ones they can have weak references.
            if not (isinstance(item, list) and type(item).__weakrefoffset__):
                continue
            content, kept = native.nested_content(item), _KEPT.get(id(item))
            if kept and kept[0] == content and kept[1].settings == self.settings:
                ready[number] = kept[1]
            elif content is not None:
                new[number] = content
        trees = super().make(ready, name, n_jobs)
        for number, content in new.items():
            key = id(items[number])
            _KEPT[key] = content, trees[number], weakref.ref(items[number], partial(_KEPT.pop, key))
        return trees
