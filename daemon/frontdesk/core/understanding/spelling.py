"""Mends a name by what is said about it: its letters, one letter, or one of its words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from frontdesk.core.understanding.names import LONGEST_NAME, Found, letters, likeness
from frontdesk.core.understanding.scanner import Phrase
from frontdesk.core.understanding.words import PAUSES, Word

_ALIKE = 0.5
_SAME_AGAIN = 0.75


class Spelling:
    def __init__(self, words: Mapping[str, Any]) -> None:
        self._repeats: Mapping[str, int] = words["repeats"]
        self._swaps: Mapping[str, str] = words["mistaken_letters"]
        self._as_in = [entry.split() for entry in words["as_in"]]

    def runs(self, text: str, words: Sequence[Word], fewest: int) -> Iterator[tuple[list[str], range]]:
        """Each run of letters said one by one: the words that it spells, and where it stands."""
        place = 0
        while place < len(words):
            spelt, end = self._run(text, words, place)
            if fewest <= len("".join(spelt)) <= LONGEST_NAME and len({*"".join(spelt)}) > 1:
                yield spelt, range(place, end)
            place = max(end, place + 1)

    def _run(self, text: str, words: Sequence[Word], start: int) -> tuple[list[str], int]:
        spelt, repeat, place, end = [""], 1, start, start
        while place < len(words):
            word = words[place]
            if word.text in self._repeats and repeat == 1:
                repeat = self._repeats[word.text]
            elif len(word.text) == word.end - word.start == 1 and word.text.isalpha():
                # "A-L-E-X M-O-R-G-A-N": among hyphens, a gap begins a new word.
                if spelt[-1] and text[word.end : word.end + 1] == "-" != text[word.start - 1] and repeat == 1:
                    spelt.append("")
                spelt[-1] += text[word.start].lower() * repeat
                place += self._example(words, place)
                repeat, end = 1, place + 1
            elif word.text not in PAUSES or place == start:
                break
            place += 1
        return spelt, end

    def _example(self, words: Sequence[Word], place: int) -> int:
        """How many words after a letter only illustrate it: "M as in Mike"."""
        following = [word.text for word in words[place + 1 : place + 4]]
        for link in self._as_in:
            if following[: len(link)] == link and "".join(following[len(link) :]).startswith(words[place].text):
                return len(link) + 1
        return 0

    def with_letter(self, name: str, words: Sequence[Word], phrase: Phrase) -> str:
        """Puts in one letter: "Meyer with a Y", "Allen with a double L"."""
        letter = words[phrase.end - 1].text[0]
        parts = name.split()
        named = words[max(phrase.start - 1, 0)].text
        if named in PAUSES:
            named = words[max(phrase.start - 2, 0)].text
        order = sorted(range(len(parts)), key=lambda index: (likeness(parts[index], named) < _ALIKE, -index))
        swaps = [(letter, letter * 2)] if "double" in phrase.slots else self._swaps_for(letter)
        for index in order:
            part = parts[index].lower()
            if letter * (1 + ("double" in phrase.slots)) in part:
                return name
            for wrong, right in swaps:
                head, found, tail = f"{part}$".rpartition(wrong)
                if found:
                    parts[index] = f"{head}{right}{tail}".rstrip("$").title()
                    return " ".join(parts)
        return name

    def _swaps_for(self, letter: str) -> list[tuple[str, str]]:
        swaps = (swap.partition(">") for swap in self._swaps.get(letter, "").split())
        return [(wrong, right or letter) for wrong, _, right in swaps]


def respelt(name: str | None, spelt: str) -> str:
    """The name with the word or words most like the letters replaced by them."""
    parts = name.split() if name else []
    spans = [(start, end) for start in range(len(parts)) for end in (start + 1, start + 2) if end <= len(parts)]
    start, end = max(spans, key=lambda span: likeness("".join(parts[slice(*span)]), spelt), default=(0, 0))
    old = parts[start:end]
    if likeness("".join(old), spelt) < _ALIKE:  # like none of them: people spell their surname
        return " ".join([*(parts[:-1] or parts), spelt.title()])
    cuts = [[spelt[:cut], spelt[cut:]] for cut in range(1, len(spelt))] if len(old) > 1 else [[spelt]]
    new = max(cuts, key=lambda cut: sum(likeness(a, b) + likeness(a[0], b[0]) for a, b in zip(old, cut, strict=True)))
    kept = [was if letters(was) == now else now.title() for was, now in zip(old, new, strict=True)]
    return " ".join([*parts[:start], *kept, *parts[end:]])


def amended(name: str | None, found: Found, adding: bool) -> str:
    """The name after a new one is given. A single word may put right one word of it, or be the surname it lacks."""
    parts = name.split() if name else []
    if not parts or (" " in found.name and found.part is None):
        return found.name
    if found.part == 0:
        return " ".join([found.name, *parts[1:]])
    if found.part is not None:
        return " ".join([*(parts[:-1] or parts), found.name])
    if adding and len(parts) == 1 and likeness(parts[0], found.name) < _SAME_AGAIN:
        return f"{name} {found.name}"
    index = max(range(len(parts)), key=lambda index: likeness(parts[index], found.name))
    if likeness(parts[index], found.name) < _ALIKE:
        return found.name
    return " ".join([*parts[:index], found.name, *parts[index + 1 :]])
