"""Takes personal details out of a sentence before a model sees it. In doubt, a word goes."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from frontdesk.core.context import Asking, Context
from frontdesk.core.names import plain, same_person
from frontdesk.core.understanding import Grammar
from frontdesk.core.understanding.terms import Terms

MASK = "[private]"

_WORD = re.compile(r"""[^\s,;:!?.…"“”«»()]+(?:[.:][^\s,;:!?.…"“”«»()]+)*""")
_CODED = re.compile(r"[\d@._]")
_SENTENCE_END = re.compile(r"[.?!]")


class Masker:
    def __init__(self, languages: Iterable[Mapping[str, Any]]) -> None:
        """It takes all the practice's languages, since a visitor may give a number in any of them."""
        self._numbers, self._cues, self._titles, self._links = set[str](), set[str](), set[str](), set[str]()
        numerals: set[str] = set()
        for language in languages:
            words = language["words"]
            terms = Terms(words)
            numerals |= {*terms.numbers, *words["scales"]}
            self._numbers |= {*terms.vocabulary, *words["scales"]}
            self._titles |= set(_parts(words["titles"]))
            self._cues |= set(_parts(language["masking"]["cues"]))
            self._links |= {*words["digit_sounds"], *words["repeats"], *_parts(words["names"]["particles"])}
        self._numeral = re.compile("|".join(map(re.escape, sorted(numerals, key=len, reverse=True))))

    def __call__(self, text: str, grammar: Grammar, context: Context) -> str:
        text = unicodedata.normalize("NFC", text)
        text = text.lower() if text.isupper() else text
        found = list(_WORD.finditer(text))
        hidden = self._personal(text, found, grammar, context)
        kept, place = [], 0
        # The "oh" of a phone number, the "van" of a name and the letters of a spelling go with their neighbours.
        for _, group in groupby(found, lambda word: word.start() in hidden or self._is_link(word[0])):
            run = list(group)
            if any(word.start() in hidden for word in run) or sum(len(word[0]) == 1 for word in run) > 1:
                kept += [text[place : run[0].start()], MASK]
                place = run[-1].end()
        return "".join([*kept, text[place:]])

    def _personal(self, text: str, found: list[re.Match[str]], grammar: Grammar, context: Context) -> set[int]:
        """Where the personal words start."""
        asked_for_name = Context(context.now, Asking.NAME)
        namelike = {word.start() for word in found if grammar.understand(word[0], asked_for_name).commands.name}
        hidden: set[int] = set()
        for before, word in zip([None, *found], found, strict=False):
            # A capital marks a name, but for one that opens a sentence or stands by itself, as in "I'm".
            ambiguous = self._opens(before, word) or re.match(r".(['’]|$)", word[0]) is not None
            capital = any(letter.isalpha() and not letter.islower() for letter in word[0])
            if (capital and (word.start() in namelike or not ambiguous)) or self._is_detail(word[0], context.name):
                hidden.add(word.start())
        # Details come in company, and without capitals any strange word may be a name.
        announced = not (self._cues | self._titles).isdisjoint(_parts(text))
        return hidden | namelike if hidden or announced or text.islower() else hidden

    def _opens(self, before: re.Match[str] | None, word: re.Match[str]) -> bool:
        if before is None:
            return True
        stopped = _SENTENCE_END.search(word.string, before.end(), word.start()) is not None
        return stopped and plain(before[0]) not in self._titles

    def _is_detail(self, word: str, name: str | None) -> bool:
        parts, known = _parts(word), [part for part in _parts(name or "") if len(part) > 1]
        return (
            _CODED.search(word) is not None
            or sum(len(part) == 1 for part in word.split("-")) > 1  # r-o-s-s-i
            or any(part in self._numbers or len(self._numeral.findall(part)) > 1 for part in parts)  # millenovecento
            or any(same_person(part, given) for part in parts for given in known)
        )

    def _is_link(self, word: str) -> bool:
        return len(word) == 1 or plain(word) in self._links


def _parts(text: str) -> list[str]:
    return plain(re.sub("['’]", " ", text)).split()
