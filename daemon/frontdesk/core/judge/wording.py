"""Reads a sentence with the `[claims]` table of a language file. It finds what is said, and judges nothing."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

WORD = re.compile(r"\d+(?:[:.]\d\d)?(?:st|nd|rd|th)?|[^\W\d_]+|[^\w\s,.;:!?'\"()“”‘’…–\N{EM DASH}*&/-]")
_PAUSE = r"[,;!?()…–\N{EM DASH}]|[.:](?!\d)|\s-\s"
_CAPITALISED = re.compile(r"(?<=[\s:,(/-])[A-Z][^\W\d_]*")
# As in "221 Baker Street" or "A-1 Dental Care". A plain number of one or two digits could be an hour.
_NUMBER_IN_NAME = re.compile(r"(?:\b\d+(?:\d\d|[Tt]h|[/|]\d+)|(?<=\b[A-Z])-?[\d+]+)(?= ([A-Z][a-z]+) \w)")


@dataclass(frozen=True)
class Sentence:
    text: str  # in lower case, respelt, and without its courtesies
    words: tuple[str, ...]
    names: frozenset[str]  # the words that had a capital, other than the first
    claims: frozenset[str]  # keys of `[claims.kinds]`
    unclaimed: frozenset[str]  # the words that are no part of a claim, a day or a time
    asks: bool  # it is a question, or opens as one, or as an offer or a request
    restates: bool  # it opens with a detail, as in "So, Tuesday at ten."
    states: bool  # it holds a statement that is none of the known claims
    greets: bool


class Wording:
    def __init__(self, table: Mapping[str, Any]) -> None:
        def pattern(alternatives: Iterable[str]) -> re.Pattern[str]:
            return re.compile(rf"\b(?:{'|'.join(map(expand, alternatives))})(?!\w)")

        def expand(text: str) -> str:
            return re.sub(r"<(\w+)>", lambda name: f"(?:{table['macros'][name[1]]})", text)

        self.vocabulary = frozenset(table["vocabulary"].split())
        self.denials = frozenset(table["denials"].split())
        self.number = pattern([r"\d+(?:[:.]\d\d)?(?:st|nd|rd|th)?", *table["numbers"]])
        self.calendar = pattern(table["calendar"])
        self.money = pattern(table["money"])
        self.participle = pattern(table["participles"])
        self.topics = {topic: pattern(words) for topic, words in table["topics"].items()}
        self._respellings = [(pattern([old]), new) for old, new in table["respell"]]
        self._courtesies = re.compile(rf"^(?:\s*{pattern(table['courtesies']).pattern})+")
        self._checking = pattern(table["checking"])
        self._tentative = pattern(table["tentative"])
        self._leads_on = pattern(table["leads_on"])
        self._greeting = pattern(table["greetings"])
        self.question = pattern(table["questions"])
        self._asking = pattern([*table["questions"], *table["requests"]])
        self._restating = pattern([*table["restating"], self.number.pattern, self.calendar.pattern])
        self._statement = pattern(table["statements"])
        self._joiner = pattern(table["joiners"])
        self._kinds = {kind: pattern(words) for kind, words in table["kinds"].items()}
        self._shortened = re.compile(rf"\b({'|'.join(table['abbreviations'].split())}|(?<!')[^\W\d_])\.", re.IGNORECASE)

    def split(self, text: str) -> tuple[list[str], str]:
        """The whole sentences, and the rest. A last "10." may go on as "10.30", and "Dr." ends nothing."""
        masked = self._shortened.sub(r"\1 ", text)
        sentences, start = [], 0
        for end in re.finditer(r"(?:[?!。\n]|(?<!\d)\.|\.(?=\D))[?!.\"”’)]*", masked):
            sentence = text[start : end.end()].strip()
            if not self._leads_on.search(sentence.casefold().replace("’", "'")):
                sentences.append(sentence)
                start = end.end()
        return [sentence for sentence in sentences if sentence], text[start:].lstrip()

    def sentences(self, text: str) -> list[str]:
        whole, rest = self.split(text)
        return [*whole, rest] if rest else whole

    def read(self, sentence: str) -> Sentence:
        letters = "".join(c for c in unicodedata.normalize("NFKC", sentence) if not unicodedata.combining(c))
        written = self._shortened.sub(r"\1", letters.replace("’", "'"))
        text = _NUMBER_IN_NAME.sub(self._unless_date, written).casefold()
        greets = bool(self._greeting.search(text))
        for old, new in self._respellings:
            text = old.sub(new, text)
        clauses = [bare for clause in re.split(_PAUSE, text) if (bare := self._courtesies.sub("", clause).strip(' "'))]
        text = ", ".join(clauses)
        checks = bool((sentence.endswith("?") or self._checking.search(text)) and self.calendar.search(text))
        claims, states, unclaimed = set[str](), False, []
        for part in (part for clause in clauses for part in self._joiner.split(clause)):
            part = self._tentative.sub("", part) if checks else part
            kinds, rest = self._claims(part)
            claims |= kinds
            states |= not kinds and bool(self._statement.search(part))
            unclaimed += WORD.findall(self.number.sub(" ", self.calendar.sub(" ", rest)))
        return Sentence(
            text,
            tuple(WORD.findall(text)),
            frozenset(map(str.casefold, _CAPITALISED.findall(written))),
            frozenset(claims),
            frozenset(unclaimed),
            asks=checks or bool(self._asking.match(text)) or sentence.endswith("?"),
            restates=bool(self._restating.match(text)),
            states=states,
            greets=greets,
        )

    def _unless_date(self, number: re.Match[str]) -> str:
        return number[0] if self.calendar.match(number[1].casefold()) else ""

    def _claims(self, text: str) -> tuple[set[str], str]:
        """In the file's order, each taking its words away: "fully booked" is not "booked", nor "not free" "free"."""
        kinds = set()
        for kind, words in self._kinds.items():
            text, found = words.subn(" ", text)
            if found:
                kinds.add(kind)
        return kinds, text
