"""Other libraries' trees, in the three forms that the compiled module reads.

Those are a string of brackets, bytes of CoNLL-U, and nested sequences. An object is known by its
attributes, so none of the libraries is imported.
"""

import ast
from collections.abc import Iterable, Iterator
from os import PathLike
from typing import Any

from syntagma.errors import InputError

_MOST_NODES = 50_000  # kMaxTreeNodes
_GRAPH_CELLS = ("word", "lemma", "ctag", "tag")


def _is_spacy(item: Any) -> bool:
    return hasattr(type(item), "noun_chunks")


def _is_stanza_sentence(item: Any) -> bool:
    return hasattr(item, "words") and hasattr(item, "tokens")


def is_one_tree(item: Any) -> bool:
    """Whether it is a tree, where a list of trees could stand too. A tuple is taken for a list."""
    if isinstance(item, list):
        return hasattr(item, "label")
    return isinstance(item, str | bytes) or _is_spacy(item) or not isinstance(item, Iterable)


def _conllu_line(number: int, cells: Iterable[Any], head: int | None, relation: str | None) -> str:
    values = (number, *cells, None, head, relation, None, None)
    return "\t".join("_" if v is None else " ".join(str(v).split()) or "_" for v in values) + "\n"


def _spacy_sentences(text: Any) -> Iterator[str]:
    """White space is left out. In a Span, a word whose head lies outside is a root."""
    sentences: list[list[Any]] = [[]]
    for token in text:
        if token.is_sent_start:
            sentences.append([])
        if not token.is_space:
            sentences[-1].append(token)
    for tokens in filter(None, sentences):
        if not any(token.dep_ for token in tokens):
            raise InputError("this text has no dependencies; run a spaCy pipeline with a parser")
        numbers = {token.i: number for number, token in enumerate(tokens, 1)}
        for token in tokens:
            head = token.head
            while head.is_space and head.head.i != head.i:
                head = head.head
            cells = (token.text, token.lemma_, token.pos_, token.tag_)
            number = 0 if head.i == token.i else numbers.get(head.i, 0)
            yield _conllu_line(numbers[token.i], cells, number, token.dep_)
        yield "\n"


def _stanza_sentence(sentence: Any) -> Iterator[str]:
    brackets = getattr(sentence, "constituency", None)
    if brackets is not None:
        yield f"# constituency = {' '.join(str(brackets).split())}\n"
    elif any(word.head is None for word in sentence.words):
        raise InputError("this sentence has no parse; add Stanza's depparse or constituency")
    for number, word in enumerate(sentence.words, 1):
        cells = (word.text, word.lemma, word.upos, word.xpos)
        yield _conllu_line(number, cells, word.head, word.deprel)
    yield "\n"


def _ast_parts(node: ast.AST) -> tuple[str, list[Any]]:
    """Names and constants are words. Load, Store and Del follow from the rest, and are left out."""
    if isinstance(node, ast.Constant):
        return "Constant", [repr(node.value)]
    children = []
    for _, field in ast.iter_fields(node):
        for value in field if isinstance(field, list) else [field]:
            if isinstance(value, ast.AST | str) and not isinstance(value, ast.expr_context):
                children.append(value)
    return type(node).__name__, children


def _stanza_parts(node: Any) -> tuple[str, list[Any]]:
    return node.label or "", [child if child.children else child.label for child in node.children]


def _nested(root: Any) -> list[Any]:
    """Without recursion, since a long chain of operators is a deep tree."""
    parts = _ast_parts if isinstance(root, ast.AST) else _stanza_parts
    nodes = [[root]]
    for node in nodes:
        if len(nodes) > _MOST_NODES:
            raise InputError(f"the tree has more than {_MOST_NODES} nodes; split it")
        node[0], children = parts(node[0])
        for child in children:
            if not isinstance(child, str):
                nodes.append(child := [child])
            node.append(child)
    return nodes[0]


def _text_source(text: str) -> str | bytes:
    start = text.lstrip()
    if start.startswith("("):
        return text
    if start.count("\t") >= 7:
        return text.encode()
    if "(" not in text:
        raise InputError(
            f"{text[:40]!r} is not a tree; give brackets, as in '(NP (DT a) (NN dog))', parse "
            "plain text first, or read a file with syntagma.read_trees"
        )
    return text


def _is_no_label(first: Any) -> bool:
    if isinstance(first, str):
        return first.startswith("(") and first.rstrip().endswith(")") and " " in first
    return isinstance(first, tuple | list | ast.AST) or hasattr(first, "words") or _is_spacy(first)


def conllu_of(item: Any) -> bytes | None:
    """Of a parse by spaCy or Stanza, or NLTK's DependencyGraph; None for other objects."""
    if hasattr(item, "to_conll") and hasattr(item, "nodes"):
        words = (node for number, node in sorted(item.nodes.items()) if number > 0)
        return "".join(
            _conllu_line(w["address"], (w[c] for c in _GRAPH_CELLS), w["head"], w["rel"])
            for w in words
        ).encode()
    if _is_spacy(item):
        return "".join(_spacy_sentences(item)).encode()
    if _is_stanza_sentence(item):
        return "".join(_stanza_sentence(item)).encode()
    if hasattr(item, "sentences"):
        return "".join(line for s in item.sentences for line in _stanza_sentence(s)).encode()
    return None


def source_of(item: Any) -> Any:
    """Raises InputError if `item` is no tree."""
    if isinstance(item, str):
        return _text_source(item)
    if isinstance(item, tuple | list):
        if item and not hasattr(item, "label") and _is_no_label(item[0]):
            raise InputError(
                "it begins with a tree, and not a label; give each tree as an item of the list"
            )
        return item
    if isinstance(item, ast.AST) or (hasattr(item, "children") and hasattr(item, "label")):
        return _nested(item)
    if (parse := conllu_of(item)) is not None:
        return parse
    if isinstance(item, PathLike):
        raise InputError("a path is not a tree; read the file with syntagma.read_trees")
    raise InputError(
        f"a {type(item).__name__} is not a tree; give brackets, nested tuples, an ast node, or a "
        "parse by NLTK, spaCy or Stanza, and '(())' for a missing one"
    )


def tokens_of(item: Any) -> list[str]:
    """All of a parser's tokens, of which a tree may leave some out; none for other objects."""
    if _is_spacy(item):
        return [token.text for token in item]
    sentences = [item] if _is_stanza_sentence(item) else getattr(item, "sentences", [])
    return [word.text for sentence in sentences for word in sentence.words]
