"""The CPU time of encoding TREC's questions, over that of a plain ONNX Runtime loop.

    SYNTAGMA_DATA=~/data ENCODER/env/bin/python benchmarks/encoding.py build/bin/syntagma

ENCODER is where syntagma-install-encoder put it. The program's time is that of a whole command,
from reading parses to writing features. The loop's runs from loading the model to having each
word's vector in memory, with batches sorted by length. The exit status is 1 if the ratio is above
1.2.
"""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from compare.measure import run, timed

MODEL = "Xenova/all-MiniLM-L6-v2"
BATCH = 32
PARSES = Path(os.environ["SYNTAGMA_DATA"], "parses/trec_train.conllu.zst")


def questions() -> list[list[str]]:
    documents = run(["zstd", "-dc", PARSES]).decode().split("# newdoc")[1:]
    return [
        [line.split("\t")[1] for line in d.splitlines() if line[:1].isdigit()] for d in documents
    ]


def plain_loop(texts: list[list[str]]) -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.enable_padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
    vectors = []
    texts = sorted(texts, key=lambda words: len(tokenizer.encode(words, is_pretokenized=True)))
    for first in range(0, len(texts), BATCH):
        batch = tokenizer.encode_batch(texts[first : first + BATCH], is_pretokenized=True)
        ids = np.array([pieces.ids for pieces in batch])
        mask = np.array([pieces.attention_mask for pieces in batch])
        feeds = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        for pieces, states in zip(batch, session.run(None, feeds)[0], strict=True):
            own = [i for i, word in enumerate(pieces.word_ids) if word is not None]
            words = np.array(pieces.word_ids)[own].astype(int)
            sums = (np.arange(words[-1] + 1)[:, None] == words).astype(np.float32) @ states[own]
            vectors.append(sums / np.linalg.norm(sums, axis=1, keepdims=True))


def program_seconds(program: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--documents", "--kernel", "add", "--encoder", MODEL, "-o", f"{folder}/out.h5"]
        return timed(run, [program, "encode", PARSES, *options])[0]


def main() -> None:
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    texts = questions()
    plain, own = timed(plain_loop, texts)[0], program_seconds(sys.argv[1])
    print(f"{sum(map(len, texts))} words: {own:.1f} s, and {plain:.1f} s plain: {own / plain:.2f}")
    raise SystemExit(own > 1.2 * plain)


if __name__ == "__main__":
    main()
