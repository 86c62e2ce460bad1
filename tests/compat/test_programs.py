"""C++ programs written against 0.1 find the package, and print what they printed then."""

import re

from installed import BUILT, HERE, PREFIX, PROGRAM, InstalledTest


class Programs(InstalledTest):
    def test_the_example_compares_two_trees(self) -> None:
        # Each tree has six fragments, and they share three.
        self.assertEqual(self.output(BUILT / "tree_kernel"), "0.5\n")

    def test_the_algebra_target_brings_lapack(self) -> None:
        self.assertEqual(self.output(BUILT / "eigenvalues"), "1 3\n")

    def test_a_users_kernel_gets_nystrom_features(self) -> None:
        expected = ["exact 1", "no features", "normalized 0.5"]
        self.assertEqual(self.output(BUILT / "own_kernel").splitlines(), expected)

    def test_a_users_stages_run_through_the_engine(self) -> None:
        self.output(PROGRAM, "demo-data", "demo", "--sentences", "400")
        printed = self.output(BUILT / "own_stage", "out", HERE / "jobs/demo-trees.toml")
        expected = [
            "key: powers-e27a550b3cfb95e8",  # as 0.1 named it
            "sums: 30 34",  # 1 + 4 + 9 + 16, and each with 1 added
            "wins: 4",
            "cached: 1 0",
            "merged wins: 4 4 4",
            "refused, with the key to lower",
            "order: 3 5 square 49",
            "shipped job: 0",
            "tests: sign_items",
        ]
        self.assertEqual(printed.splitlines(), expected)

    def test_a_later_version_would_answer_a_request_for_0_1(self) -> None:
        # CMake makes the version file by putting the version into a template, so putting another
        # in its place gives the file of that release.
        (file,) = PREFIX.glob("lib*/**/cmake/syntagma/syntagma-config-version.cmake")
        text = file.read_text(encoding="utf-8")
        installed = re.findall(r'set\(PACKAGE_VERSION "([\d.]+)"\)', text)[0]
        self.write("later/syntagma-config.cmake", "")
        self.write(
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.22)\nproject(user NONE)\n"
            "find_package(syntagma 0.1 REQUIRED PATHS later NO_DEFAULT_PATH)\n",
        )
        for version in ("0.1.1", "0.2.0", "1.0.0"):
            with self.subTest(version):
                self.write(f"later/{file.name}", text.replace(installed, version))
                self.output("cmake", "-G", "Ninja", "-S", ".", "-B", version)
