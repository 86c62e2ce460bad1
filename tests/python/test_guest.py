"""What a call leaves of the process, and what the process can do meanwhile."""

import ctypes
import os
import signal
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import syntagma
from conftest import SOURCE
from syntagma.compiled import native

# Every node of each tree matches every node of the others, so even one tile takes many times as
# long as the wait for a report or a signal.
SLOW = [syntagma.as_tree(("S", *[("N", "a")] * 1000))] * 100


@pytest.mark.parametrize("n_jobs", [1, 2])
@pytest.mark.parametrize("others", [SLOW, None], ids=["tiles", "square"])
def test_ctrl_c_from_another_thread_stops_a_matrix(others, n_jobs):
    """The other thread can only run, and send the signal, if the GIL is released."""
    started, reports = threading.Event(), []
    sender = threading.Thread(target=lambda: started.wait() and os.kill(os.getpid(), signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    sender.start()

    def report(done, total):
        reports.append(done / total)
        started.set()

    with pytest.raises(KeyboardInterrupt):
        syntagma.gram(SLOW * 4, others, "partial", n_jobs=n_jobs, progress=report)
    sender.join()
    signal.signal(signal.SIGINT, before)
    assert max(reports) == 0 if others else max(reports) < 1


def test_progress_ends_at_the_total(many_trees, capsys):
    reports = []
    syntagma.encode(many_trees, dimensions=8, progress=lambda *report: reports.append(report))
    assert reports == sorted(reports) and reports[-1][0] == reports[-1][1] > 1
    syntagma.gram(many_trees[:2], progress=True)
    assert "100%" in capsys.readouterr().err


def test_blas_has_one_thread_meanwhile_and_its_own_afterwards(trees):
    blas = ctypes.CDLL(native.__file__)  # which leads to the BLAS that it links
    before, meanwhile = blas.openblas_get_num_threads(), []
    blas.openblas_set_num_threads(3)

    def stop(done, total):
        meanwhile.append(blas.openblas_get_num_threads())
        raise LookupError

    with pytest.raises(LookupError):
        syntagma.gram(SLOW * 4, SLOW, "partial", progress=stop)
    with ThreadPoolExecutor(3) as pool:
        grams = list(pool.map(lambda _: syntagma.gram(trees, kernel="dtk"), range(9)))
    assert (meanwhile, blas.openblas_get_num_threads()) == ([1], 3)
    assert all(np.array_equal(gram, grams[0]) for gram in grams)
    blas.openblas_set_num_threads(before)


def test_both_packages_have_one_version_and_the_same_needs():
    whole, pure = (
        tomllib.loads((SOURCE / folder / "pyproject.toml").read_text())["project"]
        for folder in (".", "analysis")
    )
    for key in ("name", "requires-python", "dependencies"):
        assert whole[key] == pure[key]
    assert whole["version"] == syntagma.__version__
