"""Finds a person's name among other words."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import dropwhile, takewhile
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from frontdesk.core.context import Asking, Context
from frontdesk.core.names import plain
from frontdesk.core.understanding.scanner import Phrase
from frontdesk.core.understanding.words import PAUSES, QUERY, Word, fold

LONGEST_NAME = 80
_MOST_WORDS = 8
_MOST_GARBLED = 4
_CLUSTER = 3  # letters of a spelling that a recogniser writes as one word
_NEARLY = 0.65
_NAME = re.compile(r"[^\W\d_]+(?:(?:[ '’-]|\. ?)[^\W\d_]+)*")
_LEADS = ("pause", "yes", "no", "greeting", "correction", "introduction", "wait", "and")
_STALLING = ("wait", "doubt", "give_up", "repeat", "correction", "spelling")
_INERT = ("unknown", "filler", "approval", "so", "to", "or")


class Found(NamedTuple):
    name: str
    span: range  # of words
    part: int | None = None  # which word of the whole name it is, if only one was meant: "my surname is"


def is_name(text: str) -> bool:
    return 1 < len(text) <= LONGEST_NAME and _NAME.fullmatch(text) is not None


def likeness(first: str, second: str) -> float:
    return Indel.normalized_similarity(letters(first), letters(second))


def letters(name: str) -> str:
    return plain(name).replace(" ", "")


def _resembles(heard: str, name: str) -> bool:
    return any(likeness(one, other) >= _NEARLY for one in heard.split() for other in name.split())


class Names:
    def __init__(self, words: Mapping[str, Any], is_known: Callable[[str], bool]) -> None:
        self._is_known = is_known
        lists = {key: frozenset(fold(entry).split()) for key, entry in words["names"].items()}
        self._also, self._never, self._particles = lists["also"], lists["never"], lists["particles"]
        self._paired = lists["paired"]
        self._followers, self._endings = lists["followers"], tuple(lists["unlikely_endings"])

    def find(self, text: str, words: Sequence[Word], phrases: Sequence[Phrase], context: Context) -> list[Found]:
        """The names introduced as such. Failing those, any that stand alone."""
        asked = context.asking is Asking.NAME
        booking = any(phrase.has("book") for phrase in phrases)
        # "For Tom Morgan" names the patient, but not in "what is the number for Harbour Dental?".
        cues = (p for p in phrases if booking or asked or not (p.asked and p.slots.get("doubt") == 2))
        found = [name for cue in cues if (name := self._introduced(text, words, cue, asked))]
        # "My name is Let me think": a capital makes no name of the words that a phrase begins with.
        stalls = {phrase.start for phrase in phrases if phrase.has(*_STALLING) and phrase.end - phrase.start > 1}
        found = [name for name in found if name.span.start not in stalls]
        if found:  # "The name is Morgan, Alex Morgan"
            last = found[-1]
            fuller = (bare for bare in self._bare(text, words, phrases, asked) if bare.span.start == last.span.stop + 1)
            return [*found, *(bare for bare in fuller if last.name in bare.name.split())]
        alone = list(self._bare(text, words, phrases, asked))
        if asked and sum(len(bare.span) for bare in alone) < 2 and (garbled := self._garbled(text, words, phrases)):
            return [garbled]
        return [bare for bare in alone if asked or self._is_volunteered(text, words, bare, context)]

    def without_middle(self, name: str, keeping: Sequence[Word]) -> str:
        """Less the words between its first and last, which may be misheard: "Craig Surnham Wilson"."""
        kept, parts = self._particles | {word.text for word in keeping}, name.split()
        return " ".join(part for place, part in enumerate(parts) if place in (0, len(parts) - 1) or fold(part) in kept)

    def _garbled(self, text: str, words: Sequence[Word], phrases: Sequence[Phrase]) -> Found | None:
        """A name among other words, or one that the recogniser has written partly as everyday words: "So we Meyer"."""
        capitals = [text[word.start : word.end].istitle() and word.text not in self._never for word in words]
        strange = [capital and not self._is_known(word.text) for capital, word in zip(capitals, words, strict=True)]
        for start in range(1, len(words) - 1):
            if strange[start] and len(span := self._run(text, words, start, trust_capital=True)) > 1:
                return self._found(text, words, span, None)
        said = [*dropwhile(lambda phrase: phrase.has(*_LEADS), phrases)]
        said = [*takewhile(lambda phrase: not phrase.has("pause", "please", "thanks"), said)]
        span = range(said[0].start, said[-1].end) if said else range(0)
        inert = all(phrase.has(*_INERT) and not phrase.asked for phrase in said)
        if not (inert and 1 < len(span) <= _MOST_GARBLED and any(capitals[span.start + 1 : span.stop])):
            return None
        barred = any(words[place].text in self._never for place in span)
        return None if barred else self._found(text, words, span, None)

    def _is_volunteered(self, text: str, words: Sequence[Word], bare: Found, context: Context) -> bool:
        """Unasked, a name must mend or complete the one read back, or be whole and have capitals."""
        said = words[bare.span.start : bare.span.stop]
        alone = len(said) == sum(word.text not in PAUSES for word in words)
        strange = all(text[word.start].isupper() and not self._is_known(word.text) for word in said)
        if context.asking is Asking.CONFIRM and context.name:
            surname = alone and strange and " " not in context.name and not said[-1].text.endswith(self._endings)
            if surname or _resembles(bare.name, context.name):
                return True
        if alone and words[-1].text == QUERY:  # "Wheelchair Access?"
            return strange and len(said) > 1 and context.asking is not Asking.OPEN
        new = [not self._is_known(word.text) for word in said]
        capitals = all(text[word.start].isupper() or word.text in self._particles for word in said)
        return len(said) > 1 and (strange or (alone and capitals and any(new)))  # "Will Turner."

    def _introduced(self, text: str, words: Sequence[Word], phrase: Phrase, asked: bool) -> Found | None:
        if not phrase.has("introduction") or phrase.negated:
            return None
        doubt = 0 if asked else phrase.slots.get("doubt", 0)
        start = phrase.end + (doubt == 0 and phrase.end < len(words) and words[phrase.end].text in PAUSES)
        span = (doubt < 2 and self._pair(text, words, start, sure=doubt == 0)) or self._run(
            text, words, start, trust_capital=doubt == 0
        )
        if not span or ("doubt" in phrase.slots and not self._stands_apart(words, span)):
            return None
        if doubt and not text[words[start].start].isupper():
            # Without capitals, only the shape of a word tells "i'm alex" from "i'm starving".
            unlikely = words[start].text.endswith(self._endings) or words[start].text in self._also
            uncased = text.islower() or (text[1:].islower() and len(span) > 1)
            if doubt > 1 or not uncased or (unlikely and len(span) == 1):
                return None
        return self._found(text, words, span, phrase.slots.get("part"))

    def _bare(self, text: str, words: Sequence[Word], phrases: Sequence[Phrase], asked: bool) -> Iterator[Found]:
        end = 0
        for before, phrase in zip([None, *phrases], phrases, strict=False):
            if phrase.start >= end and (
                before is None or (before.has(*_LEADS) and (asked or not before.asked or before.has("pause")))
            ):
                span = (asked and self._pair(text, words, phrase.start, sure=True)) or self._run(
                    text, words, phrase.start, trust_capital=False
                )
                if span and self._stands_apart(words, span) and (found := self._found(text, words, span, None)):
                    end = span.stop
                    yield found

    def _stands_apart(self, words: Sequence[Word], span: range) -> bool:
        ends = span.stop == len(words) or words[span.stop].text in PAUSES | self._followers
        return ends or self._is_spelling(words, span.stop)

    def _pair(self, text: str, words: Sequence[Word], start: int, sure: bool) -> range | None:
        """Two words, of which one is a name only beside the other: "Sunday Okoro", "Ali Can"."""
        span = range(start, start + 2)
        others = [word.text for word in words[start : span.stop] if word.text not in self._paired]
        if span.stop > len(words) or len(others) != 1 or not self._stands_apart(words, span):
            return None
        if sure and others[0].isalpha() and not self._is_known(others[0]):
            return span
        # With less to go on ("June Friday", "I'm Tom March"), it takes capitals or the end of the clause.
        capitals = all(text[word.start].isupper() for word in words[start : span.stop])
        closes = span.stop == len(words) or words[span.stop].text in PAUSES
        namelike = others[0] in self._also or (others[0].isalpha() and not self._is_known(others[0]))
        return span if namelike and ((capitals or closes) if sure else (capitals and closes)) else None

    def _run(self, text: str, words: Sequence[Word], start: int, trust_capital: bool) -> range:
        """The words from `start` on that could be a name."""
        end = start
        for place in range(start, min(start + _MOST_WORDS, len(words))):
            word = words[place]
            written = text[word.start : word.end]
            glued = place == end > start and word.start - words[place - 1].end == 1 and text[word.start - 1] != " "
            barred = word.text in self._never or word.text in self._paired
            # After a whole name, a known word with a capital more likely opens the next sentence.
            runs_on = place - start > 1 and place + 1 < len(words) and words[place + 1].text not in PAUSES
            capital = written.istitle() and (trust_capital or place > start) and not (barred or runs_on)
            initials = (
                place == start and place + 1 < len(words) and words[place + 1].text not in PAUSES
            )  # "JJ Okoro", "LI Wei"
            run_together = (
                written.isupper() and 1 < len(written) <= _CLUSTER and not (text.isupper() or initials)
            )  # "Sharma, SH"
            if not word.text.isalpha() or run_together or self._is_spelling(words, place):
                break
            if word.text in self._particles and not (capital and place > start) and word.text not in self._also:
                continue  # part of the name only if more follows
            if not (glued or capital or word.text in self._also or not self._is_known(word.text)):
                break
            end = place + 1
        return range(start, end)

    @staticmethod
    def _is_spelling(words: Sequence[Word], place: int) -> bool:
        letters = [word.text for word in words[place : place + 5] if word.text not in PAUSES][:3]
        return len(letters) == 3 and all(len(letter) == 1 for letter in letters)

    def _found(self, text: str, words: Sequence[Word], span: range, part: int | None) -> Found | None:
        written = text[words[span.start].start : words[span.stop - 1].end].split()
        cased = not (text.islower() or text.isupper())
        name = " ".join(
            word if cased and (word != word.lower() or fold(word) in self._particles) else word.title()
            for word in written
        )
        return Found(name, span, part) if is_name(name) else None
