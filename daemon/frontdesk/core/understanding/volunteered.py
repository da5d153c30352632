"""Finds a phone number that nobody asked for and no words announce, by its shape alone."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from frontdesk.core import phones
from frontdesk.core.understanding.digits import Digits
from frontdesk.core.understanding.words import CLOCK_MARK, PAUSES, Word

_FEWEST_WHOLE = 9  # digits: a date has eight
_FEWEST_BEGUN = 6  # words of a number that is not whole
_MOST_TRIES = 3  # long runs in a sentence, as judging one is slow
_MOST_STRAYS = 3  # words at either end of a run that may be no part of the number


class Number(NamedTuple):
    digits: str
    span: range  # of words


class VolunteeredPhones:
    def __init__(self, digits: Digits, plus: Container[str], region: str | None) -> None:
        self._digits, self._plus, self._region = digits, plus, region

    def find(self, words: Sequence[Word], whole_only: bool) -> Number | None:
        start = tries = 0
        while start < len(words) and tries < _MOST_TRIES:
            digits, end = self._digits.read(words, start)
            run = range(start, end)
            if len(digits) >= _FEWEST_WHOLE and (number := self._whole(words, run)):
                return number
            if not whole_only and self._is_begun(words, run, digits):
                return self._number(words, start, end)
            start, tries = max(end, start + 1), tries + (len(digits) >= _FEWEST_WHOLE)
        return None

    def _whole(self, words: Sequence[Word], run: range) -> Number | None:
        """The run may have caught its neighbours: "at ten, 07700 900123 for Tuesday"."""
        breaks = [place for place in run if self._digits.is_doubtful(words[place].text)]
        for start in [run.start, *(place + 1 for place in breaks[:_MOST_STRAYS])]:
            for end in [run.stop, *reversed(breaks[-_MOST_STRAYS:])]:
                number = self._number(words, start, end)
                if len(number.digits) < _FEWEST_WHOLE or _has_a_date_or_time(words, number.span):
                    continue
                whole = phones.whole(number.digits, self._region)
                # Other figures can pass for a number once a trunk code is supplied.
                if isinstance(whole, str) and len(whole) <= len(number.digits) + whole.startswith("+"):
                    return number
        return None

    def _is_begun(self, words: Sequence[Word], run: range, digits: str) -> bool:
        """Said digit by digit from a zero on, as no list of hours is."""
        said = sum(words[place].text not in PAUSES for place in run)
        singly = said >= _FEWEST_BEGUN and len(digits) <= said + 2
        return singly and digits.startswith("0") and not _has_a_date_or_time(words, run)

    def _number(self, words: Sequence[Word], start: int, end: int) -> Number:
        digits, end = self._digits.read(words[:end], start)
        plus = start > 0 and words[start - 1].text in self._plus
        return Number("+" * plus + digits, range(start - plus, end))


def _has_a_date_or_time(words: Sequence[Word], span: range) -> bool:
    return any(words[place].text in (CLOCK_MARK, "/") for place in span)
