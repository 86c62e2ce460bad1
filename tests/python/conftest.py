"""The tests of the compiled package. They compare it with the program, on the demo's data."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

import syntagma

SOURCE = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("work")


@pytest.fixture(scope="session")
def program(folder):
    """Runs the program in `folder`, which has demo/, and returns what it prints."""
    path = Path(os.environ.get("SYNTAGMA_PROGRAM", SOURCE / "build/bin/syntagma")).resolve()

    def run(*arguments):
        command = [path, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, cwd=folder, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("demo-data", "demo", "--sentences", "600")
    return run


@pytest.fixture(scope="session")
def parses(program, folder):
    """A file of 40 parsed sentences."""
    sentences = (folder / "demo/test.conllu").read_text().split("\n\n")
    (folder / "few.conllu").write_text("\n\n".join(sentences[:40]) + "\n\n")
    return folder / "few.conllu"


@pytest.fixture(scope="session")
def trees(parses):
    return syntagma.read_trees(parses)


@pytest.fixture(scope="session")
def many_trees(program, folder):
    """Enough for several tiles."""
    return syntagma.read_trees(folder / "demo/corpus-*.conllu") * 5


@pytest.fixture(scope="session")
def vectors(program, folder):
    """A dictionary for the demo's words, which is also the file vectors.txt."""
    keys = {key for tree in syntagma.read_trees(folder / "demo/*.conllu") for key in tree.keys}
    random = np.random.default_rng(1)
    rows = {key.split("::")[0]: random.normal(size=6).round(3) for key in sorted(keys)}
    lines = (f"{word} {' '.join(map(str, row))}\n" for word, row in rows.items())
    (folder / "vectors.txt").write_text("".join(lines))
    return rows


@pytest.fixture(scope="session")
def export_model(program, folder, vectors):
    """Trains a job's learner on a few of the demo's pairs, and exports it."""

    def export(name, job, classes=False):
        header, *rows = (folder / "demo/train.tsv").read_text().splitlines()
        pairs = [row.rsplit("\t", 1) for row in rows[:40]]
        rows = [f"{a}\t{('far', 'near')[float(y) > 3] if classes else y}" for a, y in pairs]
        (folder / f"{name}.tsv").write_text("\n".join([header, *rows]) + "\n")
        texts = (folder / "demo/train.conllu").read_text().split("# newdoc")
        (folder / f"{name}.conllu").write_text("# newdoc".join(texts[:81]))
        files = "".join(
            f'{split} = "{name}.tsv"\n{split}_parses = "{name}.conllu"\n'
            for split in ("train", "test")
        )
        (folder / f"{name}.toml").write_text(f"{job}\n[[benchmark]]\n{files}")
        program("run", f"{name}.toml", "--out", f"{name}-out")
        program("export", f"{name}-out", "--stage", "learner", "-o", f"{name}.h5")
        return folder / f"{name}.h5"

    return export


@pytest.fixture(scope="session")
def model_file(export_model):
    job = """
        kernel = { kind = "stk+1", projection = "flat" }
        vectors = { method = "file", path = "vectors.txt" }
        learner.pair_kernel = "rr"
    """
    return export_model("model", job, classes=True)


@pytest.fixture(scope="session")
def verbs_file(program, folder):
    """A CP model in 8 dimensions, with a matrix for each adjective."""
    (folder / "verbs.toml").write_text("""
        corpus.files = "demo/corpus-*.conllu"
        triples = { per_verb = 30, min_count = 1, min_noun_count = 1 }
        vectors = { weighting = "ppmi", dimensions = 8, min_count = 1 }
        verbs.rank = 3
        phrases.adjectives = "full"
        [[benchmark]]
        test = "demo/pairs.txt"
    """)
    program("run", "verbs.toml", "--out", "verbs-out")
    program("export", "verbs-out", "--stage", "verbs", "-o", "verbs.h5")
    return folder / "verbs.h5"
