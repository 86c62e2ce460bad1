"""The installed encoder with a real model, against plain ONNX Runtime; and users' own arrays."""

import io
import json
import os
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pytest

MODEL = "Xenova/all-MiniLM-L6-v2"
DATA_HOME = Path(os.environ.get("XDG_DATA_HOME", Path.home() / ".local/share"))
INSTALLED = Path(os.environ.get("SYNTAGMA_ENCODER", DATA_HOME / "syntagma/encoder"))
needs_encoder = pytest.mark.skipif(not INSTALLED.is_dir(), reason="run ./bootstrap encoder")

PLAIN = f"""
import json, sys, numpy, onnxruntime, tokenizers, huggingface_hub
file = lambda name: huggingface_hub.hf_hub_download("{MODEL}", name, local_files_only=True)
tokenizer = tokenizers.Tokenizer.from_file(file("tokenizer.json"))
tokenizer.no_padding()
words = sys.argv[1:]
pieces = tokenizer.encode(words, is_pretokenized=True)
ids = numpy.array([pieces.ids])
feeds = dict(input_ids=ids, attention_mask=ids * 0 + 1, token_type_ids=ids * 0)
states = onnxruntime.InferenceSession(file("onnx/model.onnx")).run(None, feeds)[0][0]
rows = [states[[w == i for w in pieces.word_ids]].sum(0) for i in range(len(words))]
print(json.dumps(numpy.array([*rows, states.mean(0)]).tolist()))
"""


def write_trees(path, *texts):
    lines = ("(NP " + " ".join(f"(NN {word})" for word in text.split()) + ")" for text in texts)
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def gram(program, trees, *options):
    kernel = ("--kernel", "stk0 + text", "--leaves", "tags", "--normalize")
    return np.loadtxt(
        io.StringIO(program("gram", trees, *kernel, "--format", "tsv", "-o", "-", *options))
    )


@needs_encoder
def test_words_are_sums_of_their_pieces_and_a_text_is_the_mean_of_all(program, tmp_path):
    texts = ["the unfathomable river bank", "a naïve bank lends"]
    trees = write_trees(tmp_path / "trees.txt", *texts)
    got = gram(program, trees, "--encoder", MODEL)
    command = [INSTALLED / "env/bin/python", "-c", PLAIN]
    rows = [json.loads(subprocess.check_output([*command, *text.split()])) for text in texts]
    with h5py.File(tmp_path / "plain.h5", "w") as file:
        file["vectors"] = rows[0][:-1] + rows[1][:-1]
        file["texts"] = [rows[0][-1], rows[1][-1]]
    assert got == pytest.approx(
        gram(program, trees, "--token-vectors", tmp_path / "plain.h5"), abs=1e-5
    )
    assert abs(got[0, 1] - gram(program, trees, "--encoder", MODEL, "--layer", "2")[0, 1]) > 0.01


@needs_encoder
def test_every_word_of_a_long_text_gets_a_vector_from_its_own_window(program, tmp_path):
    start = "the river flows past green fields " * 100
    trees = write_trees(tmp_path / "trees.txt", start + "cat", start + "tax")
    program("encode", trees, "--kernel", "add", "--encoder", MODEL, "-o", tmp_path / "sums.h5")
    with h5py.File(tmp_path / "sums.h5") as file:
        sums = file["features"][:]
    assert 0.5 < np.linalg.norm(sums[0] - sums[1]) < 30


@needs_encoder
def test_an_exported_model_names_its_encoder_and_predicts_raw_text(program, tmp_path):
    rows = ["text,label"] + [f"the {x} sleeps,animal" for x in ("dog", "cat", "horse", "cow")]
    rows += [f"the {x} rises,money" for x in ("tax", "price", "wage", "debt")]
    (tmp_path / "mine.csv").write_text("\n".join(rows))
    (tmp_path / "new.txt").write_text("a kitten naps\ninflation climbs\n")
    job, out, model = (tmp_path / name for name in ("job.toml", "out", "model.h5"))
    parser = ["awk", "-f", str(Path(__file__).parents[2] / "tests/support/stand_in_parser.awk")]
    files = ("--train", tmp_path / "mine.csv", "--test", tmp_path / "mine.csv")
    program("init", "encoder-trec", *files, "-o", job)
    job.write_text(job.read_text().replace('name = "spacy"', f"command = {parser}"))
    program("run", job, "--out", out)
    program("export", out, "--stage", "learner", "-o", model)
    printed = program("predict", model, tmp_path / "new.txt", "--command", " ".join(parser))
    assert [line.split(",")[1] for line in printed.split()[1:]] == ["animal", "money"]


@needs_encoder
def test_a_folder_without_a_model_is_named(program, tmp_path):
    with pytest.raises(AssertionError, match="has no config"):
        gram(program, write_trees(tmp_path / "trees.txt", "a"), "--encoder", tmp_path)


def test_arrays_are_read_as_numpy_saves_them(program, tmp_path):
    trees, file = write_trees(tmp_path / "trees.txt", "a b", "c d"), tmp_path / "vectors.npy"
    vectors = np.array([[1, 2, 0], [0, -1, 3], [4, 1, 1], [2, 0, -2]])
    results = []
    for array in (vectors, vectors.astype("f2"), np.asfortranarray(vectors, "f4"), vectors / 1):
        np.save(file, array)
        results.append(gram(program, trees, "--token-vectors", file).tolist())
    assert results == results[:1] * 4
    for array, message in (
        (vectors * [[1], [1], [np.nan], [1]], "row 3 of its vectors"),
        (vectors[None], "3 axes"),
        (vectors.astype(object), "not of plain"),
    ):
        np.save(file, array)
        with pytest.raises(AssertionError, match=message):
            gram(program, trees, "--token-vectors", file)
