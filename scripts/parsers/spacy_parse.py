"""Parses one text a line with spaCy and writes CoNLL-U, one document for each line."""

import argparse
import importlib
import importlib.metadata
import json
from pathlib import Path
from typing import Any, TextIO


def version(model: str) -> str:
    """Names spaCy and the model, which is a package or a folder, without loading either."""
    meta = Path(model) / "meta.json"
    release = (
        json.loads(meta.read_text(encoding="utf-8"))["version"]
        if meta.is_file()
        else importlib.metadata.version(model)
    )
    return f"spaCy {importlib.metadata.version('spacy')}, {Path(model).name} {release}"


def write_document(document: Any, out: TextIO) -> None:
    out.write("# newdoc\n")
    for sentence in document.sents:
        out.write(f"# text = {sentence.text}\n")
        for token in sentence:
            head = 0 if token.head.i == token.i else token.head.i - sentence.start + 1
            number = token.i - sentence.start + 1
            cells = [str(number), token.text, token.lemma_, token.pos_, token.tag_, ""]
            cells += [str(head), token.dep_, "", ""]
            out.write("\t".join(cell.strip() or "_" for cell in cells) + "\n")
        out.write("\n")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--model", default="en_core_web_sm")
    options.add_argument("--dependencies", action="store_true", help="always written")
    options.add_argument("--version", action="store_true")
    options.add_argument("files", nargs="*", type=Path, metavar="INPUT OUTPUT")
    arguments = options.parse_args()
    if arguments.version:
        print(version(arguments.model))
        return
    source, target = arguments.files
    pipeline = importlib.import_module("spacy").load(arguments.model, exclude=["ner"])
    with (
        source.open(encoding="utf-8", newline="\n") as lines,
        target.open("w", encoding="utf-8") as out,
    ):
        # A text beyond spaCy's limit gets an empty document, which counts as a failed parse.
        texts = (
            " ".join(line.split()) if len(line) < pipeline.max_length else "" for line in lines
        )
        for document in pipeline.pipe(texts, batch_size=64):
            write_document(document, out)


if __name__ == "__main__":
    main()
