"""Results, artifacts and exported learners of format 1 open."""

import shutil

import syntagma
from installed import BUILT, FORMAT_1, HERE, PROGRAM, InstalledTest, changed_stages, rows_of

VERBS, TREES = FORMAT_1 / "jobs/verbs-6b64d95c", FORMAT_1 / "jobs/trees-6e36e8b4"


class Results(InstalledTest):
    def test_the_program_and_the_package_read_every_table(self) -> None:
        for job in (VERBS, TREES):
            with syntagma.open(job) as results:
                self.assertTrue(syntagma.recompute_scores(results)["agrees"].all())
                for name in results.table_names:
                    with self.subTest(job=job.name, table=name):
                        rows = rows_of(self.output(PROGRAM, "export", job, "--table", name))
                        self.assertEqual(len(rows), len(results.table(name)))

    def test_merged_results_keep_their_scores(self) -> None:
        self.output(PROGRAM, "merge", VERBS, TREES, "-o", "both.h5")
        merged = rows_of(self.output(PROGRAM, "export", "both.h5"))
        stored = [value for job in (VERBS, TREES) for value in syntagma.open(job).scores["value"]]
        self.assertEqual([float(row["value"]) for row in merged], stored)

    def test_every_verb_model_gives_its_stored_prediction(self) -> None:
        first_items = syntagma.open(VERBS).predictions.drop_duplicates("run")
        self.assertEqual(len(first_items), 3)
        for row in first_items.itertuples():
            phrases = str(row.item).split(" | ")
            cosine = self.output(PROGRAM, "similarity", VERBS, *phrases, "--run", str(row.run))
            self.assertAlmostEqual(float(cosine), row.predicted, delta=1e-4)


class Artifacts(InstalledTest):
    def test_artifacts_are_exported_in_each_of_their_formats(self) -> None:
        formats = {
            "word-vectors": "word2vec word2vec-binary tsv hdf5",
            "triple-vectors": "word2vec word2vec-binary tsv hdf5",
            "verbs": "hdf5",
            "gram": "hdf5 tsv libsvm",
            "examples": "hdf5 libsvm",
            "learner": "hdf5",
        }
        for stage, names in formats.items():
            artifact = min(FORMAT_1.glob(f"artifacts/{stage}-{'?' * 16}"))
            for name in names.split():
                with self.subTest(stage=stage, format=name):
                    file = self.folder / f"{stage}-{name}"
                    self.output(PROGRAM, "export", artifact, "--format", name, "-o", file)
                    self.assertGreater(file.stat().st_size, 0)

    def test_a_job_runs_in_an_old_output_folder_and_gc_spares_it(self) -> None:
        out = shutil.copytree(FORMAT_1, self.folder / "out")
        self.output(PROGRAM, "demo-data", "demo", "--sentences", "400")
        job = self.write(
            "job.toml",
            'corpus.files = "demo/corpus-*.conllu"\n'
            'vectors = { dimensions = 4, min_count = 2, weighting = "ppmi" }\n',
        )
        self.output(PROGRAM, "run", job, "--out", out)
        stages = rows_of(self.output(PROGRAM, "export", out, "--table", "stages"))
        self.assertIn("corpus", {row["stage"] for row in stages})
        made_again = {row["stage"] for row in stages if row["cached"] == "0"}
        self.assertLessEqual(made_again, changed_stages())

        self.assertIn("3 runs: 3 done", self.output(PROGRAM, "status", out))
        self.output(PROGRAM, "gc", out)
        stored = [file.relative_to(FORMAT_1) for file in FORMAT_1.glob("artifacts/*/*")]
        self.assertEqual([file for file in stored if not (out / file).exists()], [])


class Learners(InstalledTest):
    def assert_predictions(self, printed: str, stored: str) -> None:
        """Numbers may differ by single precision's rounding, which depends on the processor."""
        for row, expected in zip(rows_of(printed), rows_of(stored), strict=True):
            if "decision" in expected:
                self.assertEqual(row["predicted"], expected["predicted"])
            number = "decision" if "decision" in expected else "predicted"
            self.assertAlmostEqual(float(row[number]), float(expected[number]), delta=1e-4)

    def test_exported_learners_predict_what_they_did(self) -> None:
        folder = HERE / "learners"
        parses = folder / "pairs-test.conllu"
        for name, texts in (
            ("svm-with-vectors", "texts-test.tsv"),
            ("pairs-with-lexicon", "pairs-test.tsv"),
            ("linear-with-landmarks", "texts-test.tsv"),
        ):
            model, stored = folder / f"{name}.h5", (folder / f"{name}.csv").read_text("utf-8")
            with self.subTest(name, by="the command"):
                printed = self.output(PROGRAM, "predict", model, folder / texts, "--parses", parses)
                self.assert_predictions(printed, stored)
            with self.subTest(name, by="a program"):
                self.assert_predictions(self.output(BUILT / "predict", model, parses), stored)
