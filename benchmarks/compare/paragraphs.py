"""Paragraph vectors beside gensim's Doc2Vec: the same text, triples and settings, one core each.

gensim is timed on training alone. syntagma is timed on its whole job, which also reads the corpus,
finds the triples and writes every round to disk. Both times are CPU time.
"""

import argparse
import csv
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import gensim
from gensim.models import KeyedVectors, doc2vec
from scipy.stats import spearmanr

COARSE_TAGS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "j", "ADV": "r"}
JOB = """
[corpus]
files = {files}
[triples]
verbs = 0
per_verb = 0
min_count = 1
min_noun_count = 1
[vectors]
method = "pv"
epochs = {epochs}
negative = {negative}
hierarchical = {hierarchical}
replicas = {replicas}
seed = {seed}
"""

RatedPairs = list[tuple[str, str, float]]


@dataclass
class Trained:
    vectors: KeyedVectors
    seconds: float


def read_sentences(shard: Path) -> Iterator[list[list[str]]]:
    text = subprocess.check_output(["zstd", "-dcf", shard], encoding="utf-8")
    for block in text.split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n")]
        if tokens := [row for row in rows if row[0].isdigit()]:
            yield tokens


def to_document(tokens: list[list[str]]) -> doc2vec.TaggedDocument:
    """A sentence's words without punctuation, tagged with its plain triples."""
    keys = {row[0]: f"{row[2].lower()}::{COARSE_TAGS.get(row[3], 'x')}" for row in tokens}
    nouns = [row for row in tokens if keys[row[0]].endswith("::n")]
    triples = [
        f"{keys[s[0]]} {keys[s[6]]} {keys[o[0]]}"
        for s in nouns
        if s[7] == "nsubj" and keys[s[6]].endswith("::v")
        for o in nouns
        if o[7] in ("obj", "dobj") and o[6] == s[6]
    ]
    words = [key for key in keys.values() if any(c.isalpha() or "0" <= c <= "9" for c in key[:-3])]
    return doc2vec.TaggedDocument(words, triples)


def read_ratings(folder: Path) -> dict[str, RatedPairs]:
    men = [line.split() for line in (folder / "MEN_dataset_lemma_form_full").open()]
    simlex = [line.split() for line in (folder / "SimLex-999.txt").open()][1:]
    wordsim = list(csv.reader((folder / "wordsim353.csv").open()))[1:]
    tags = {"N": "n", "V": "v", "A": "j"}
    return {
        "MEN": [(f"{a[:-2]}::{a[-1]}", f"{b[:-2]}::{b[-1]}", float(r)) for a, b, r in men],
        "SimLex": [
            (f"{a}::{tags[tag]}", f"{b}::{tags[tag]}", float(r)) for a, b, tag, r, *_ in simlex
        ],
        "WordSim": [(f"{a.lower()}::n", f"{b.lower()}::n", float(r)) for a, b, r in wordsim],
    }


def score(vectors: KeyedVectors, pairs: RatedPairs) -> float:
    return float(spearmanr([(vectors.similarity(a, b), r) for a, b, r in pairs]).statistic)


def train_gensim(documents: list[doc2vec.TaggedDocument], args: argparse.Namespace) -> Trained:
    model = doc2vec.Doc2Vec(
        dm=0,
        dbow_words=1,
        hs=int(args.negative == 0),
        negative=args.negative,
        vector_size=100,
        window=5,
        min_count=5,
        sample=1e-3,
        alpha=0.025,
        min_alpha=0.025e-4,
        workers=1,
        seed=args.seed,
    )
    model.build_vocab(documents)
    start = time.process_time()
    model.train(documents, total_examples=len(documents), epochs=args.epochs)
    return Trained(model.wv, time.process_time() - start)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def train_syntagma(replicas: int, args: argparse.Namespace) -> Trained:
    with tempfile.TemporaryDirectory() as folder:
        job, out, vectors = (Path(folder, name) for name in ("pv.toml", "out", "vectors.bin"))
        job.write_text(
            JOB.format(
                files=[str(shard.resolve()) for shard in args.shards],
                epochs=args.epochs,
                negative=args.negative,
                hierarchical=str(args.negative == 0).lower(),
                replicas=replicas,
                seed=args.seed,
            )
        )
        start = children_seconds()
        subprocess.run(
            [args.syntagma, "run", job, "--out", out], check=True, stdout=subprocess.PIPE
        )
        seconds = children_seconds() - start
        export = ["--stage", "word-vectors", "--format", "word2vec-binary", "-o", str(vectors)]
        subprocess.run([args.syntagma, "export", out, *export], check=True)
        return Trained(KeyedVectors.load_word2vec_format(vectors, binary=True), seconds)


def require_same(what: str, ours: int, theirs: int) -> None:
    """Allows for the few words that Python lower-cases or normalises in another way."""
    if abs(ours - theirs) > 0.002 * theirs:
        raise SystemExit(f"not the same work: {ours} {what} against gensim's {theirs}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shards", type=Path, nargs="+", help="CoNLL-U files")
    parser.add_argument(
        "--ratings", type=Path, required=True, help="folder of MEN, SimLex, WordSim"
    )
    parser.add_argument("--syntagma", default="build/bin/syntagma")
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--negative", type=int, default=0, help="0 for hierarchical softmax")
    parser.add_argument("--replicas", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    ratings = read_ratings(args.ratings)
    documents = [to_document(tokens) for shard in args.shards for tokens in read_sentences(shard)]
    words = sum(len(document.words) for document in documents)
    triples = len({tag for document in documents for tag in document.tags})
    listed = subprocess.check_output([args.syntagma, "triples", *args.shards])
    require_same("triples", listed.count(b"\n"), triples)

    results = {f"syntagma, replicas = {n}": train_syntagma(n, args) for n in args.replicas}
    peer = results[f"gensim {gensim.__version__}"] = train_gensim(documents, args)
    print(f"{words} words, {len(peer.vectors)} trained, {triples} triples, {args.epochs} epochs")
    known = set.intersection(*(set(each.vectors.index_to_key) for each in results.values()))
    ratings = {name: [p for p in pairs if known >= {p[0], p[1]}] for name, pairs in ratings.items()}
    headings = [f"{name} ({len(pairs)})" for name, pairs in ratings.items()]
    print("", "seconds", "words/s", "ratio", *headings, sep="\t")
    for name, trained in results.items():
        # The trained words come first. Rarer nouns of triples follow, which gensim leaves out.
        first = trained.vectors.index_to_key[: len(peer.vectors)]
        require_same("words", sum(word in peer.vectors for word in first), len(peer.vectors))
        speed = [
            f"{trained.seconds:.1f}",
            f"{words * args.epochs / trained.seconds:.0f}",
            f"{peer.seconds / trained.seconds:.2f}",
        ]
        scores = [f"{score(trained.vectors, pairs):.3f}" for pairs in ratings.values()]
        print(name, *speed, *scores, sep="\t")


if __name__ == "__main__":
    main()
