"""The Python package's names of 0.1 are where they were, and take the arguments that they took."""

import inspect
import pkgutil
from inspect import Parameter

import syntagma
from installed import FORMAT_1, PREFIX, InstalledTest, listed
from syntagma.report import cli


def positional(signature: inspect.Signature) -> list[str]:
    kinds = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
    return [name for name, parameter in signature.parameters.items() if parameter.kind in kinds]


class Package(InstalledTest):
    def test_the_package_is_the_installed_one(self) -> None:
        self.assertTrue(syntagma.__file__.startswith(str(PREFIX)), syntagma.__file__)

    def assert_takes(self, new: inspect.Signature, old: inspect.Signature) -> None:
        self.assertEqual(positional(new)[: len(positional(old))], positional(old))
        given = {n: None for n, p in old.parameters.items() if p.kind != Parameter.VAR_POSITIONAL}
        new.bind(**given)
        for name, parameter in old.parameters.items():
            if parameter.default is ...:
                self.assertIsNot(new.parameters[name].default, Parameter.empty, name)
            elif parameter.default is not Parameter.empty:
                self.assertEqual(new.parameters[name].default, parameter.default, name)

    def test_every_name_is_there_with_its_parameters(self) -> None:
        for line in listed("python-names.txt"):
            with self.subTest(line):
                name, bracket, parameters = line.partition("(")
                found = pkgutil.resolve_name(name)
                if bracket:
                    old = inspect.signature(eval(f"lambda {parameters[:-1]}: None"))
                    self.assert_takes(inspect.signature(found), old)

    def test_objects_have_their_attributes(self) -> None:
        results = syntagma.open(FORMAT_1 / "jobs/verbs-6b64d95c")
        run = results.run("verbs.model=cp")
        verbs = run.verbs()
        examples = (
            syntagma.open(FORMAT_1 / "jobs/trees-6e36e8b4").run().examples("synthetic-classes")
        )
        for value, names in (
            (results, "path attributes job_text table_names keys"),
            (run, "results id settings"),
            (verbs, "words model beta modifier_weight sharpness shares background"),
            (verbs["run"], "key arrays"),
            (verbs.words, "artifact shape"),
            (verbs.words.artifact, "folder"),
            (examples, "artifact targets similarities similarity_names blocks"),
            (examples.blocks[0], "artifact shape row_labels column_labels dtype"),
        ):
            self.assertEqual([name for name in names.split() if not hasattr(value, name)], [])
        self.assertIs(run.results, results)
        first = run.predictions("synthetic-senses").iloc[0]
        cosine = verbs.similarity(*first["item"].split(" | "))
        self.assertAlmostEqual(cosine, first["predicted"], delta=1e-5)
        self.assertEqual(examples.kernel().shape, (len(examples.targets),) * 2)

    def test_the_report_takes_every_flag(self) -> None:
        results = FORMAT_1 / "jobs/verbs-6b64d95c"
        page = self.folder / "page.html"
        flags = ["--title", "Old verbs", "--metric", "spearman", "--select-on", "synthetic-senses"]
        flags += ["--baseline", "verbs.model=add", "--page-only"]
        self.assertEqual(cli.main([str(results), "-o", str(page), *flags]), 0)
        self.assertIn("<h1>Old verbs</h1>", page.read_text(encoding="utf-8"))
        # This job sweeps one key, so a heat map is understood, and then refused.
        flags = ["--files", str(self.folder), "--heatmap", "verbs.model", "verbs.rank"]
        self.assertEqual(cli.main([str(results), "--output", str(page), *flags]), 2)
