"""Finds the values that each word could begin: numbers, weekdays, months."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from frontdesk.core.understanding.patterns import Step
from frontdesk.core.understanding.words import Word, fold

# What a number may stand for. Nobody books for a crowd, so "for ten" can only be an hour.
_NUMBER_TERMS = {
    "{number}": range(10_000),
    "{amount}": range(1, 400),
    "{digit}": range(10),
    "{few}": range(2, 7),
    "{crowd}": range(7, 20),
    "{hour}": range(25),
    "{fives}": range(5, 30, 5),
    "{day}": range(1, 32),
    "{late}": range(13, 32),  # a day of the month that is unlikely to be an hour
    "{twelve}": range(1, 13),
    "{year}": range(1900, 2100),
    "{yy}": range(100),
    "{aged}": range(60, 100),  # the end of a year, and of no day or time
}
_EARLY_HOURS = range(6, 10)  # 07:30 is on the 24-hour clock


class Terms:
    def __init__(self, words: Mapping[str, Any]) -> None:
        self._suffixes = frozenset(words["ordinal_suffixes"].split())
        units = dict(_numbered(words["numbers"], 0))
        ordinals = dict(_numbered(words["ordinals"], 1))
        tens = {word: 10 * value for word, value in _numbered(words["tens"], 2)}
        self.numbers = units | tens | _compounds(tens, units)
        self._named = {
            "{ordinal}": ordinals | _compounds(tens, ordinals),
            "{weekday}": dict(_numbered(words["weekdays"], 0)),
            "{weekdays}": dict(_numbered(words["every_weekday"], 0)),
            "{month}": dict(_numbered(words["months"], 1)),
        }
        self.vocabulary = frozenset(self.numbers).union(*self._named.values())
        self._named |= {  # everyday words, which are numbers only inside a pattern
            "{amount}": words["amounts"],
            "{hour}": words["hours"],
            "{fraction}": words["fractions"],
            "{opener}": dict.fromkeys(fold(words["openers"]).split(), 0),
            "{sound}": {word: int(digit) for word, digit in words["digit_sounds"].items() if digit != "0"},
        }
        self._words = self.vocabulary.union(*self._named.values())

    def names_a_day(self, word: str) -> bool:
        return word in self._named["{weekday}"] or word in self._named["{month}"]

    def steps(self, words: Sequence[Word], place: int) -> Iterator[Step]:
        word = words[place].text
        following = words[place + 1].text if place + 1 < len(words) else ""
        if len(word) == 1 and word.isalpha():
            yield Step("{letter}", place + 1, ord(word))
        if word.isascii() and word.isdigit():
            yield from self._figures(word, following, place + 1)
        elif word in self._words:
            # "twenty one" is one number, and never twenty followed by one.
            pair = f"{word} {following}"
            text, end = (pair, place + 2) if pair in self._words else (word, place + 1)
            if text in self.numbers:
                yield from _number(self.numbers[text], end, two_figures=self.numbers[text] > 9)
            yield from (Step(term, end, values[text]) for term, values in self._named.items() if text in values)

    def _figures(self, figures: str, following: str, end: int) -> Iterator[Step]:
        if len(figures) > 4:
            return
        value = int(figures)
        if following in self._suffixes:
            yield Step("{ordinal}", end + 1, value)
            return
        yield from _number(value, end, two_figures=len(figures) == 2)
        if len(figures) == 2 and value in _EARLY_HOURS:
            yield Step("{padded}", end, value)
        if len(figures) > 2 and value < 2400 and value % 100 < 60:
            yield Step("{clock}", end, value)


def _number(value: int, end: int, two_figures: bool) -> Iterator[Step]:
    yield from (Step(term, end, value) for term, values in _NUMBER_TERMS.items() if value in values)
    if two_figures and value < 60:
        yield Step("{minute}", end, value)


def _numbered(entries: Sequence[str], first: int) -> Iterator[tuple[str, int]]:
    return ((word, value) for value, entry in enumerate(entries, first) for word in fold(entry).split("|"))


def _compounds(tens: Mapping[str, int], units: Mapping[str, int]) -> dict[str, int]:
    return {
        f"{ten}{space}{unit}": high + low
        for ten, high in tens.items()
        for unit, low in units.items()
        if 0 < low < 10
        for space in ("", " ")
    }
