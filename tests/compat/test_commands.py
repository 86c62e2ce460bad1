"""The commands and flags of 0.1 are accepted."""

import re
import shlex

from installed import HERE, PREFIX, PROGRAM, InstalledTest, listed


class Commands(InstalledTest):
    def test_every_flag_is_accepted(self) -> None:
        # The one unknown flag stops the command before any work, and the error lists every
        # argument that was not understood.
        for line in listed("commands.txt"):
            with self.subTest(line):
                refusal = self.attempt(PROGRAM, *shlex.split(line), "--unknown").stderr
                self.assertRegex(refusal, "not expected: --unknown;")

    def test_submit_takes_its_flags_and_passes_others_to_sbatch(self) -> None:
        self.output(PROGRAM, "demo-data", "demo", "--sentences", "400")
        site = self.write("site.toml", '[slurm]\naccount = "physics"\n')
        flags = ["--print", "--site", str(site), "--out", "elsewhere", "--set", "slurm.nodes=3"]
        job = HERE / "jobs/demo-verbs.toml"
        script = self.output(PROGRAM, "submit", job, *flags, "--qos=long")
        options = set(re.findall(r"^#SBATCH (.*)", script, flags=re.MULTILINE))
        self.assertLessEqual({"--account=physics", "--nodes=3", "--qos=long"}, options)
        self.assertIn("/elsewhere/", script)

    def test_init_writes_both_kinds_of_job(self) -> None:
        for kind in ("verbs", "trees"):
            self.output(PROGRAM, "init", kind)
            self.assertIn("[[benchmark]]", (self.folder / f"{kind}.toml").read_text("utf-8"))

    def test_the_program_gives_its_version(self) -> None:
        self.assertRegex(self.output(PROGRAM, "--version"), r"^syntagma \d+\.\d+")

    def test_the_scripts_are_installed(self) -> None:
        for name in ("syntagma-demo", "syntagma-install-parser"):
            done = self.attempt(PREFIX / "bin" / name, "--help")
            self.assertIn(f"usage: {name}", done.stdout + done.stderr)
        self.assertTrue((PREFIX / "bin/syntagma-report").is_file())
