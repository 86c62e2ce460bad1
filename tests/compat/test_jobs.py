"""The job keys and jobs of 0.1 are accepted, and their stages have the keys that they had."""

import glob
import os
import re
import tomllib
from pathlib import Path

from installed import BUILT, HERE, PROGRAM, InstalledTest, changed_stages, listed

JOBS = sorted(HERE.glob("jobs/*.toml"))
DEMO_JOBS = [job for job in JOBS if job.stem.startswith("demo-")]


def key_rows() -> list[list[str]]:
    return [[cell.strip() for cell in line.split("|")] for line in listed("job-keys.txt")]


class Keys(InstalledTest):
    def assert_read(self, jobs: list[Path]) -> None:
        printed = self.output(BUILT / "read_job", *jobs).splitlines()
        self.assertEqual(printed, [job.stem for job in jobs])

    def test_a_program_that_only_reads_jobs_reads_every_shipped_one(self) -> None:
        self.environment["SYNTAGMA_DATA"] = "data"
        self.assert_read(JOBS)

    def test_every_key_takes_its_choices_and_its_bounds(self) -> None:
        jobs = []
        for key, _, values in key_rows():
            for number, value in enumerate(values.split("; ")):
                if key.startswith("benchmark."):
                    given = {"train": '"x"', key.removeprefix("benchmark."): value}
                    text = "[[benchmark]]\n" + "".join(f"{k} = {v}\n" for k, v in given.items())
                else:
                    text = f"{key} = {value}\n"
                jobs.append(self.write(f"{key}-{number}.toml", text))
        self.assert_read(jobs)

    def test_the_program_has_every_key_with_its_default(self) -> None:
        defaults, section = {}, ""
        for line in self.output(PROGRAM, "keys").splitlines():
            if line.startswith("## "):
                section = "".join(f"{name}." for name in re.findall(r"\[(\w+)\]", line))
            elif line.startswith("| `"):
                name, _, default = (cell.replace("`", "").strip() for cell in line.split("|")[1:4])
                defaults[section + name] = default
        expected = {key: default for key, default, _ in key_rows()}
        self.assertEqual({key: defaults.get(key) for key in expected}, expected)


def input_bytes(job: Path) -> int:
    """The size of the files under $SYNTAGMA_DATA that a job names."""
    patterns = set(re.findall(r'"(\$\{SYNTAGMA_DATA\}[^"]*)"', job.read_text(encoding="utf-8")))
    files = {file for p in patterns for file in glob.glob(os.path.expandvars(p))}  # noqa: PTH207
    return sum(Path(file).stat().st_size for file in files)


class Plans(InstalledTest):
    def setUp(self) -> None:
        super().setUp()
        # WordNet's files and a parser's version go into stage keys. Planning needs no more of
        # them, so these stand-ins give the same keys on every machine.
        for word_class in ("noun", "verb", "adj", "adv"):
            for name in (f"index.{word_class}", f"data.{word_class}", f"{word_class}.exc"):
                self.write(f"wordnet/{name}", "stand-in\n")
        for parser in ("corenlp", "spacy"):
            self.write(f"{parser}/command", "sh\n-c\necho stand-in\nparser\n")
        self.environment["WNSEARCHDIR"] = str(self.folder / "wordnet")
        self.environment["SYNTAGMA_PARSERS"] = str(self.folder)
        if data := os.environ.get("SYNTAGMA_DATA"):
            self.environment["SYNTAGMA_DATA"] = str(Path(data).resolve())

    def planned(self, job: Path, *options: str) -> set[str]:
        """The names of the job's artifacts."""
        plan = self.output(PROGRAM, "run", job, "--dry-run", *options)
        return set(re.findall(r"^[a-z-]+-[0-9a-f]{16}\b", plan, flags=re.MULTILINE))

    def assert_keys_kept(self, job: Path) -> None:
        planned = self.planned(job)
        frozen = tomllib.loads((HERE / "lists/stage-keys.toml").read_text("utf-8"))[job.stem]
        if input_bytes(job) != frozen.pop("input_bytes"):
            self.skipTest("it plans, but on other data than its keys were listed for")
        kept = {name[:-10] for name in planned}
        changed = {
            stage
            for stage, keys in frozen.items()
            if any(f"{stage}-{key}" not in kept for key in keys.split())
        }
        self.assertFalse(
            changed - changed_stages(),
            "these stages would not reuse what 0.1 made; if that is meant, say why in "
            "tests/compat/lists/changed-stages.txt",
        )

    def test_the_demo_jobs_keep_their_stage_keys(self) -> None:
        self.output(PROGRAM, "demo-data", "demo")
        for job in DEMO_JOBS:
            with self.subTest(job.name):
                self.assert_keys_kept(job)

    def test_the_papers_jobs_plan_and_keep_their_stage_keys(self) -> None:
        jobs = [job for job in JOBS if job not in DEMO_JOBS]
        if not os.environ.get("SYNTAGMA_DATA"):
            self.skipTest(f"without SYNTAGMA_DATA, {len(jobs)} jobs are read but not planned")
        for job in jobs:
            with self.subTest(job.name):
                self.assert_keys_kept(job)

    def test_every_kernel_and_verb_model_plans(self) -> None:
        self.output(PROGRAM, "demo-data", "demo", "--sentences", "400")
        for line in listed("models.txt"):
            job, key, names = line.split(" | ")
            with self.subTest(key):
                sweep = f"sweep.{key}={names.split(', ')}"
                plan = self.output(PROGRAM, "run", HERE / "jobs" / job, "--dry-run", "--set", sweep)
                runs = int(re.findall(r"(\d+) runs", plan)[-1])
                self.assertGreaterEqual(runs, len(names.split(", ")))
