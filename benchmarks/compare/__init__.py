"""Each stage beside what a researcher would use in its place: `./bootstrap compare --help`."""

import os

# One core each. The libraries read these when they are first imported.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", POLARS_MAX_THREADS="1")
