"""Runs a pretrained encoder for syntagma. docs/encoder.md describes its input and output."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from encoder_files import MissingModel, ModelFolder, find_model
from encoder_runtimes import Floats, Integers, Runtime, open_runtime
from tokenizers import Tokenizer

#: It is in stages' keys: raise it when the same model gives other vectors.
VERSION = 1
#: Enough for the full rate of a matrix product, and few enough for the cache.
BATCH_PIECES = 512


@dataclass
class Window:
    """Pieces that are encoded together. Those from `begin` to `end` get their vectors here."""

    text: int
    pieces: list[int]
    begin: int
    end: int
    #: The row of the word of each of those pieces.
    rows: Integers


def spans(count: int, size: int) -> Iterator[tuple[int, int, int]]:
    """Windows of `size` of `count` pieces: where each starts, and the pieces that it serves.

    A piece has an eighth of a window or more on each side, unless the text ends there.
    """
    margin, done = size // 8, 0
    while done < count:
        start = max(0, min(done - margin, count - size))
        end = count if start + size >= count else start + size - margin
        yield start, done, end
        done = end


class Encoder:
    def __init__(self, model: ModelFolder, runtime: Runtime) -> None:
        self._model, self._runtime = model, runtime
        self._tokenizer = Tokenizer.from_file(str(model.path / "tokenizer.json"))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a text is text
        probe = self._tokenizer.encode("a")
        own = [i for i, special in enumerate(probe.special_tokens_mask) if not special]
        self._before, self._after = probe.ids[: own[0]], probe.ids[own[-1] + 1 :]

    def _windows(self, number: int, text: str, first_row: int) -> Iterator[Window]:
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        ids = encoding.ids
        # A piece belongs to the word of its last character; a space goes with the next word.
        spaces = [i for i, character in enumerate(text) if character == " "]
        lasts = [max(start, end - 1) for start, end in encoding.offsets]
        rows = first_row + np.searchsorted(spaces, lasts, side="right")
        size = self._model.most_pieces - len(self._before) - len(self._after)
        for start, begin, end in spans(len(ids), size):
            pieces = self._before + ids[start : start + size] + self._after
            shift = len(self._before) - start
            yield Window(number, pieces, begin + shift, end + shift, rows[begin:end])

    def encode(self, texts: list[str]) -> tuple[Floats, Floats]:
        """Sums of pieces' vectors: a row for each word, and a row for each text."""
        starts = np.cumsum([0] + [text.count(" ") + 1 if text else 0 for text in texts])
        words = np.zeros((starts[-1], self._model.dimensions), np.float32)
        wholes = np.zeros((len(texts), self._model.dimensions), np.float32)

        firsts: dict[str, int] = {}
        by_length: dict[int, list[Window]] = {}  # so that no batch needs padding
        for number, text in enumerate(texts):
            if firsts.setdefault(text, number) == number:
                for window in self._windows(number, text, starts[number]):
                    by_length.setdefault(len(window.pieces), []).append(window)

        for length, windows in sorted(by_length.items()):
            step = max(1, self._runtime.batches * BATCH_PIECES // length)
            for at in range(0, len(windows), step):
                batch = windows[at : at + step]
                states = self._runtime(np.array([window.pieces for window in batch], np.int64))
                for window, state in zip(batch, states, strict=True):
                    self._add(window, state, words, wholes[window.text])

        for number, text in enumerate(texts):
            if (first := firsts[text]) != number:
                words[starts[number] : starts[number + 1]] = words[
                    starts[first] : starts[first + 1]
                ]
                wholes[number] = wholes[first]
        return words, wholes

    def _add(self, window: Window, state: Floats, words: Floats, whole: Floats) -> None:
        served = state[window.begin : window.end]
        first = window.rows[0]
        membership = np.arange(first, window.rows[-1] + 1)[:, None] == window.rows
        words[first : first + len(membership)] += membership.astype(np.float32) @ served
        whole += served.sum(0)
        whole += state[: len(self._before)].sum(0) + state[len(state) - len(self._after) :].sum(0)


def describe(name: str, layer: int, device: str) -> list[str]:
    """The answer that src/external/encoder.cpp reads."""
    try:
        model = find_model(name, device)
        model.layer_number(layer)
    except MissingModel as fault:
        return [" ".join(part.split()) for part in fault.args]
    version = f"{VERSION} {model.runtime_version}"
    return [version, str(model.path), str(model.dimensions), *map(str, model.files)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--layer", type=int, default=-1)
    parser.add_argument("--device", default="cpu")
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("find", help="download a model if need be").add_argument("model")
    encode = actions.add_parser("encode", help="write the vectors of words and of texts")
    for name in ("folder", "input", "words", "texts"):
        encode.add_argument(name, type=Path)
    arguments = parser.parse_args()

    if arguments.action == "find":
        print(*describe(arguments.model, arguments.layer, arguments.device), sep="\n")
        return
    model = ModelFolder(arguments.folder, arguments.device)
    encoder = Encoder(model, open_runtime(model, arguments.layer))
    words, texts = encoder.encode(arguments.input.read_bytes().decode().split("\n")[:-1])
    np.save(arguments.words, words)
    np.save(arguments.texts, texts)


if __name__ == "__main__":
    main()
