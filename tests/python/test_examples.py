"""The examples of the guide, the README and the docstrings."""

import doctest
import re

import pytest

import syntagma
import syntagma.sklearn
from conftest import SOURCE

PUBLIC = [
    getattr(module, name) for module in (syntagma, syntagma.sklearn) for name in module.__all__
]


@pytest.fixture(autouse=True)
def in_the_folder_of_the_guide(folder, model_file, verbs_file, vectors, monkeypatch):
    monkeypatch.chdir(folder)


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_a_pages_examples_run(page):
    """A block after a comment that begins "needs" is left out."""
    text = (SOURCE / page).read_text(encoding="utf-8")
    blocks = re.findall(r"(?<!-->\n)^```python\n(.*?)^```", text, flags=re.DOTALL | re.MULTILINE)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_docstrings_examples_give_what_they_say():
    runner, finder = doctest.DocTestRunner(), doctest.DocTestFinder()
    for thing in filter(callable, PUBLIC):
        for test in finder.find(thing, globs={"syntagma": syntagma}):
            runner.run(test)
    assert runner.failures == 0 and runner.tries > 25
