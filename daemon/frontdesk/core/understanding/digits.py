"""Reads codes and phone numbers, in figures or in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from frontdesk.core.understanding.words import CLOCK_MARK, PAUSES, Word


class Digits:
    def __init__(self, words: Mapping[str, Any], numbers: Mapping[str, int]) -> None:
        self._numbers = numbers
        self._sounds: Mapping[str, str] = words["digit_sounds"]
        self._repeats: Mapping[str, int] = words["repeats"]
        self._scales: Mapping[str, int] = words["scales"]
        self._between = frozenset({*PAUSES, CLOCK_MARK, "/", *words["between_digits"].split()})

    def read(self, words: Sequence[Word], start: int) -> tuple[str, int]:
        """The digits said from `start` on, and the index of the word after them. "Oh" or "for" alone is none."""
        groups: list[str] = []
        room = 0  # how many of the last group's closing zeros the next number may fill: "forty", "eight"
        repeat, end, sure = 1, start, False
        for place in range(start, len(words)):
            word = words[place].text
            if word in self._repeats:
                repeat, room = self._repeats[word], 0
            elif word in self._scales:
                room = self._scales[word]
                _scale(groups, room)
            elif figures := self._figures(word):
                if room == 2 and len(figures) == 1 and words[place - 1].text in self._scales:
                    room = 0  # "nine hundred one two three", but "nine hundred and one"
                room = _append(
                    groups, figures[0] * (repeat - 1) + figures, room, spoken=word in self._numbers and repeat == 1
                )
                repeat, sure = 1, sure or word not in self._sounds
            elif word in self._between and place > start:
                room *= word not in PAUSES or room > 2
                continue
            else:
                break
            end = place + 1
        return "".join(groups) if sure else "", end

    def is_doubtful(self, word: str) -> bool:
        """Whether a run of digits may as well begin after this word, or end before it."""
        return word in self._sounds or word in self._between

    def _figures(self, word: str) -> str:
        if word.isascii() and word.isdigit():
            return word
        return str(self._numbers[word]) if word in self._numbers else self._sounds.get(word, "")


def _append(groups: list[str], figures: str, room: int, spoken: bool) -> int:
    if len(figures) <= room and figures != "0":
        groups[-1] = groups[-1][: -len(figures)] + figures
    else:
        groups.append(figures)
    return int(spoken and len(figures) == 2 and figures.endswith("0") and figures != "10")


def _scale(groups: list[str], zeros: int) -> None:
    last = groups.pop() if groups else "1"
    hundreds_of_a_thousand = zeros == 2 and len(last) == 4 and last[1:3] == "00"  # "four thousand eight hundred"
    groups.append(f"{last[0]}{last[3]}00" if hundreds_of_a_thousand else last + "0" * zeros)
