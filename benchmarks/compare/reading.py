"""`syntagma triples` beside Python's CoNLL-U readers, and beside `zstd -dc` alone.

Times are CPU time, the least of the repeats. The Python readers get the text already decompressed.
"""

import argparse
import io
import resource
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator

import conllu  # type: ignore[import-not-found,unused-ignore]
import pyconll  # type: ignore[import-not-found,import-untyped,unused-ignore]

Token = tuple[str, str, int, str]  # lemma, tag, head, relation
Reader = Callable[[str], Iterator[list[Token]]]


def by_splitting(text: str) -> Iterator[list[Token]]:
    """The least that can be written by hand: it checks nothing."""
    for block in text.split("\n\n"):
        rows = (line.split("\t") for line in block.split("\n") if line and line[0] != "#")
        yield [(row[2], row[3], int(row[6]), row[7]) for row in rows]


def by_pyconll(text: str) -> Iterator[list[Token]]:
    for sentence in pyconll.iter_from_string(text):
        yield [(t.lemma or "_", t.upos, int(t.head), t.deprel) for t in sentence]


def by_conllu(text: str) -> Iterator[list[Token]]:
    for sentence in conllu.parse_incr(io.StringIO(text)):
        yield [(t["lemma"], t["upos"], t["head"], t["deprel"]) for t in sentence]


def plain_triples(read: Reader, text: str) -> list[str]:
    counts: Counter[str] = Counter()
    for tokens in read(text):
        nouns = [
            t for t in tokens if t[3] in ("nsubj", "obj", "dobj") and t[1] in ("NOUN", "PROPN")
        ]
        for subject, _, head, relation in nouns:
            if relation == "nsubj" and tokens[head - 1][1] == "VERB":
                objects = (t[0] for t in nouns if t[2] == head and t[3] != "nsubj")
                counts.update(f"{subject}\t{tokens[head - 1][0]}\t{o}".lower() for o in objects)
    return sorted(f"{triple}\t{count}" for triple, count in counts.items())


def command_seconds(command: list[str], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return float(min(times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of syntagma")
    parser.add_argument("files", nargs="+", help="zstd shards without ranges or empty nodes")
    arguments = parser.parse_args()
    triples = [arguments.program, "triples"]
    zstd = ["zstd", "-dc"]
    ours = command_seconds(triples + arguments.files, 3)
    floor = command_seconds(zstd + arguments.files, 3)
    print(f"syntagma {ours:.2f} s; zstd -dc {floor:.2f} s; {ours / floor:.1f} times as long")

    # Python reads the first file alone, and is compared by the time for each byte.
    text = subprocess.check_output(zstd + arguments.files[:1], text=True)
    share = len(text.encode()) / len(subprocess.check_output(zstd + arguments.files))
    expected = sorted(
        subprocess.check_output(triples + arguments.files[:1], text=True).splitlines()
    )
    for read in (by_splitting, by_pyconll, by_conllu):
        start = time.process_time()
        if plain_triples(read, text) != expected:
            raise SystemExit(f"{read.__name__} finds other triples")
        seconds = time.process_time() - start
        print(f"{read.__name__}: {seconds:.2f} s, {seconds / (share * ours):.1f} times as long")


if __name__ == "__main__":
    main()
