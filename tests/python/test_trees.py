"""Trees as people hold them."""

import ast
import pickle
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import nltk
import numpy as np
import pandas as pd
import pytest

import syntagma
from syntagma import InputError, as_tree

BRACKETS = "(S (NP (DT The) (NNS dogs)) (VP (VBD ran)))"
# Form, lemma, tags, head and relation. "on it" depends on "hearing", across "is due".
PARSE = [
    ("Hearing", "hearing", "NOUN", "NN", 2, "nsubj"),
    ("is", "be", "AUX", "VBZ", 0, "ROOT"),
    ("(", "(", "PUNCT", "-LRB-", 4, "punct"),
    ("due", "due", "ADJ", "JJ", 2, "acomp"),
    ("on", "on", "ADP", "IN", 1, "prep"),
    ("it", "it", "PRON", "PRP", 5, "pobj"),
]


class Doc:
    """What is read of spaCy's Doc and Span."""

    noun_chunks = None

    def __init__(self, rows, start=0):
        self.tokens = [
            SimpleNamespace(
                i=i, text=form, lemma_=lemma, pos_=upos, tag_=tag, dep_=relation,
                is_space=form.isspace(), is_sent_start=i == 0,
            )
            for i, (form, lemma, upos, tag, _, relation) in enumerate(rows)
        ]  # fmt: skip
        for token, row in zip(self.tokens, rows, strict=True):
            token.head = self.tokens[row[4] - 1] if row[4] else token
        del self.tokens[:start]

    def __iter__(self):
        return iter(self.tokens)


def stanza_sentence(rows, **more):
    names = ("text", "lemma", "upos", "xpos", "head", "deprel")
    words = [SimpleNamespace(**dict(zip(names, row, strict=True))) for row in rows]
    return SimpleNamespace(words=words, tokens=words, **more)


def test_every_form_of_constituents_is_the_same_tree():
    nested = ("S", ("NP", ("DT", "The"), ("NNS", "dogs")), ["VP", ["VBD", "ran"]])
    forms = [nested, nltk.Tree.fromstring(BRACKETS), nltk.ParentedTree("ROOT", [])]
    forms[2].append(nltk.ParentedTree.fromstring(BRACKETS))
    assert syntagma.as_trees(forms) == [as_tree(BRACKETS)] * 3
    assert str(as_tree(nested)) == BRACKETS
    chunks = nltk.Tree("S", [nltk.Tree("NP", [("The", "DT"), ("dogs", "NNS")]), ("ran", "VBD")])
    assert str(as_tree(chunks)) == "(S (NP (DT The) (NNS dogs)) (VBD ran))"


@pytest.mark.parametrize("word", ["(", ")", ":-)", "New York", "\\", "a\tb", "<&>", "日本"])
@pytest.mark.parametrize("labels", ["clean", "verbatim"])
def test_a_word_needs_no_escaping(word, labels):
    tree = as_tree(nltk.Tree("NP", [nltk.Tree("NN", [word])]), node_labels=labels)
    assert (tree.words, tree.size) == ([word], 3)
    drawn = [text.text for text in ElementTree.fromstring(tree._repr_svg_()) if text.text]
    assert drawn == ["NP", "NN", word.replace("\t", " ")]


@pytest.mark.parametrize("projection", ["binary", "flat", "grct", "lct", "dependency"])
def test_parsers_objects_give_the_trees_of_their_conllu(projection, tmp_path):
    lines = [
        "\t".join(map(str, (i, *r[:4], "_", *r[4:], "_", "_"))) for i, r in enumerate(PARSE, 1)
    ]
    (tmp_path / "a.conllu").write_text("\n".join(lines))
    (read,) = syntagma.read_trees(tmp_path / "a.conllu", projection=projection)
    spaced = Doc([*PARSE, ("\n", "\n", "SPACE", "_SP", 6, "dep")])
    objects = [Doc(PARSE), spaced, stanza_sentence(PARSE), "\n".join(lines)]
    objects.append(SimpleNamespace(sentences=[stanza_sentence(PARSE)]))
    objects.append(nltk.DependencyGraph(lines, cell_separator="\t"))
    assert syntagma.as_trees(objects, projection=projection) == [read] * 6

    # Each word gets its token's row, in whatever order the tree has it.
    tree = as_tree(spaced, vectors=np.eye(7), projection=projection)
    assert [PARSE[row][0] for row in tree.vectors.argmax(axis=1)] == tree.words
    copy = pickle.loads(pickle.dumps(tree))
    assert copy == tree != read and copy.words == tree.words


def test_a_span_is_rooted_where_heads_leave_it():
    assert str(as_tree(Doc(PARSE, start=4))) == "(PP (IN on) (PRP it))"


def test_stanzas_constituents_come_first():
    rows = [("Dogs", "dog", "NOUN", "NNS", 0, "root")]
    sentence = stanza_sentence(rows, constituency="(ROOT (NP (NNS Dogs)))")
    assert as_tree(sentence).brackets(heads=True) == "(NP[dog::n] (NNS[dog::n] Dogs))"
    assert str(as_tree(sentence, parse="dependency")) == "(NNS dogs)"


def test_a_program_keeps_its_names_and_constants():
    tree = as_tree(ast.parse("x = f('a (b')"))
    assert str(tree) == r"(Module (Assign (Name x) (Call (Name f) (Constant 'a\ \(b'))))"
    assert tree.words == ["x", "f", "'a (b'"]


@pytest.mark.parametrize("constant", ["a b", "  ", "f(x) :-)", r"\( \ \\", "\t\n", b"a b"])
def test_a_programs_brackets_read_back(constant):
    tree = as_tree(ast.parse(f"f({constant!r}, y)"))
    copy = as_tree(str(tree), node_labels="verbatim")
    assert copy == tree and copy.words == ["f", repr(constant), "y"]


def test_a_deep_tree_needs_no_recursion():
    nested, program = "x", ast.Name("x")
    for _ in range(5000):
        nested, program = ("NP", nested), ast.Await(program)
    assert syntagma.paired([nested, program], [nested, program]) == pytest.approx([1, 1])


def test_lists_come_in_any_container():
    two = [BRACKETS, "(NP (DT The) (NNS dogs))"]
    table = pd.DataFrame({"tree": two}, index=[7, 3])
    for given in (tuple(two), iter(two), np.array(two), table, table["tree"]):
        assert np.array_equal(syntagma.gram(given), syntagma.gram(two))
    assert syntagma.gram(nltk.Tree.fromstring(BRACKETS), BRACKETS) == pytest.approx(np.ones((1, 1)))
    assert syntagma.gram([], two).shape == (0, 2)
    assert syntagma.gram(["(())", (), BRACKETS])[:2].tolist() == [[0, 0, 0]] * 2


def test_files_keep_their_labels(tmp_path):
    (tmp_path / "a.klp").write_text(f"yes |BT:one| (NP (NN a)) |ET| |BT:two| {BRACKETS} |ET|\n")
    (tree,) = syntagma.read_trees(tmp_path / "*.klp", view="two")
    assert (str(tree), tree.target) == (BRACKETS, "yes")
    (tmp_path / "b.mrg").write_text(f"{BRACKETS}\n(S (NP\n")
    with pytest.raises(InputError, match=r"b\.mrg:2: .*unclosed"):
        syntagma.read_trees(tmp_path / "b.mrg")


def endless():
    tree = ["S"]
    tree.append(tree)
    return tree


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("(S (NP", "unclosed"),
        ("plain text", "not a tree"),
        ("", "not a tree"),
        ("(A \ud800)", "Unicode"),
        (None, "NoneType is not a tree"),
        (float("nan"), "float is not a tree"),
        (Path("trees.mrg"), "read_trees"),
        (("S", None), "NoneType"),
        ((("S",), "x"), "not a label"),
        (endless(), "contains itself"),
        (Doc([("a", "a", "", "", 0, "")]), "no dependencies"),
        (stanza_sentence([("a", "a", "X", "X", 1, "dep")]), "cycle"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_a_bad_tree_is_named(bad, cause):
    with pytest.raises(InputError, match=rf"^others\[1\]: .*{cause}"):
        syntagma.gram([BRACKETS], [BRACKETS, bad, bad], n_jobs=2)


def test_a_tree_keeps_its_settings_and_lends_them():
    flat = as_tree(Doc(PARSE), projection="flat")
    assert syntagma.gram([flat], [Doc(PARSE)])[0, 0] == pytest.approx(1)
    with pytest.raises(InputError, match=r"trees\[0\]: it was made with projection='flat'"):
        syntagma.gram([flat], projection="lct")
