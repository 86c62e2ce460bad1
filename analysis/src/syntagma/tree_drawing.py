"""A tree as SVG."""

import html
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

_LETTER, _GAP, _LEVEL = 7.8, 14, 40  # in pixels, for a monospaced font of 13


@dataclass
class _Box:
    """A node, and the room that its subtree takes."""

    label: str
    is_word: bool
    children: list["_Box"]
    width: float
    left: float = 0
    depth: int = 0


def _label_width(label: str) -> float:
    return _GAP + _LETTER * sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in label)


def draw(nodes: Iterable[tuple[str, int, bool]]) -> str:
    """`nodes` are in post-order, each as its label, its number of children and if it is a word."""
    boxes: list[_Box] = []
    roots: list[_Box] = []
    for label, count, is_word in nodes:
        children = roots[len(roots) - count :]
        shown = "".join(c if c.isprintable() else " " for c in label)
        width = max(_label_width(shown), sum(child.width for child in children))
        boxes.append(_Box(shown, is_word, children, width))
        roots[len(roots) - count :] = [boxes[-1]]

    page = _Box("", False, roots, sum(root.width for root in roots), depth=-1)
    lines, texts = [], []
    for box in [page, *reversed(boxes)]:
        left = box.left + (box.width - sum(child.width for child in box.children)) / 2
        x, y = box.left + box.width / 2, 16 + _LEVEL * box.depth
        for child in box.children:
            child.left, child.depth, left = left, box.depth + 1, left + child.width
            if box is not page:
                lines.append(f"M{x:.0f} {y + 6}L{left - child.width / 2:.0f} {y + _LEVEL - 14}")
        if box is not page:
            style = ' font-style="italic"' if box.is_word else ""
            texts.append(f'<text x="{x:.0f}" y="{y}"{style}>{html.escape(box.label)}</text>')

    height = 24 + _LEVEL * max(box.depth for box in boxes)
    size = f'width="{page.width:.0f}" height="{height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="monospace" font-size="13" '
        f'text-anchor="middle"><rect {size} fill="white"/>'
        f'<path d="{"".join(lines)}" stroke="gray"/>{"".join(texts)}</svg>'
    )
