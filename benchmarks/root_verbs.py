"""A classification set of any size: parsed sentences, labelled by their root verb."""

import json
import subprocess
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

CLASSES = 50
TEST_SENTENCES = 1000


def sentences_with_root_verbs(shards: Sequence[Path]) -> Iterator[tuple[str, str]]:
    """The lemma of each root that is a verb, with its sentence's CoNLL-U."""
    for shard in shards:
        for sentence in subprocess.check_output(["zstd", "-dc", shard], text=True).split("\n\n"):
            root = sentence.find("\t0\tROOT\t")
            if root < 0:
                continue
            fields = sentence[sentence.rfind("\n", 0, root) + 1 : root].split("\t")
            if fields[3] == "VERB":
                yield fields[2].lower(), sentence


def write_set(path: Path, sentences: Iterator[tuple[str, str]], count: int) -> None:
    """Writes PATH.jsonl and PATH.conllu."""
    with (
        path.with_suffix(".jsonl").open("w") as table,
        path.with_suffix(".conllu").open("w") as out,
    ):
        for verb, sentence in islice(sentences, count):
            lines = [line for line in sentence.split("\n") if line[:1].isdigit()]
            text = " ".join(line.split("\t")[1] for line in lines)
            table.write(json.dumps({"text": text, "label": verb}) + "\n")
            out.write("# newdoc\n" + "\n".join(lines) + "\n\n")
            count -= 1
    if count > 0:
        raise SystemExit(f"the corpus is {count} sentences short")


def write_job(folder: Path, shards: Sequence[Path], training_sentences: int) -> Path:
    """A job without settings, whose benchmark has the commonest root verbs as its classes."""
    counts = Counter(verb for verb, _ in sentences_with_root_verbs(shards))
    classes = {verb for verb, _ in counts.most_common(CLASSES)}
    sentences = (pair for pair in sentences_with_root_verbs(shards) if pair[0] in classes)
    write_set(folder / "test", sentences, TEST_SENTENCES)
    write_set(folder / "train", sentences, training_sentences)
    job = folder / "root-verbs.toml"
    keys = (f"{s} = '{s}.jsonl'\n{s}_parses = '{s}.conllu'\n" for s in ("train", "test"))
    job.write_text("[[benchmark]]\nname = 'root-verbs'\n" + "".join(keys))
    return job
