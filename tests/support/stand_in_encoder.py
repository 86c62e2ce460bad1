"""An encoder that needs only Python: a word's vector depends on it and, less, on the word before.

usage: stand_in_encoder.py WIDTH [ROWS_TO_DROP] <TEXTS >VECTORS.npy
"""

import random
import sys
from array import array
from functools import cache

width, dropped = (*map(int, sys.argv[1:]), 0)[:2]


@cache
def vector(word: str) -> list[float]:
    generator = random.Random(word)
    return [generator.gauss(0, 1) for _ in range(width)]


@cache
def in_context(before: str, word: str) -> array:
    return array("f", (x + 0.3 * y for x, y in zip(vector(word), vector(before), strict=True)))


texts = [line.split() for line in sys.stdin]
rows = [in_context(*pair) for words in texts for pair in zip(["", *words], words, strict=False)]
del rows[:dropped]
header = str({"descr": "<f4", "fortran_order": False, "shape": (len(rows), width)}).ljust(117)
sys.stdout.buffer.write(b"\x93NUMPY\1\0v\0" + header.encode() + b"\n" + b"".join(rows))
