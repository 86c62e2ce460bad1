"""A run's verbs, each read when it is first asked for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd
from scipy.special import expit

from syntagma import hdf5
from syntagma.arrays import Floats, unit
from syntagma.artifact import Artifact
from syntagma.compiled import IS_COMPILED
from syntagma.composition import MODELS, USE_THE_WHOLE_MODEL, Model, Parts
from syntagma.errors import InputError
from syntagma.phrase_model import PhraseModel
from syntagma.vectors import Vectors, word_key
from syntagma.verb_arrays import VerbArrays, parse_join

#: A noun after any adjectives ("dog", "big dog"), its vector, or None if the phrase lacks it.
Argument = str | Floats | None
#: "dog chase cat", or a subject, a verb and an object.
Phrase = str | tuple[Argument, str, Argument]

_MOST_KEPT_BYTES = 1 << 29


def _is_absent(argument: Argument) -> bool:
    return argument is None or (isinstance(argument, str) and not argument.strip())


def _noun_keys(text: str) -> list[str]:
    words = text.split()
    return [word_key(word, "j") for word in words[:-1]] + [word_key(w, "n") for w in words[-1:]]


class Verbs(Mapping[str, "Verb"]):
    """A mapping from "write" or "write::v" to a Verb. Made by Run.verbs."""

    def __init__(
        self,
        scores: Artifact,
        words: Vectors,
        trained: Callable[[], Artifact],
        run: Sequence[Path] = (),
    ) -> None:
        self.words = words
        #: The folders of the run's artifacts.
        self.run = run
        self._kept: dict[str, Verb] = {}
        self._kept_bytes = 0
        with scores.result() as file:
            #: A model's name, or a weighted join of several.
            self.model: str = file.attrs["model"]
            self.beta = float(file.attrs["beta"])
            self.modifier_weight = float(file.attrs["modifier_weight"])
            #: The key verbs.plausibility.
            self.sharpness = float(file.attrs.get("plausibility", 0))
            #: The key verbs.plausibility_odds.
            self.odds = float(file.attrs.get("plausibility_odds", 1))
            #: Which of "adjectives" and "intransitives" the run has matrices for.
            self.matrices = str(file.attrs.get("matrices", "")).split()
        self.shares = [(MODELS[name], weight) for name, weight in parse_join(self.model)]
        is_trained = self.sharpness > 0 or any(model.trained for model, _ in self.shares)
        self._trained = trained() if is_trained else None
        #: A sample of all verbs' triples, if plausibility needs one.
        self.background: Parts | None = None
        self._index = pd.DataFrame(index=[key for key in words if key.endswith("::v")])
        if self._trained is not None:
            with self._trained.result() as file:
                self._index = hdf5.read_table(file["index"]).set_index("verb")
                if self.sharpness > 0:
                    arrays = self._arrays_in(file["background"])
                    self.background = Parts(np.zeros(words.shape[1]), arrays, self.beta)

    def __repr__(self) -> str:
        return f"<Verbs: {len(self)} by {self.model}>"

    def __len__(self) -> int:
        return len(self._index)

    def __iter__(self) -> Iterator[str]:
        return iter(self._index.index)

    def __getitem__(self, verb: str) -> "Verb":
        key = word_key(verb, "v")
        if key not in self._kept:
            read = self._read_verb(key)
            size = sum(array.nbytes for array in read.arrays.values())
            if self._kept_bytes + size > _MOST_KEPT_BYTES:
                self._kept, self._kept_bytes = {}, 0
            self._kept[key] = read
            self._kept_bytes += size
        return self._kept[key]

    @cached_property
    def phrase_model(self) -> PhraseModel:
        """The run's whole model, which composes in bulk. It needs the compiled module."""
        return PhraseModel(self.words.artifact.folder.parents[1], self.run)

    def _read_verb(self, key: str) -> "Verb":
        if key in self.words or any(model.needs_vector for model, _ in self.shares):
            vector = self.words[key].astype(float)
        else:
            vector = np.zeros(self.words.shape[1])
        return Verb(key, Parts(vector, self._read_arrays(key), self.beta), self)

    def _read_arrays(self, key: str) -> dict[str, Floats]:
        if self._trained is None:
            return {}
        part, number = self._index["part"][key], self._index["number"][key]
        with self._trained.part(part) as file:
            return self._arrays_in(file[f"verbs/{number}"])

    def _arrays_in(self, group: h5py.Group) -> dict[str, Floats]:
        arrays = {name: array[()] for name, array in group.items()}
        if "subjects" in arrays:
            arrays["S"] = self.words.rows(arrays.pop("subjects"))
            arrays["O"] = self.words.rows(arrays.pop("objects"))
        return {name: array.astype(float) for name, array in arrays.items()}

    def similarity(self, a: Phrase, b: Phrase) -> float:
        """The run's prediction for a pair: the cosine, times both phrases' plausibility."""
        composed = []
        for phrase in (a, b):
            if len(parts := phrase.split() if isinstance(phrase, str) else phrase) != 3:
                raise InputError(f"'{phrase}' is not three words; give (subject, verb, object)")
            verb = self[str(parts[1])]
            composed.append((verb(parts[0], parts[2]), verb.plausibility(parts[0], parts[2])))
        (x, plausible_x), (y, plausible_y) = composed
        identical = plausible_x == plausible_y and np.array_equal(x, y)
        return float(unit(x) @ unit(y)) * (1 if identical else plausible_x * plausible_y)


class Verb(VerbArrays):
    """One verb of a run. Call it with a subject and an object for the phrase's vector."""

    def __init__(self, key: str, parts: Parts, verbs: Verbs) -> None:
        super().__init__(key, parts, verbs.model)
        self._verbs = verbs

    def __call__(self, subject: Argument, object: Argument, **options: Any) -> Floats:  # type: ignore[override]
        """Rows of vectors give a row for each. Raises KeyError for a word without a vector."""
        if (keys := self._keys(subject, object)) is not None:
            return self._verbs.phrase_model.exactly(keys)[0].astype(float)
        phrases = self._compose(
            lambda model: (self._noun(subject, 0, model), self._noun(object, 1, model)), **options
        )
        return phrases.astype(float, copy=False)

    def _keys(self, subject: Argument, object: Argument) -> list[str] | None:
        """Those of a phrase that the compiled model composes: one of words, and not a lone verb."""
        if not (IS_COMPILED and self._verbs.run) or (_is_absent(subject) and _is_absent(object)):
            return None
        if isinstance(subject, str | None) and isinstance(object, str | None):
            return [*_noun_keys(subject or ""), self.key, *_noun_keys(object or "")]
        return None

    def plausibility(self, subject: Argument, object: Argument) -> float:
        """How well the verb suits these nouns, from 0 to 1; always 1 without verbs.plausibility."""
        if (background := self._verbs.background) is None:
            return 1.0
        if (keys := self._keys(subject, object)) is not None:
            return self._verbs.phrase_model.exactly(keys)[1]
        s, o = (
            self._noun(noun, side, MODELS["add" if _is_absent(noun) else "exemplar"])
            for side, noun in enumerate((subject, object))
        )
        log_odds = self._parts.log_density(s, o) - background.log_density(s, o)
        return float(expit(self._verbs.sharpness * log_odds + np.log(self._verbs.odds)))

    def _noun(self, argument: Argument, side: int, model: Model) -> Floats:
        if _is_absent(argument):
            if side == 1 and "intransitives" in self._verbs.matrices:
                raise InputError(f"intransitive verbs are matrices; {USE_THE_WHOLE_MODEL}")
            if model.trained:
                return np.asarray(self.arrays["typical"][side])
            return np.full_like(self._parts.vector, 1 if model.multiplies else 0)
        if not isinstance(argument, str):
            return np.asarray(argument, dtype=float)
        keys = _noun_keys(argument)
        if len(keys) > 1 and "adjectives" in self._verbs.matrices:
            raise InputError(f"adjectives are matrices; {USE_THE_WHOLE_MODEL}")
        rows = np.array([self._verbs.words[key] for key in keys], dtype=float)
        if model.multiplies:
            return np.asarray(rows.prod(axis=0))
        total: Floats = rows[-1] + self._verbs.modifier_weight * rows[:-1].sum(axis=0)
        # A trained verb has seen bare nouns only, and expects their length.
        return unit(total) * float(np.linalg.norm(rows[-1])) if model.trained else total
