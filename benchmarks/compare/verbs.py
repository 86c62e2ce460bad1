"""The verb solvers beside SciPy, TensorLy and scikit-learn, on the commonest verbs' real triples.

Each verb is fitted to 600 triples in 100 dimensions, and its loss is the mean squared error on 300
others. The times are for one verb.
"""

import itertools
import multiprocessing
import resource
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
from scipy.optimize import minimize
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GridSearchCV
from tensorly.regression import CPRegressor

import syntagma
from compare.measure import Row, Setup, micro_benchmarks, named, require, run, timed

VERBS, TRAINED, HELD_OUT, RANK = 6, 600, 300, 50
SAME_LOSS = 1.005  # a peer has reached syntagma's loss when it is within this factor
MOST_STEPS = 200
TENSORLY_SECONDS = 20
JOB = """
corpus.files = {files}
vectors.keep = 70
verbs.rank = 1
[triples]
verbs = 30
per_verb = {per_verb}
patterns = "rich"
min_count = 1
min_noun_count = 20
"""

Array = Any
Triples = tuple[Array, Array, Array]  # subjects, objects, targets


@dataclass(frozen=True)
class Verb:
    trained: Triples
    held_out: Triples

    def loss(self, compose: Callable[[Array, Array], Array]) -> float:
        subjects, objects, targets = self.held_out
        return float(np.square(compose(subjects, objects) - targets).sum(axis=1).mean())


def real_verbs(setup: Setup) -> list[Verb]:
    """Also writes them for bench_verbs_solvers."""
    job, out = setup.scratch / "vectors.toml", setup.scratch / "out"
    files = [str(shard) for shard in setup.shards(48)]
    job.write_text(JOB.format(files=files, per_verb=TRAINED + HELD_OUT + 50))
    run([setup.syntagma, "run", job, "--out", out])
    spaces = syntagma.open(out).run()
    words, triples = spaces.vectors(), spaces.vectors("triple")
    usable = (label.split(" ") for label in triples.labels if triples[label].any())
    verbs: list[Verb] = []
    for _, group in itertools.islice(itertools.groupby(usable, lambda keys: keys[1]), VERBS):
        rows = [(words[s], words[o], triples[f"{s} {v} {o}"]) for s, v, o in group]
        require(len(rows) >= TRAINED + HELD_OUT, "the corpus has too few triples")
        arrays = np.random.default_rng(1).permutation(np.array(rows))[: TRAINED + HELD_OUT]
        arrays = np.ascontiguousarray(arrays.transpose(1, 0, 2))
        arrays.tofile(setup.scratch / f"verb-{len(verbs)}")
        verbs.append(Verb(tuple(arrays[:, :TRAINED]), tuple(arrays[:, TRAINED:])))
    return verbs


def fit_kernel_ridge(verb: Verb) -> Any:
    subjects, objects, targets = verb.trained
    penalties = {"alpha": np.logspace(-3, 1.5, 10)}
    search = GridSearchCV(
        KernelRidge(kernel="precomputed"), penalties, scoring="neg_mean_squared_error", cv=5
    )
    return search.fit((subjects @ subjects.T) * (objects @ objects.T), targets)


def kernel_ridge_loss(verb: Verb, model: Any) -> float:
    subjects, objects, _ = verb.trained
    return verb.loss(lambda s, o: model.predict((s @ subjects.T) * (o @ objects.T)))


@dataclass(frozen=True)
class Descent:
    """L-BFGS on P, Q and R together, with single-precision products."""

    penalty: float
    deviation: float  # of the Gaussian start

    def fit(self, verb: Verb, steps: int, watch: Any = None) -> None:
        subjects, objects, targets = verb.trained

        def objective(flat: Array) -> tuple[float, Array]:
            p, q, r = flat.astype(np.float32).reshape(3, RANK, -1)
            x, y = subjects @ q.T, objects @ r.T
            hidden = x * y
            error = hidden @ p - targets
            back = error @ p.T
            slope = np.stack([hidden.T @ error, (back * y).T @ subjects, (back * x).T @ objects])
            value = float(np.vdot(error, error)) + self.penalty * (flat @ flat)
            return value, 2 * (slope.ravel() + self.penalty * flat)

        start = np.random.default_rng(1).normal(0, self.deviation, 3 * RANK * targets.shape[1])
        options: Any = {"maxiter": steps, "maxcor": 5}
        minimize(objective, start, jac=True, method="L-BFGS-B", options=options, callback=watch)

    def curve(self, verb: Verb) -> list[float]:
        losses = []

        def watch(flat: Array) -> None:
            p, q, r = flat.reshape(3, RANK, -1)
            losses.append(verb.loss(lambda s, o: ((s @ q.T) * (o @ r.T)) @ p))

        self.fit(verb, MOST_STEPS, watch)
        return losses + losses[-1:] * (MOST_STEPS - len(losses))


def best_descent(verbs: list[Verb], goal: float) -> tuple[Descent, int, float]:
    """The setting that reaches the goal in the fewest steps, or else comes nearest, with those
    steps and its loss. This search uses the held-out triples, and is not timed."""
    trials = []
    for descent in itertools.starmap(Descent, itertools.product([0.35, 0.5], [0.1, 0.2])):
        curve = np.mean([descent.curve(verb) for verb in verbs], axis=0)
        reached = max(goal, curve.min()) * SAME_LOSS
        step = int(np.argmax(curve <= reached))
        trials.append((reached, step, descent, float(curve[step])))
    _, step, descent, loss = min(trials, key=lambda trial: trial[:2])
    return descent, step + 1, loss


def one_tensorly_sweep(verb: Verb) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (TENSORLY_SECONDS, TENSORLY_SECONDS))
    subjects, objects, targets = verb.trained
    outer = np.einsum("ij,ik->ijk", subjects, objects)
    CPRegressor(RANK, n_iter_max=1, random_state=1, verbose=0).fit(outer, targets)


def beside_tensorly(verb: Verb, ours: float) -> Row:
    child = multiprocessing.get_context("fork").Process(target=one_tensorly_sweep, args=[verb])
    child.start()
    seconds, _ = timed(child.join)
    require(child.exitcode != 1, "TensorLy failed")
    check = "one sweep of many" if child.exitcode == 0 else "stopped during its first sweep"
    return Row(f"CP, rank {RANK}", f"`CPRegressor`, {named('tensorly')}", [seconds], [ours], check)


def solve(setup: Setup, name: str, folder: Path) -> tuple[float, float]:
    """syntagma's seconds for a verb, and its loss."""
    found = micro_benchmarks(setup, "bench_verbs_solvers", f"^{name}$", SYNTAGMA_BENCH=str(folder))
    return found[name]["seconds"] / VERBS, found[name]["loss"]


def beside_adadelta(setup: Setup, work: str, pattern: str) -> Row:
    """The paper's solver, as syntagma has it. `pattern` names a benchmark but for its solver."""
    theirs, ours = [], []
    for _ in range(setup.repeats):
        seconds, peer = solve(setup, pattern.format("adadelta"), setup.scratch)
        theirs.append(seconds)
        seconds, loss = solve(setup, pattern.format("fast"), setup.scratch)
        ours.append(seconds)
    return Row(work, "syntagma's `adadelta`", theirs, ours, f"loss {loss:.4f}, its {peer:.4f}")


def rows(setup: Setup) -> Iterator[Row]:
    verbs = real_verbs(setup)

    theirs, ours = [], []
    for _ in range(setup.repeats):
        seconds, models = timed(lambda: [fit_kernel_ridge(verb) for verb in verbs])
        theirs.append(seconds / VERBS)
        seconds, loss = solve(setup, "full_fast", setup.scratch)
        ours.append(seconds)
    peer = mean(map(kernel_ridge_loss, verbs, models))
    require(loss <= peer * SAME_LOSS, f"the full tensor's loss is {loss}, KernelRidge's {peer}")
    name = f"`KernelRidge`, {named('scikit-learn')}"
    yield Row("full tensor and its penalty", name, theirs, ours, f"loss {loss:.4f}, its {peer:.4f}")

    _, loss = solve(setup, f"cp/fast/{RANK}", setup.scratch)
    descent, steps, peer = best_descent(verbs, loss)
    theirs, ours = [], []
    for _ in range(setup.repeats):
        theirs.append(mean(timed(descent.fit, verb, steps)[0] for verb in verbs))
        ours.append(solve(setup, f"cp/fast/{RANK}", setup.scratch)[0])
    check = f"loss {loss:.4f}, its {peer:.4f} after {steps} steps"
    yield Row(f"CP, rank {RANK}", f"NumPy and L-BFGS, {named('scipy')}", theirs, ours, check)
    yield beside_tensorly(verbs[0], mean(ours))
    yield beside_adadelta(setup, f"CP, rank {RANK}", f"cp/{{}}/{RANK}")
    yield beside_adadelta(setup, "full tensor and its penalty", "full_{}")
