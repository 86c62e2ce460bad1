"""Rankings, relations, terms and development sets, from the job to `predict` and the report."""

import io
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import pytrec_eval

import syntagma
from program import SOURCE, Program
from syntagma import stats
from syntagma.report.cli import main

STAND_IN = str(SOURCE / "tests/support/stand_in_parser.awk")
PARSER = f"[parser]\ncommand = {json.dumps(['awk', '-f', STAND_IN, '{input}'])}\n"
PARSE = ("--command", "awk -f parser.awk")
SETS = ("train", "dev", "test")


def sets(stem: str, suffix: str = "tsv") -> str:
    return "[[benchmark]]\nname = 'b'\n" + "".join(f"{s} = '{stem}-{s}.{suffix}'\n" for s in SETS)


def refusal(program: Program, job: str) -> str:
    (program.data / "bad.toml").write_text(job)
    command = [program._path, "run", program.data / "bad.toml", "--out", program.folder / "out"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 2, done.stderr
    return done.stderr


def assert_model_predicts_as_its_job(program, results, run, file, *options) -> Path:
    model = program.data / "model.h5"
    shutil.copy(STAND_IN, program.folder / "parser.awk")
    program("export", results.path, "--stage", "learner", "--run", run, "-o", model)
    printed = program("predict", model, program.data / file, *options)
    ours, job = pd.read_csv(io.StringIO(printed)), results.run(run).predictions("b")
    column = "decision" if "decision" in ours else "predicted"
    np.testing.assert_allclose(ours[column], job[column], atol=1e-4)
    assert ("group" in ours) == ("group" in job)
    return model


@pytest.fixture(scope="module")
def ranked(program: Program) -> syntagma.Results:
    """A right answer mostly shares a word with its question, and has a high `hint`."""
    random = np.random.default_rng(1)
    for name in SETS:
        rows = []
        for q in range(14):
            for k in range(5):
                right = int(q == 1 or (k < 1 + q % 2 and q > 0))
                topic = q if random.random() < 0.2 + 0.6 * right else 99
                answer = f"s{random.integers(5)} has t{topic}"
                rows.append((f"{name}{q}", f"who has t{q}", answer, right, random.normal(right)))
        table = pd.DataFrame(rows, columns=["qid", "question", "answer", "label", "hint"])
        table.to_csv(program.data / f"rank-{name}.tsv", sep="\t", index=False)
    return program.run(
        PARSER
        + "[term.trees]\nkind = 'tk'\n[term.overlap]\nfeatures = ['hint', 'ts', 'kernel']\n"
        + "[tune]\n'learner.c' = [0.1, 3]\n"
        + "[sweep]\n'term.trees.weight' = [0, 1, 3]\n"
        + "'learner.ranking' = ['pointwise', 'preference']\n"
        + sets("rank")
        + "task = 'ranking'\nfeatures = ['hint']\n"
    )


def test_ranking_scores_are_those_of_trec_eval(ranked: syntagma.Results) -> None:
    for run, scores in ranked.scores.groupby("run"):
        items = ranked.run(run).predictions("b").query("group not in ('test0', 'test1')")
        by_group = items.set_index("item").groupby("group")
        gold = {name: rows["gold"].astype(int).to_dict() for name, rows in by_group}
        ours = {name: rows["predicted"].to_dict() for name, rows in by_group}
        names = {"map": "map", "recip_rank": "mrr", "P_1": "p_at_1"}
        theirs = pd.DataFrame(pytrec_eval.RelevanceEvaluator(gold, set(names)).evaluate(ours))
        for name, metric in names.items():
            value = scores.set_index("metric")["value"][metric]
            assert value == pytest.approx(theirs.loc[name].mean())


def test_a_ranking_names_its_groups_and_a_weight_computes_no_matrix(ranked) -> None:
    assert syntagma.recompute_scores(ranked)["agrees"].all()
    assert set(ranked.scores["n"]) == {12}
    assert ranked.scores.query("metric == 'map'")["value"].min() > 0.6
    left_out = ranked.table("left_out", ranked.runs["run"][0]).query("set == 'test'")
    assert left_out[["group", "reason", "line"]].to_numpy().tolist() == [
        ["test0", "no right answer", 2],
        ["test1", "no wrong answer", 7],
    ]
    counts = ranked.stages["stage"].value_counts()
    assert (counts["gram"], counts["feature-gram"]) == (2 * len(SETS), len(SETS))
    ids = ranked.runs["run"]
    paired = stats.paired_bootstrap(ranked, ids[2], ids[0], "b", resamples=200)
    scores = ranked.scores.query("metric == 'map'")["value"].to_numpy()
    assert paired.difference == pytest.approx(scores[2] - scores[0])
    assert paired.ci_low <= paired.difference <= paired.ci_high


def test_the_winner_is_chosen_on_dev_and_scores_a_new_benchmark(program, ranked) -> None:
    dev = ranked.scores.query("metric == 'dev_map'").set_index("run")["value"]
    tuned = ranked.table("tuning").groupby("run")["value"].max()
    np.testing.assert_allclose(tuned[dev.index], dev)
    assert ranked.run("best").id == dev.idxmax()
    test = ranked.scores.query("metric == 'mrr'").set_index("run")["value"]
    assert ranked.run("best:b:mrr").id == test.idxmax()
    for run in ("term.trees.weight=3,learner.ranking=preference", "best:b:mrr", "best"):
        assert_model_predicts_as_its_job(program, ranked, run, "rank-test.tsv", *PARSE)
    stored = program.run(
        PARSER + "[[benchmark]]\nmodel = 'model.h5'\ntest = 'rank-dev.tsv'\ntask = 'ranking'\n"
        "features = ['hint']\n"
    )
    assert stored.scores["value"][0] == pytest.approx(dev.max())
    assert "learner" not in set(stored.stages["stage"])
    with pytest.raises(syntagma.InputError, match="only test scores"):
        stored.run("best")


def test_the_table_of_scores_is_fit_for_a_paper(ranked, tmp_path: Path) -> None:
    assert main([str(ranked.path), "-o", str(tmp_path / "r.html"), "--baseline", "best"]) == 0
    latex = (tmp_path / "r-files/scores.tex").read_text()
    assert r"Trees weight & Ranking & MAP (dev) & MAP \\" in latex
    best = ranked.scores.query("metric == 'map'").nlargest(1, "value").iloc[0]
    assert rf"\textbf{{{best['value']:.3f}}}" in latex
    assert f"{best['ci_low']:.3f}, {best['ci_high']:.3f}" in latex
    assert r"\label{tab:scores}" in latex
    assert "b map 97.5%" in (tmp_path / "r-files/scores.csv").read_text()
    assert "test0" in (tmp_path / "r-files/left-out.md").read_text()


def test_an_ablation_is_drawn_as_dots_and_not_as_curves(program, ranked, tmp_path: Path) -> None:
    results = program.run(
        PARSER
        + "[term.trees]\nkind = 'tk'\n[term.overlap]\nfeatures = ['ts']\n"
        + "[sweep]\n'term.trees.weight' = [1, 0]\n'term.overlap.weight' = [0, 1]\n"
        + "zip = [['term.trees.weight', 'term.overlap.weight']]\n"
        + sets("rank")
        + "task = 'ranking'\n"
    )
    assert main([str(results.path), "-o", str(tmp_path / "r.html")]) == 0
    assert [file.stem for file in tmp_path.glob("r-files/score-by-*.png")] == ["score-by-setting"]


def test_relations_are_learnt_from_the_path_and_the_entities(program, tmp_path: Path) -> None:
    random = np.random.default_rng(2)
    labels = ["Eats(e1,e2)", "Eats(e2,e1)", "Other", "Other"]
    for name in SETS:
        lines = []
        for i in range(24):
            one, two = ("e2", "e1") if i % 4 == 1 else ("e1", "e2")
            x, y, z = random.integers(4, size=3)
            verb = "eats" if i % 4 < 2 else "sees"
            text = f"<{one}>w{x}</{one}> {verb} w{z} <{two}>w{y}</{two}>"
            lines.append(f'{i}\t"{text}"\n{labels[i % 4]}\nComment:\n')
        (program.data / f"rel-{name}.txt").write_text("\n".join(lines))
    words = ["w0", "w1", "w2", "w3", "eats", "sees"]
    rows = [f"{word} {' '.join(map(str, random.normal(size=3)))}\n" for word in words]
    (program.data / "rel.vec").write_text("".join(rows))
    start = PARSER + "[vectors]\nmethod = 'file'\npath = 'rel.vec'\n[learner]\nc = 100\n"
    for sections in (
        "[kernel]\nkind = 'stk+1'\n",
        "[term.path]\nkind = 'tk'\n[term.around]\nkind = 'stk0'\nview = 'between'\n"
        "projection = 'grct'\n[term.words]\nkind = 'polynomial'\nfeatures = ['e1', 'path']\n",
    ):
        results = program.run(start + sections + sets("rel", "txt"))
        assert results.metrics["b"][0] == "relation_f1"
        assert results.scores["value"][0] == 1
        assert_model_predicts_as_its_job(program, results, "best", "rel-test.txt", *PARSE)
    assert syntagma.recompute_scores(results)["agrees"].all()
    assert results.table("confusion")["count"].tolist() == [6, 6, 12]
    assert results.table("baselines")["value"].tolist()[:2] == [0, 0.5]
    assert main([str(results.path), "-o", str(tmp_path / "r.html")]) == 0
    assert "always predicts Other" in (tmp_path / "r-files/classes-1-b.md").read_text()


@pytest.mark.parametrize("kind", ["ranking", "relations"])
def test_a_shipped_job_takes_a_plain_table(program: Program, kind: str) -> None:
    rows = ["qid,question,answer,label" if kind == "ranking" else "text,label"]
    for i in range(24):
        verb, right = ("eats", "sees")[i % 2], i % 3 == 0
        rows.append(
            f"{i // 3},who has t{i // 3},s{i % 5} has t{i // 3 if right else 99},{int(right)}"
            if kind == "ranking"
            else f"<e1>w{i % 5}</e1> {verb} <e2>w{i % 3}</e2>,{verb}"
        )
    table, job = program.data / f"{kind}.csv", program.data / f"{kind}.toml"
    table.write_text("\n".join(rows))
    program("init", kind, "--train", table, "--test", table, "-o", job)
    encoder = [sys.executable, str(SOURCE / "tests/support/stand_in_encoder.py"), "8"]
    text = job.read_text().replace('[parser]\nname = "spacy"\n', PARSER)
    text = re.sub(r"model = .*\n(layer = .*\n)?", f"command = {json.dumps(encoder)}\n", text)
    results = program.run(text.replace("[[benchmark]]", "[[benchmark]]\nname = 'b'"))
    assert results.scores["value"][0] == 1
    options = (*PARSE, "--encoder-command", " ".join(encoder))
    assert_model_predicts_as_its_job(program, results, "best", table.name, *options)


def test_a_group_without_a_right_answer_is_named_by_its_line(program, ranked) -> None:
    job = program.data / "unanswered.toml"
    job.write_text(PARSER + sets("rank") + "task = 'ranking'\n")
    command = [program._path, "run", job, "--out", program.folder / "out", "--dry-run"]
    printed = subprocess.run(command, capture_output=True, text=True, timeout=300).stderr
    assert "rank-test.tsv:2: this group has no right answer" in printed


def test_own_trees_and_features_give_the_kernel_that_the_terms_say(program: Program) -> None:
    random = np.random.default_rng(3)
    arrays = {}
    for name in SETS:
        x = arrays[name] = random.normal(size=(12, 3)) * [1, 10, 100]
        np.save(program.data / f"own-{name}.npy", x)
        trees = [f"(S (NN w{i % 3}) (VB v{i % 2}))" for i in range(12)]
        table = pd.DataFrame({"tree": trees, "label": ["p", "q"] * 6})
        table.to_csv(program.data / f"own-{name}.tsv", sep="\t", index=False)
        lines = [
            f"{'pq'[i % 2]} |BT:x| {tree} |ET| |BT:y| (A (B b{i % 4})) |ET| "
            f"|BV:bow| {name}{i}:1 all:{i} |EV|\n"
            for i, tree in enumerate(trees)
        ]
        (program.data / f"own-{name}.klp").write_text("".join(lines))
    files = sets("own") + "".join(f"{s}_features = 'own-{s}.npy'\n" for s in SETS)
    results = program.run("[term.t]\nweight = 2\n[term.x]\nkind = 'rbf'\ngamma = 0.3\n" + files)
    examples = results.run().examples("b", "test")
    train, test = (
        (arrays[s] - arrays["train"].mean(0)) / arrays["train"].std(0) for s in SETS[::2]
    )
    distances = ((test[:, None] - train) ** 2).mean(axis=2)
    expected = 2 * examples.blocks[0][:] + np.exp(-0.3 * distances)
    np.testing.assert_allclose(examples.kernel(), expected, atol=1e-5)
    npy = ("--features", program.data / "own-test.npy")
    assert_model_predicts_as_its_job(program, results, "", "own-test.tsv", *npy)

    for sections in ("", "[learner]\nmethod = 'linear'\n[kernel]\nkind = 'dtk'\ndimensions = 64\n"):
        results = program.run(sections + sets("own", "klp"))
        assert list(results.run().examples("b").terms) == ["tree-2", "features"]
        assert_model_predicts_as_its_job(program, results, "", "own-test.klp")

    assert "did you mean" in refusal(program, "[term.x]\nfeatures = ['fil']\n" + files)
    assert "no run reads" in refusal(
        program, f"[term.x]\nweight = 1\n[sweep]\n'term.y.weight' = [1, 2]\n{files}"
    )
    (program.data / "odd.tsv").write_text(
        "a\tt\tlabel\nwe go\t(S (X we) (X go))\tp\nthey sing\t(S (X it))\tq\n"
    )
    odd = "[[benchmark]]\ntrain = 'odd.tsv'\nfolds = 2\ncolumns = { a = 'a', tree = 't' }\n"
    assert "odd.tsv:3" in refusal(program, odd)


def test_a_verb_job_tunes_and_hands_on_its_winner(program: Program) -> None:
    start = (
        "corpus.files = 'corpus-*.conllu'\n"
        "triples = { patterns = 'rich', min_count = 1, min_noun_count = 3 }\n"
        "vectors = { weighting = 'ppmi', min_count = 3 }\n"
        "verbs = { model = 'relational', held_out = 0.3 }\n"
        "[[benchmark]]\ntest = 'pairs.txt'\n[[benchmark]]\ntest = 'senses.txt'\n"
    )
    sizes = "'vectors.dimensions' = [2, 12, 3, 1]\n"
    swept = program.run(f"{start}[sweep]\n{sizes}")
    for on, choice in (("", "best"), ("on = 'senses:spearman'\n", "best:senses:spearman")):
        tuned, winner = program.run(f"{start}[tune]\n{on}{sizes}"), swept.run(choice)
        assert list(tuned.scores["value"]) == list(swept.table("scores", winner.id)["value"])
        assert list(tuned.table("tuning")["chosen"]) == list(swept.runs["run"] == winner.id)
        assert (tuned.run("best").vectors()["owner::n"] == winner.vectors()["owner::n"]).all()
        phrases = ("owner run business", "executive manage agency")
        ours = program("similarity", tuned.path, *phrases)
        assert ours == program("similarity", swept.path, "--run", choice, *phrases)
    assert "did you mean" in refusal(program, f"{start}[tune]\non = 'sense'\n{sizes}")

    reused = program.run(
        f"vectors = {{ method = 'file', path = '{tuned.path.parent}' }}\nverbs.model = 'add'\n"
        "benchmark.test = 'pairs.txt'\n"
    )
    np.testing.assert_allclose(
        reused.run().vectors()["owner::n"], winner.vectors()["owner::n"], atol=1e-6
    )
