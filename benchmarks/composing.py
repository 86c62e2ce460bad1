"""How many times faster a tensor composes than the encoder that taught it.

    syntagma run jobs/encoder-verbs.toml --out out
    python benchmarks/composing.py build/bin/syntagma out

A time is the CPU time of the whole command `syntagma compose`, from a table of the job's own
triples in random order to the HDF5 file. That of the same command on one triple is taken off.
"""

import random
import sys
import tempfile
from pathlib import Path

from compare.measure import run, timed

#: The runs, and how many phrases each is timed on.
RUNS = {
    "verbs.model=encoder,verbs.plausibility=0": 10_000,
    "verbs.model=full": 200_000,
    "verbs.model=cp,verbs.rank=50": 200_000,
    "verbs.model=cp,verbs.rank=20": 200_000,
}


def main() -> None:
    program, out = sys.argv[1:]
    with tempfile.TemporaryDirectory() as name:
        table, rows, targets = (Path(name, file) for file in ("in.tsv", "out.h5", "targets.tsv"))
        export = ("export", out, "--run", "verbs.model=full", "--stage", "triple-vectors")
        run([program, *export, "--format", "tsv", "-o", targets])
        with targets.open() as lines:
            labels = [line.partition("\t")[0].split() for line in lines]
        triples = ["\t".join(key.rpartition("::")[0] for key in label) + "\n" for label in labels]

        def compose(choice: str, phrases: int) -> float:
            table.write_text("".join(random.Random(1).choices(triples, k=phrases)))
            options = ("--run", choice, "--format", "triples")
            return timed(run, [program, "compose", out, table, *options, "-o", rows])[0]

        rates: list[float] = []
        for choice, phrases in RUNS.items():
            start = compose(choice, 1)
            rates.append(phrases / (compose(choice, phrases) - start))
            print(
                f"{choice}: {start:.2f} s to start, then {rates[-1]:,.0f} phrases a second, "
                f"{rates[-1] / rates[0]:.0f} times the encoder's"
            )


if __name__ == "__main__":
    main()
