"""XML as a tree of elements that know their lines. Nothing is fetched or expanded."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import unescape
from typing import NoReturn
from xml.parsers import expat

from blockgames.errors import InputError, TooLargeError

DEEPEST, MOST_ELEMENTS = 50, 3_000_000


@dataclass(slots=True)
class Node:
    """An XML element. Its name and the names of its attributes are in upper case."""

    line: int
    name: str
    attributes: dict[str, str]
    text: str = ""
    children: list["Node"] = field(default_factory=list)
    _by_name: dict[str, list["Node"]] | None = None

    def all(self, name: str) -> Sequence["Node"]:
        """The element's children with this name."""
        if self._by_name is None:
            self._by_name = defaultdict(list)
            for child in self.children:
                self._by_name[child.name].append(child)
        return self._by_name.get(name, ())

    def text_of(self, name: str) -> str:
        """The text of the first child with this name, which is empty if there is no such child."""
        return next((child.text for child in self.all(name)), "")

    def value_of(self, name: str) -> str:
        """An attribute, or else the text of the child that stands in for it."""
        return self.attributes.get(name, "").strip() or self.text_of(name)


def read_xml(text: str) -> Node:
    """The outermost element. Expat reads a DTD only through a handler, and it is given none."""
    if text.count("<") - text.count("</") > MOST_ELEMENTS:
        raise TooLargeError(f"there are more than {MOST_ELEMENTS:,} elements")
    parser, document = expat.ParserCreate(), Node(0, "", {})
    open_nodes: list[tuple[Node, list[str]]] = [(document, [])]

    def start(name: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber + skipped_lines
        if len(open_nodes) > DEEPEST:
            raise TooLargeError(f"line {line}: elements nest over {DEEPEST} deep")
        node = Node(line, name.upper(), {key.upper(): value for key, value in attributes.items()})
        open_nodes[-1][0].children.append(node)
        open_nodes.append((node, []))

    def end(_name: str) -> None:
        node, pieces = open_nodes.pop()
        node.text = " ".join("".join(pieces).split())

    def refuse_declaration(*_: object) -> NoReturn:
        line = parser.CurrentLineNumber + skipped_lines
        raise InputError(f"line {line}: entities and attributes may not be declared in the file")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda piece: open_nodes[-1][1].append(piece)
    # With a DTD that is not read, expat would drop a name such as &eacute; without a word.
    parser.SkippedEntityHandler = lambda name, _: open_nodes[-1][1].append(unescape(f"&{name};"))
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse_declaration
    # XML allows no space before its declaration, but people leave some.
    body = text.lstrip()
    skipped_lines = text.count("\n", 0, len(text) - len(body))
    try:
        parser.Parse(body, True)
    except expat.ExpatError as error:
        line, cause = error.lineno + skipped_lines, expat.ErrorString(error.code)
        raise InputError(f"line {line}: not valid XML: {cause}") from None
    return document.children[0]
