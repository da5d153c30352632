"""The patterns of a language file, compiled into one graph that is walked word by word.

A pattern has words, `(one|other)`, `[optional]`, `<macro>`, `@anchor`, `{term}` or `{slot:term}` for a value,
`^word` for the word before, and `>` before words that must follow but are left for the next phrase.
It has no repetition, so a match costs the same however long the sentence is.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from frontdesk.core.understanding.words import fold

Payload = TypeVar("Payload")
Slots = dict[str, int]

_ELEMENT = re.compile(r"[()\[\]|]|[^\s()\[\]|]+")
_CUT = ">"
SKIP = "~"  # the first step from a word that a pattern may pass over: "let me just check"
MACRO = re.compile(r"<(\w+)>")


class Step(NamedTuple):
    """One way to read on from a place in a sentence: as a word, an `@anchor` or a `{term}`."""

    key: str
    end: int
    value: int = 0


class Match(NamedTuple, Generic[Payload]):
    payload: Payload
    end: int
    reach: int  # the end, with the words after a `>`
    slots: Slots
    rank: int  # the order in which the patterns were added


class _Node:
    __slots__ = ("edges", "join", "rank", "slot")

    def __init__(self, slot: str = "") -> None:
        self.edges: dict[str, list[_Node]] = {}
        self.slot = slot  # filled by the step that leads here
        self.join: _Node | None = None  # where the alternatives of a group meet again
        self.rank: int | None = None  # of the pattern that ends here


class Patterns(Generic[Payload]):
    def __init__(self, macros: Mapping[str, str]) -> None:
        self._macros = macros
        self._root = _Node()
        self._payloads: list[Payload] = []
        self.vocabulary: set[str] = set()

    def add(self, pattern: str, payload: Payload) -> None:
        elements = _ELEMENT.findall(fold(self._expand(pattern)))
        self.vocabulary.update(elements)
        for node in self._group(iter(elements), [self._root]):
            node.rank = len(self._payloads)
        self._payloads.append(payload)

    def matches(self, steps: Sequence[Sequence[Step]], start: int) -> Iterator[Match[Payload]]:
        """Every way in which a pattern covers some words from `start` on."""
        paths: list[tuple[_Node, int, Slots]] = [(self._root, start, {})]
        while paths:
            node, place, slots = paths.pop()
            if node.rank is not None and place > start:
                values = {slot: value for slot, value in slots.items() if slot != _CUT}
                yield Match(self._payloads[node.rank], slots.get(_CUT, place), place, values, node.rank)
            if node.join:
                paths.append((node.join, place, slots))
            if edges := node.edges:
                if _CUT in edges:
                    paths += [(to, place, {**slots, _CUT: place}) for to in edges[_CUT]]
                skips = place > start and steps[place][0].key == SKIP
                for key, end, value in (*steps[place], *steps[place + 1]) if skips else steps[place]:
                    if key in edges:
                        paths += [(to, end, {**slots, to.slot: value} if to.slot else slots) for to in edges[key]]

    def _expand(self, pattern: str) -> str:
        return MACRO.sub(lambda macro: f"({self._expand(self._macros[macro[1]])})", pattern)

    def _group(self, elements: Iterator[str], entry: list[_Node]) -> list[_Node]:
        """Adds the elements up to the closing bracket, and gives the nodes on which they may end."""
        ends: list[_Node] = []
        here = entry
        for element in elements:
            if element in ")]":
                break
            if element == "|":
                ends += here
                here = entry
            elif element in "([":
                join = _Node()
                for node in self._group(elements, here):
                    node.join = join
                here = [join] if element == "(" else [*here, join]
            else:
                here = [_link(here, element)]
        return ends + here


def _link(sources: list[_Node], element: str) -> _Node:
    slot = ""
    if element[0] == "{":
        slot, _, term = element[1:-1].partition(":")
        element = f"{{{term or slot}}}"
    node = _Node(slot)
    for source in sources:
        source.edges.setdefault(element, []).append(node)
    return node
