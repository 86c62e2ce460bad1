"""The compiled module of src/python. It is private: the package's functions check its arguments."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Value: TypeAlias = bool | int | float | str
_Singles: TypeAlias = NDArray[np.float32]
_Doubles: TypeAlias = NDArray[np.float64]
_Bytes: TypeAlias = NDArray[np.uint8]
_Fragments: TypeAlias = list[tuple[str, float, int]]
_Landmarks: TypeAlias = tuple[list[Tree], _Singles]

class Work:
    def __init__(self, threads: int, progress: Callable[[int, int], object] | None, /) -> None: ...

class _Settings:
    def __init__(self, given: Mapping[str, _Value | None], /) -> None: ...
    def values(self) -> dict[str, _Value]: ...
    @staticmethod
    def describe() -> list[tuple[str, _Value, str]]: ...

class TreeSettings(_Settings): ...

class KernelSettings(_Settings):
    reads_vectors: bool

class Tree:
    size: int
    width: int
    def brackets(self, heads: bool, verbatim: bool, /) -> str: ...
    def equals(self, other: Tree, /) -> bool: ...
    def nodes(self) -> list[tuple[str, int, bool]]: ...
    def words(self) -> list[tuple[str, str]]: ...
    def vectors(self) -> tuple[_Singles, list[float]] | None: ...
    def with_vectors(self, words: _Singles, text: list[float], /) -> Tree: ...
    def pack(self) -> tuple[list[str], list[int], list[int]]: ...

def unpack_tree(strings: list[str], codes: list[int], positions: list[int], /) -> Tree: ...
def nested_content(tree: Any, /) -> bytes | None: ...
def make_trees(
    sources: list[Any], settings: TreeSettings, name: str, numbers: list[int], work: Work, /
) -> list[Tree]: ...
def read_trees(
    path: Path, settings: TreeSettings, view: str, documents: bool, encoding: str, /
) -> tuple[list[Tree], list[str]]: ...

class Space:
    width: int
    def __init__(self, labels: list[str], rows: _Singles, /) -> None: ...

def match_mapping(
    keys: Iterable[str], rows_of: Callable[[list[str]], _Singles], trees: list[Tree], /
) -> tuple[Space, list[str]]: ...
def match_file(path: Path, trees: list[Tree], /) -> tuple[Space, list[str]]: ...
def read_vectors(path: Path, /) -> tuple[list[str], _Singles]: ...

class Kernel:
    feature_count: int
    def fill_gram(
        self, trees: list[Tree], others: list[Tree] | None, result: _Doubles, work: Work, /
    ) -> None: ...
    def fill_features(self, trees: list[Tree], result: _Singles, work: Work, /) -> None: ...
    def pairs(self, trees: list[Tree], others: list[Tree], work: Work, /) -> _Doubles: ...

def kernel_names() -> list[str]: ...
def make_kernel(
    settings: KernelSettings, words: Space | None, landmarks: _Landmarks | None, /
) -> Kernel: ...
def fit_landmarks(
    settings: KernelSettings, words: Space | None, training: list[Tree], count: int, /
) -> _Landmarks | None: ...
def shared_fragments(
    a: Tree, b: Tree, settings: KernelSettings, words: Space | None, /
) -> _Fragments: ...
def heaviest_fragments(
    trees: list[Tree],
    weights: list[float],
    settings: KernelSettings,
    words: Space | None,
    count: int,
    text: Tree | None,
    /,
) -> _Fragments: ...
def wl_keys(trees: list[Tree], settings: KernelSettings, /) -> NDArray[np.uint64]: ...
def wl_rows(
    trees: list[Tree], settings: KernelSettings, keys: NDArray[np.uint64], /
) -> tuple[_Doubles, NDArray[np.uint32], NDArray[np.uint64]]: ...
def wl_text(tree: Tree, key: int, settings: KernelSettings, /) -> str: ...
def diversity(
    collections: list[list[Tree]],
    settings: KernelSettings,
    words: Space | None,
    match_lengths: bool,
    permutations: int,
    fragments: int,
    /,
) -> tuple[
    list[tuple[int, float, float, float, float]], tuple[float, float, _Fragments] | None
]: ...
def best_matches(
    kernel: Kernel,
    queries: list[Tree],
    trees: list[Tree] | None,
    count: int,
    min_nodes: int,
    work: Work,
    /,
) -> tuple[NDArray[np.int64], NDArray[np.int64], _Doubles]: ...
def fill_distances(
    trees: list[Tree],
    others: list[Tree] | None,
    insertion: float,
    deletion: float,
    renaming: float,
    edits: list[tuple[str, str, float]],
    result: _Doubles,
    work: Work,
    /,
) -> None: ...

class Model:
    classes: list[str]
    tree_settings: TreeSettings
    task: str
    view: str
    pairs: bool
    can_explain: bool
    reads_vectors: bool
    encoder: EncoderName | None
    def words_without_vector(self, text: Tree, /) -> list[str]: ...
    def predict(self, a: list[Tree], b: list[Tree], work: Work, /) -> tuple[_Doubles, _Doubles]: ...
    def explain(self, value: float, second: bool, text: Tree, count: int, /) -> _Fragments: ...

def open_model(path: Path, /) -> Model | None: ...

class EncoderName:
    model: str

class Encoder:
    def texts(self, words: list[list[str]], /) -> _Singles: ...
    def encoded(self, trees: list[Tree], work: Work, /) -> list[Tree]: ...

def installed_encoder(name: str, layer: int, device: str, /) -> Encoder: ...
def encoder_named(name: EncoderName, folder: str, device: str, /) -> Encoder: ...

class FitSettings:
    def __init__(
        self,
        adadelta: bool,
        rank: int,
        penalty: float,
        seed: int,
        batch: int,
        epochs: int,
        rho: float,
        epsilon: float,
        linear_terms: float,
        /,
    ) -> None: ...

def fit_verb(
    model: str,
    subjects: _Singles,
    objects: _Singles,
    targets: _Singles,
    weights: list[float],
    settings: FitSettings,
    /,
) -> dict[str, _Singles]: ...

class Verb:
    def __init__(self, arrays: dict[str, _Singles], /) -> None: ...
    def apply(
        self,
        model: str,
        vector: list[float],
        beta: float,
        subjects: _Singles,
        objects: _Singles,
        work: Work,
        /,
    ) -> _Singles: ...

class ComposeOverrides:
    model: str
    beta: float | None
    modifier_weight: float | None
    plausibility: float | None
    plausibility_odds: float | None

class PhraseModel:
    encoder: EncoderName | None
    join: str
    beta: float
    dimensions: int
    def verbs(self) -> list[str]: ...
    def parts(self, key: str, /) -> tuple[dict[str, _Singles], _Singles]: ...
    def use_encoder(self, encode: Callable[[list[str]], _Singles], /) -> None: ...
    def compose(
        self, phrases: list[Any], backoff: int | None, work: Work, /
    ) -> tuple[_Singles, _Bytes, _Bytes, _Doubles, list[tuple[int, str]]]: ...
    def similarities(self, a: list[Any], b: list[Any], backoff: int, work: Work, /) -> _Doubles: ...
    def neighbours(
        self, phrase: Any, count: int, tags: str, candidates: int, /
    ) -> list[tuple[str, float]]: ...

def open_verbs(path: Path, run: list[Path], overrides: ComposeOverrides, /) -> PhraseModel: ...
def is_verb_file(path: Path, /) -> bool: ...
