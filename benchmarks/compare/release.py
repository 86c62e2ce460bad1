"""The whole of `syntagma gram` beside that of an earlier release, from a file to a file."""

import ast
import re
import sysconfig
from collections.abc import Iterator
from pathlib import Path

import h5py
import numpy as np

from compare.measure import Row, Setup, require, run, timed
from compare.tree_inputs import sample

SENTENCES, FUNCTIONS = 8000, 1500


def as_brackets(node: ast.AST | str) -> str:
    """Names, constants and nodes without children are words, which every release reads."""
    if isinstance(node, str):
        return f"(name {re.sub(r'[^A-Za-z0-9_]', '_', node)[:40]}_)"
    fields = [repr(node.value)] if isinstance(node, ast.Constant) else vars(node).values()
    children = [
        as_brackets(child)
        for field in fields
        for child in (field if isinstance(field, list) else [field])
        if isinstance(child, ast.AST | str) and not isinstance(child, ast.expr_context)
    ]
    label = type(node).__name__
    return f"({label} {' '.join(children) or label})"


def python_functions() -> list[str]:
    """Those of the standard library's top-level modules."""
    return [
        as_brackets(node)
        for file in sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.FunctionDef)
    ]


def gram_row(setup: Setup, earlier: Path, work: str, *arguments: str | Path) -> Row:
    outputs = {earlier: setup.scratch / "theirs.h5", setup.syntagma: setup.scratch / "ours.h5"}
    theirs: list[float] = []
    ours: list[float] = []
    for _ in range(setup.repeats):
        for seconds, (program, output) in zip((theirs, ours), outputs.items(), strict=True):
            output.unlink(missing_ok=True)
            seconds.append(
                timed(run, [program, "gram", *arguments, "--normalize", "-o", output])[0]
            )
    with h5py.File(outputs[earlier]) as want, h5py.File(outputs[setup.syntagma]) as got:
        difference = np.abs(want["gram"][:] - got["gram"][:]).max()
    require(difference < 1e-6, f"a kernel value is {difference} from that of {earlier}")
    peer = run([earlier, "--version"]).decode().splitlines()[0]
    return Row(work, peer, theirs, ours, f"all values equal to {difference:.0e}")


def rows(setup: Setup) -> Iterator[Row]:
    if not (earlier := setup.peer("release")):
        return
    sentences, functions = setup.scratch / "sentences.conllu", setup.scratch / "functions.mrg"
    blocks = run(["zstd", "-dc", *setup.shards(1)]).split(b"\n\n")
    sentences.write_bytes(b"\n\n".join(blocks[:SENTENCES]) + b"\n\n")
    yield gram_row(setup, earlier, f"`tk`, {SENTENCES:,} Wikipedia sentences", sentences)

    functions.write_text("\n".join(sample(python_functions(), FUNCTIONS)) + "\n")
    for kernel in ("tk", "partial"):
        options = ["--kernel", kernel, "--node-labels", "raw", "--heads", "left"]
        work = f"`{kernel}`, {FUNCTIONS:,} Python functions"
        yield gram_row(setup, earlier, work, functions, *options)
