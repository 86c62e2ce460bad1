"""Paragraph vectors beside gensim's Doc2Vec, with the same text, triples and settings.

gensim is timed on training alone. syntagma is timed on its whole job, which also reads the corpus,
finds the triples and writes every round to disk. Each repeat has its own seed.
"""

import csv
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from gensim.models import KeyedVectors, doc2vec
from scipy.stats import spearmanr

from compare.measure import Row, Setup, named, require, run, timed

SHARDS = 3
EPOCHS = 5
SCORE_MARGIN = 0.03  # about what another seed changes on so little text
COARSE_TAGS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "j", "ADV": "r"}
JOB = """
corpus.files = {files}
triples = {{ verbs = 0, per_verb = 0, min_count = 1, min_noun_count = 1 }}
vectors = {{ method = "pv", epochs = {epochs}, seed = {seed} }}
"""

RatedPairs = list[tuple[str, str, float]]


def read_sentences(shard: Path) -> Iterator[list[list[str]]]:
    text = run(["zstd", "-dc", shard]).decode()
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


def train_gensim(documents: list[doc2vec.TaggedDocument], seed: int) -> tuple[float, KeyedVectors]:
    model = doc2vec.Doc2Vec(
        dm=0,
        dbow_words=1,
        hs=1,
        negative=0,
        vector_size=100,
        window=5,
        min_count=5,
        sample=1e-3,
        alpha=0.025,
        min_alpha=0.025e-4,
        workers=1,
        seed=seed,
    )
    model.build_vocab(documents)
    seconds, _ = timed(lambda: model.train(documents, total_examples=len(documents), epochs=EPOCHS))
    return seconds, model.wv


def train_syntagma(setup: Setup, seed: int) -> tuple[float, KeyedVectors]:
    job, out, vectors = (setup.scratch / name for name in ("pv.toml", f"out-{seed}", "pv.bin"))
    files = [str(shard) for shard in setup.shards(SHARDS)]
    job.write_text(JOB.format(files=files, epochs=EPOCHS, seed=seed))
    seconds, _ = timed(run, [setup.syntagma, "run", job, "--out", out])
    options = ["--stage", "word-vectors", "--format", "word2vec-binary"]
    run([setup.syntagma, "export", out, *options, "-o", vectors])
    return seconds, KeyedVectors.load_word2vec_format(vectors, binary=True)


def require_same(what: str, ours: int, theirs: int) -> None:
    """Allows for the few words that Python lower-cases or normalises in another way."""
    require(abs(ours - theirs) <= 0.002 * theirs, f"{ours} {what} against gensim's {theirs}")


def rows(setup: Setup) -> Iterator[Row]:
    shards = setup.shards(SHARDS)
    documents = [to_document(tokens) for shard in shards for tokens in read_sentences(shard)]
    triples = len({tag for document in documents for tag in document.tags})
    require_same("triples", run([setup.syntagma, "triples", *shards]).count(b"\n"), triples)

    theirs, ours = [], []
    for seed in range(1, setup.repeats + 1):
        theirs.append(train_gensim(documents, seed))
        ours.append(train_syntagma(setup, seed))
    # The trained words come first. Rarer nouns of triples follow, which gensim leaves out.
    words = set(theirs[0][1].index_to_key)
    known = words.intersection(ours[0][1].index_to_key[: len(words)])
    require_same("words", len(known), len(words))

    scores, gaps = [], []
    for name, rated in read_ratings(setup.data / "eval" / "wordsim").items():
        pairs = [pair for pair in rated if known >= {pair[0], pair[1]}]
        peer, own = (mean(score(vectors, pairs) for _, vectors in side) for side in (theirs, ours))
        scores.append(f"{name} {own:.3f} (its {peer:.3f})")
        gaps.append(peer - own)
    require(mean(gaps) < SCORE_MARGIN, f"the vectors are worse than gensim's: {scores}")
    yield Row(
        f"paragraph vectors, {sum(len(d.words) for d in documents):,} words, {EPOCHS} epochs",
        named("gensim"),
        [seconds for seconds, _ in theirs],
        [seconds for seconds, _ in ours],
        ", ".join(scores),
    )
