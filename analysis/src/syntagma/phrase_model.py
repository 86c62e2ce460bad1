"""A whole verb model, which composes phrases of words."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.compiled import Progress, native, real_number, whole_number, work
from syntagma.composition import MODELS, Parts
from syntagma.errors import InputError, warn
from syntagma.tree_sources import conllu_of, is_one_tree
from syntagma.trees import File
from syntagma.vectors import word_key
from syntagma.verb_arrays import VerbArrays, parse_join

#: Typed text, (subject, verb, object) with None for an absent noun, or a dependency parse.
PhraseLike = Any
#: Any iterable of those, a table of one or three columns, or one text or parse.
PhrasesLike = Any
#: An encoder's name or folder, or a function that returns a unit vector for each of some texts.
TextEncoder = File | Callable[[list[str]], Any]

_BULK_BACKOFF = 3  # kBulkBackoff


class Composed(NamedTuple):
    """The arrays that `syntagma compose` writes, with a row for each phrase."""

    vectors: NDArray[np.float32]
    #: 0 not at all; 1 whole; 2 by the nearest verbs; 3 by addition; 4 without some words.
    covered: NDArray[np.uint8]
    #: Whether it lies in the words' space, whose columns come last.
    wordwise: NDArray[np.bool_]
    plausibility: NDArray[np.float64]
    #: Each word without a vector and each verb without triples, after its phrase's number.
    missing: list[tuple[int, str]]


def _source_of(item: PhraseLike) -> Any:
    if isinstance(item, str):
        return item.encode() if item.count("\t") >= 7 else item
    if (parse := conllu_of(item)) is not None:
        return parse
    if isinstance(item, tuple | list | np.ndarray) and len(item) == 3:
        # pandas has NaN for an empty cell.
        cells = ["" if c is None or (isinstance(c, float) and np.isnan(c)) else c for c in item]
        if all(isinstance(cell, str) for cell in cells):
            return tuple(cells)
    raise InputError(
        f"{item!r:.60} is not a phrase; give text, (subject, verb, object), or a dependency parse "
        "by spaCy or Stanza or in CoNLL-U"
    )


def _sources_of(phrases: PhrasesLike, name: str) -> list[Any]:
    items: Iterable[Any] = [phrases] if is_one_tree(phrases) else phrases
    if isinstance(phrases, tuple) and len(phrases) == 3 and all(map(_is_word, phrases)):
        raise InputError(
            f"{name} may be one triple or three words; put the triple in a list, or list the words"
        )
    if getattr(phrases, "ndim", 1) == 2:
        table = np.asarray(phrases, dtype=object)
        items = table[:, 0] if table.shape[1] == 1 else table.tolist()
    sources: list[Any] = []
    try:
        for item in items:
            sources.append(_source_of(item))
    except ValueError as error:
        raise InputError(f"{name}[{len(sources)}]: {error}") from None
    return sources


def _is_word(item: object) -> bool:
    return item is None or (isinstance(item, str) and len(item.split()) <= 1)


def _text_vectors(
    name: "native.EncoderName | None", encoder: TextEncoder, device: str
) -> Callable[[list[str]], NDArray[np.float32]]:
    @cache
    def installed(folder: str) -> "native.Encoder":
        if name is None:
            return native.installed_encoder(folder, -1, device)
        if not (folder or name.model):
            raise InputError(
                "the model was trained with an encoder of your own; give load_verbs an `encoder` "
                "that returns a unit vector for each of a list of texts"
            )
        return native.encoder_named(name, folder, device)

    def encode(texts: list[str]) -> NDArray[np.float32]:
        if not callable(encoder):
            return installed(os.fspath(encoder)).texts([text.split() for text in texts])
        rows = np.ascontiguousarray(encoder(texts), dtype=np.float32)
        if rows.ndim != 2 or len(rows) != len(texts) or not np.isfinite(rows).all():
            raise InputError(
                f"the encoder gave the shape {rows.shape} for {len(texts)} texts; "
                "return a row of finite numbers for each"
            )
        return rows

    return encode


class PhraseModel:
    """Composes as `syntagma compose` does. Made by load_verbs, and by Verbs.phrase_model."""

    def __init__(
        self,
        path: Path,
        run: Sequence[Path] = (),
        overrides: dict[str, Any] | None = None,
        encoder: TextEncoder = "",
        device: str = "cpu",
    ) -> None:
        self._arguments = path, run, overrides, encoder, device
        changes = native.ComposeOverrides()
        for name, value in (overrides or {}).items():
            setattr(changes, name, value)
        self._native = native.open_verbs(path, list(run), changes)
        if self._native.encoder is not None or encoder:
            self._native.use_encoder(_text_vectors(self._native.encoder, encoder, device))
        self.path = path
        #: A model's name, or a weighted join of several.
        self.model: str = self._native.join
        #: The keys of the trained verbs.
        self.verbs: list[str] = self._native.verbs()

    def __repr__(self) -> str:
        return f"<PhraseModel {self.model}, {len(self.verbs)} trained verbs, from {self.path.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return PhraseModel, self._arguments

    def compose_rows(
        self,
        phrases: PhrasesLike,
        *,
        backoff: int = _BULK_BACKOFF,
        n_jobs: int | None = 1,
        progress: Progress = False,
    ) -> Composed:
        """As compose, with how each phrase was composed, and without warnings."""
        vectors, covered, wordwise, plausibility, missing = self._native.compose(
            _sources_of(phrases, "phrases"),
            whole_number("backoff", backoff, 0, 100),
            work(n_jobs, progress),
        )
        return Composed(vectors, covered, wordwise.view(np.bool_), plausibility, missing)

    def compose(
        self,
        phrases: PhrasesLike,
        *,
        backoff: int = _BULK_BACKOFF,
        n_jobs: int | None = 1,
        progress: Progress = False,
    ) -> NDArray[np.float32]:
        """A vector for each phrase; zeros, with a warning, for one that cannot be composed.

        `backoff` nearest verbs stand in for an untrained one. If the model puts clauses in another
        space than words, and the call has both, each kind has its own columns.
        """
        rows = self.compose_rows(phrases, backoff=backoff, n_jobs=n_jobs, progress=progress)
        if len(failed := np.flatnonzero(rows.covered == 0)):
            lacks = [f", which lacks {key}" for number, key in rows.missing if number == failed[0]]
            warn(
                f"phrases that cannot be composed are zero: {len(failed)}, "
                f"such as phrases[{failed[0]}]{''.join(lacks[:1])}"
            )
        return rows.vectors

    def similarities(
        self,
        phrases: PhrasesLike,
        others: PhrasesLike,
        *,
        backoff: int = _BULK_BACKOFF,
        n_jobs: int | None = 1,
        progress: Progress = False,
    ) -> NDArray[np.float64]:
        """Of phrases[i] and others[i]: the cosine, times any plausibility of both.

        It is NaN if either cannot be composed, or if they lie in different spaces.
        """
        a, b = _sources_of(phrases, "phrases"), _sources_of(others, "others")
        if len(a) != len(b):
            raise InputError(f"there are {len(a)} phrases and {len(b)} others; give as many")
        backoff = whole_number("backoff", backoff, 0, 100)
        return self._native.similarities(a, b, backoff, work(n_jobs, progress))

    def neighbours(
        self, phrase: PhraseLike, count: int = 10, *, tags: str = "", candidates: int = 1000
    ) -> list[tuple[str, float]]:
        """As `syntagma neighbours`: the nearest triples to a clause, or words, and cosines."""
        if set(tags) - set("nvjrx"):
            raise InputError(f"tags cannot be {tags!r}; give letters of nvjrx, as in 'nv'")
        count, candidates = (
            whole_number("count", count, 1),
            whole_number("candidates", candidates, 0),
        )
        return self._native.neighbours(_source_of(phrase), count, tags, candidates)

    def verb(self, lemma: str) -> VerbArrays:
        """One verb, for composing vectors of your own. Raises KeyError if the model lacks it."""
        key = word_key(lemma, "v")
        arrays, vector = self._native.parts(key)
        models = [MODELS[name] for name, _ in parse_join(self.model)]
        if any((m.trained and not arrays) or (m.needs_vector and not vector.any()) for m in models):
            raise KeyError(key)
        vector = vector if len(vector) else np.zeros(self._native.dimensions, dtype=np.float32)
        return VerbArrays(key, Parts(vector, arrays, self._native.beta), self.model)

    def exactly(self, keys: list[str]) -> tuple[NDArray[np.float32], float]:
        """The vector and plausibility of a phrase of keys, as in a benchmark. Raises KeyError."""
        vectors, covered, _, plausibility, missing = self._native.compose([keys], None, work())
        if not covered[0]:
            raise KeyError(missing[0][1])
        return vectors[0], float(plausibility[0])


def load_verbs(
    path: File,
    *,
    model: str = "",
    beta: float | None = None,
    modifier_weight: float | None = None,
    plausibility: float | None = None,
    plausibility_odds: float | None = None,
    encoder: TextEncoder = "",
    device: str = "cpu",
) -> PhraseModel:
    """The verb model that `syntagma export OUT --stage verbs -o FILE` wrote.

    `model` and the numbers replace the job's keys of [verbs]. If it had an encoder, that runs on
    `device`; `encoder` says where it is now, or stands in for it.

    >>> verbs = syntagma.load_verbs("verbs.h5")
    >>> verbs.compose(["the owner runs the agency", ("owner", "manage", "business")]).shape
    (2, 8)
    """
    file = Path(path).expanduser().absolute()
    if file.is_dir() or file.name == "results.h5":
        raise InputError(
            f"{path}: this is a job's output; use syntagma.open(path).run().verbs().phrase_model, "
            "or export its model with `syntagma export OUT --stage verbs -o FILE`"
        )
    numbers = {
        "beta": (beta, 0, 1000),
        "modifier_weight": (modifier_weight, 0, 100),
        "plausibility": (plausibility, 0, 100),
        "plausibility_odds": (plausibility_odds, 0.001, 1e6),
    }
    overrides = {n: real_number(n, *given) for n, given in numbers.items() if given[0] is not None}
    return PhraseModel(file, (), {"model": str(model), **overrides}, encoder, device)
