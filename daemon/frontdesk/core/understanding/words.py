"""Cuts a sentence into words and pauses."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

COMMA, STOP, QUERY = ",", ".", "?"
PAUSES = frozenset({COMMA, STOP, QUERY})
CLOCK_MARK = ":"

_PIECE = re.compile(
    r"""(?P<clock>(?<=\d)[:.](?=\d\d(?!\d)))
      | (?P<word>[^\W\d_]+(?:['’`"][^\W\d_]+)*|\d+)
      | (?P<comma>\.{3,}|[,:…—–]|\s-+|--+)
      | (?P<stop>[.!;\n])
      | [^\s'’‘`"“”«»()*_\-]""",
    re.VERBOSE,
)
_MARKS = {"clock": CLOCK_MARK, "comma": COMMA, "stop": STOP}
_APOSTROPHES = str.maketrans('’`"', "'''")


class Word(NamedTuple):
    text: str  # folded
    start: int  # where it stands in the sentence
    end: int


def fold(text: str) -> str:
    """In lower case, and without accents."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


class Tokenizer:
    def __init__(self, words: Mapping[str, Any]) -> None:
        self._same = {fold(form): fold(full).split() for full, forms in words["same"].items() for form in forms.split()}
        self._elisions = frozenset(words["elisions"].split())
        self._contractions: Mapping[str, str] = words["contractions"]
        self._abbreviations = frozenset(words["abbreviations"].split())
        self._hesitations = frozenset(words["hesitations"].split())

    def __call__(self, text: str) -> tuple[list[Word], bool]:
        """The words, less hesitations, and whether the last thing said was one."""
        words: list[Word] = []
        hesitating = False
        for word in self._pieces(text):
            if word.text in self._hesitations:
                hesitating = True
                if words and words[-1].text == COMMA:
                    words.pop()
            elif word.text not in PAUSES:
                hesitating = False
                words.append(word)
            elif words and not hesitating:
                self._pause(words, word)
        return words, hesitating

    def _pause(self, words: list[Word], pause: Word) -> None:
        last = words[-1].text
        shortened = last in self._abbreviations or (len(last) == 1 and last.isalpha())
        if last in PAUSES and pause.text == QUERY:
            words[-1] = pause
        elif last not in PAUSES and not (shortened and pause.text == STOP):
            words.append(pause)

    def _pieces(self, text: str) -> Iterator[Word]:
        for piece in _PIECE.finditer(text):
            start, end = piece.span()
            word = _MARKS.get(piece.lastgroup or "") or fold(piece[0].translate(_APOSTROPHES))
            elided, apostrophe, rest = word.partition("'")
            if apostrophe and elided in self._elisions:
                yield Word(elided, start, start + len(elided))
                word, start = rest, start + len(elided) + 1
            for part in self._same.get(word) or self._uncontracted(word):
                yield Word(part, start, end)

    def _uncontracted(self, word: str) -> list[str]:
        stem, _, ending = word.rpartition("'")
        if stem and ending in self._contractions:
            return [stem.replace("'", ""), self._contractions[ending]]
        return [word.replace("'", "")]
