"""`syntagma triples` beside Python's CoNLL-U readers, and beside `zstd -dc` alone.

The readers take no compressed file, so both sides read the same unpacked one for those rows.
"""

import gc
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import conllu
import pyconll
from rustling.conllu import CoNLLU
from udapi.block.read.conllu import Conllu

from compare.measure import Row, Setup, named, require, run, timed

UNPACKED_SHARDS = 3
ARGUMENTS = {"nsubj", "obj", "dobj"}
NOUNS = {"NOUN", "PROPN"}

# A noun's lemma and relation, and its head's number, lemma and tag. Each reader is asked for as
# little as it can be: only a word with one of ARGUMENTS is looked at further.
Argument = tuple[str, str, Any, str, str]
Sentences = Iterator[list[Argument]]


def by_rustling(path: Path) -> Sentences:
    for sentence in CoNLLU.from_files([path], parallel=False).sentences():
        words = sentence.tokens()
        yield [
            (w.lemma, w.deprel, w.head, (head := words[int(w.head) - 1]).lemma, head.upos)
            for w in words
            if w.deprel in ARGUMENTS and w.upos in NOUNS
        ]


def by_udapi(path: Path) -> Sentences:
    with path.open(encoding="utf-8") as file:
        for root in iter(Conllu(filehandle=file).read_tree, None):
            yield [
                (w.lemma, w.deprel, w.parent, w.parent.lemma, w.parent.upos)
                for w in root.descendants
                if w.deprel in ARGUMENTS and w.upos in NOUNS
            ]


def by_pyconll(path: Path) -> Sentences:
    for words in pyconll.iter_from_file(str(path)):
        yield [
            (w.lemma or "_", w.deprel, w.head, words[w.head].lemma or "_", words[w.head].upos)
            for w in words
            if w.deprel in ARGUMENTS and w.upos in NOUNS
        ]


def by_conllu(path: Path) -> Sentences:
    with path.open(encoding="utf-8") as file:
        for words in conllu.parse_incr(file):
            yield [
                (w["lemma"], w["deprel"], w["head"], head["lemma"], head["upos"])
                for w in words
                if w["deprel"] in ARGUMENTS and w["upos"] in NOUNS
                for head in [words[w["head"] - 1]]
            ]


def by_splitting(path: Path) -> Sentences:
    """A minimal reader: it checks nothing, and would misread a range of tokens such as 1-2."""
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        words = [line.split("\t") for line in block.split("\n") if line and line[0] != "#"]
        yield [
            (w[2], w[7], w[6], (head := words[int(w[6]) - 1])[2], head[3])
            for w in words
            if w[7] in ARGUMENTS and w[3] in NOUNS
        ]


def plain_triples(sentences: Iterable[list[Argument]]) -> Counter[str]:
    return Counter(
        f"{subject}\t{verb}\t{other[0]}".lower()
        for nouns in sentences
        for subject, relation, head, verb, tag in nouns
        if relation == "nsubj" and tag == "VERB"
        for other in nouns
        if other[2] == head and other[1] != "nsubj"
    )


def listed(output: bytes) -> Counter[str]:
    lines = (line.rpartition("\t") for line in output.decode().splitlines())
    return Counter({triple: int(count) for triple, _, count in lines})


def beside_reader(setup: Setup, text: Path, name: str, read: Callable[[Path], Sentences]) -> Row:
    theirs, ours = [], []
    for _ in range(setup.repeats):
        gc.disable()  # it would scan the readers' many small objects again and again
        seconds, triples = timed(plain_triples, read(text))
        gc.enable()
        gc.collect()
        theirs.append(seconds)
        seconds, output = timed(run, [setup.syntagma, "triples", text])
        ours.append(seconds)
        require(triples == listed(output), f"{name} finds other triples")
    work = f"triples of {UNPACKED_SHARDS} unpacked shards"
    return Row(work, name, theirs, ours, f"the same {len(triples):,} triples and counts")


def rows(setup: Setup) -> Iterator[Row]:
    shards = setup.shards(96)
    floor, ours = [], []
    for _ in range(setup.repeats):
        floor.append(timed(run, ["zstd", "-dc", *shards], False)[0])
        ours.append(timed(run, [setup.syntagma, "triples", *shards], False)[0])
    yield Row(f"triples of {len(shards)} zstd shards", "`zstd -dc`", floor, ours, "it only unpacks")

    text = setup.scratch / "corpus.conllu"
    text.write_bytes(run(["zstd", "-dc", *shards[:UNPACKED_SHARDS]]))
    for name, read in {
        named("rustling"): by_rustling,
        named("udapi"): by_udapi,
        named("pyconll"): by_pyconll,
        named("conllu"): by_conllu,
        "a loop over `str.split`": by_splitting,
    }.items():
        yield beside_reader(setup, text, name, read)
