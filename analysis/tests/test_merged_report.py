"""In the report of merged results, each run is described by its own job."""

import pytest

import syntagma
from syntagma.report import Options
from syntagma.report.fidelity import fidelity_section
from syntagma.report.papers import paper_section
from syntagma.report.parts import View

BENCHMARK = """
[[benchmark]]
name = "OnWN"
train = "train.tsv"
test = "test.tsv"
train_parses = "train.conllu"
test_parses = "test.conllu"
"""
FIDELITY = BENCHMARK + 'task = "fidelity"\n'
SS = 'learner.pair_kernel = "ss"\n'


@pytest.fixture(scope="module")
def jobs(program):
    texts = {
        "plain": SS + BENCHMARK,
        "more similarities": SS + 'learner.similarities = ["kernel", "length"]\n' + BENCHMARK,
        "as KeLP": SS + "kernel.as_kelp = true\n" + BENCHMARK,
        "tuned kind": SS + BENCHMARK + '[tune]\n"kernel.kind" = ["subtree", "partial"]\n',
        "distributed": 'kernel = { kind = "dtk", dimensions = 64, landmarks = 4 }\n' + FIDELITY,
        "8 landmarks": "kernel.landmarks = 8\n" + FIDELITY,
        "16 landmarks": "kernel.landmarks = 16\n" + FIDELITY,
    }
    return {name: program.run(text) for name, text in texts.items()}


def merged_view(program, folder, inputs):
    program("merge", *(results.path for results in inputs), "-o", folder / "merged.h5")
    return View(syntagma.open(folder / "merged.h5"), Options())


@pytest.mark.parametrize(
    ("names", "ending"),
    [
        (["plain", "8 landmarks"], "from 8 landmarks."),
        (["distributed", "16 landmarks", "8 landmarks"], "from 8 or 16 landmarks."),
        (["distributed", "plain"], "ρ is Spearman's."),
    ],
)
def test_the_caption_has_the_landmarks_of_the_runs_shown(program, jobs, tmp_path, names, ending):
    view = merged_view(program, tmp_path, [jobs[name] for name in names])
    plot = fidelity_section(view).parts["fidelity"]
    assert plot.caption.endswith(ending)
    assert len(plot.figure.axes) == len(set(names) - {"plain"})


def test_only_the_papers_model_stands_beside_the_paper(program, jobs, tmp_path):
    view = merged_view(program, tmp_path, reversed(jobs.values()))
    (table,) = paper_section(view).parts.values()
    plain = jobs["plain"].scores.set_index("metric")["value"]["pearson"]
    assert table.frame.to_numpy().tolist() == [["TK", plain, 0.158]]
    assert "by kernel.as_kelp or learner.similarities are left out" in table.caption
