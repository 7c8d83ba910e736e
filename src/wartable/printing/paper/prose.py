"""Markdown as Typst code. Every word travels as a string, so none is ever taken for markup."""

import re
from collections.abc import Callable, Iterable

from markdown_it.tree import SyntaxTreeNode

from wartable.engine.display.rulebook import markdown_reader

_FIGURE_MM_PER_UNIT = 0.14
_TALLEST_FIGURE_MM = 88
_SHORT_CELL, _MANY_COLUMNS = 14, 7
_WRAPPERS = {"strong": "strong", "em": "emph", "blockquote": "ruling", "paragraph": "par"}


def string(words: str) -> str:
    """A Typst string that holds exactly these words."""
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda found: f"\\u{{{ord(found[0]):x}}}", words) + '"'


def array(items: Iterable[str]) -> str:
    return "(" + "".join(f"{item}," for item in items) + ")"


def aspect(svg: str) -> tuple[float, float]:
    """The width and height of a picture, in its own units."""
    found = re.search(r'viewBox="\S+ \S+ (\S+) (\S+)"', svg)
    return (float(found[1]), float(found[2])) if found else (640, 480)


class Prose:
    """Calls the functions of `template.typ`.

    An image that is alone in its paragraph is a figure, as large as may be if it has no caption.
    Any other is an icon.
    """

    def __init__(self, svg_at: Callable[[str], str], icon_mm: float) -> None:
        self._svg_at = svg_at
        self._icon_mm = icon_mm

    def convert(self, markdown: str) -> str:
        tokens = markdown_reader().parse(markdown)
        return self._inside(SyntaxTreeNode(tokens))

    def _inside(self, node: SyntaxTreeNode) -> str:
        return "{[];" + ";".join(map(self._node, node.children)) + "}"

    def _node(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "text":
                return string(node.content)
            case "softbreak" | "hardbreak":
                return '" "'
            case "code_inline" | "fence" | "code_block":
                return f"raw({string(node.content)}, block: {str(node.block).lower()})"
            case "heading":
                return f"heading(level: {node.tag[1]}, {self._inside(node)})"
            case "bullet_list" | "ordered_list":
                kind = "list" if node.type == "bullet_list" else "enum"
                return f"{kind}(tight: false, ..{array(map(self._inside, node.children))})"
            case "table":
                return self._table(node)
            case "image":
                return f"box(picture({string(self._svg(node))}, height: {self._icon_mm}mm))"
            case "paragraph" if image := _lone_image(node):
                return self._figure(image)
        return f"{_WRAPPERS.get(node.type, '')}({self._inside(node)})"

    def _svg(self, image: SyntaxTreeNode) -> str:
        return self._svg_at(str(image.attrs["src"]))

    def _figure(self, image: SyntaxTreeNode) -> str:
        svg = self._svg(image)
        width, height = aspect(svg)
        scale = _FIGURE_MM_PER_UNIT if image.children else 1
        breadth = width * min(scale, _TALLEST_FIGURE_MM / height)
        return f"illustration({string(svg)}, {breadth:.1f}mm, {self._inside(image)})"

    def _table(self, table: SyntaxTreeNode) -> str:
        heads, *rows = (row.children for part in table.children for row in part.children)
        columns = zip(heads, *rows, strict=True)
        lengths = [sum(len(cell.children[0].content) for cell in column) for column in columns]
        cells = array(self._inside(cell) for row in rows for cell in row)
        # The column with the most to say takes the room that is left, if any has much to say.
        wordy = max(lengths) > _SHORT_CELL * (len(rows) + 1) or len(lengths) < _MANY_COLUMNS
        widest = lengths.index(max(lengths)) if wordy else "none"
        return f"listing({array(map(self._inside, heads))}, {widest}, ..{cells})"


def _lone_image(paragraph: SyntaxTreeNode) -> SyntaxTreeNode | None:
    first, *rest = paragraph.children[0].children
    return first if first.type == "image" and not rest else None
