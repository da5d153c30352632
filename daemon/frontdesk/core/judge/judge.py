"""The judge of a sentence.

It does not look for lies, whose wording has no end. A sentence passes only if it is on the screen, or if all its words
are known and it is a courtesy, a question, or a claim that the facts bear out. A wrong refusal costs little: the desk's
own sentence is said instead.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache, partial
from typing import Any

from frontdesk.core.facts import Facts
from frontdesk.core.judge.faults import Fault
from frontdesk.core.judge.slots import borne_out, names_all
from frontdesk.core.judge.wording import Sentence, Wording
from frontdesk.core.names import plain, same_person
from frontdesk.core.practice import Practice
from frontdesk.core.pronounce import pronounce
from frontdesk.core.understanding import Grammar
from frontdesk.core.understanding.schedule import Mention
from frontdesk.core.visit.tasks import TASKS

LONGEST_SENTENCE = 400  # characters
# The writes that make each kind of claim true.
MADE_TRUE_BY = {
    kind: {task for task in TASKS if kind in TASKS[task].claims} for recipe in TASKS.values() for kind in recipe.claims
}


class Judge:
    def __init__(self, language: Mapping[str, Any], practice: Practice) -> None:
        self.wording = Wording(language["claims"])
        self.spell = partial(pronounce, language=language)
        self._mentions = Grammar(language, practice).mentions
        services = [word for service in practice.services for word in (service.name, *service.also)]
        people = [person.name for person in practice.practitioners]
        self._known = self.wording.vocabulary | set(plain(" ".join([practice.name, *services, *people])).split())
        self._screen = lru_cache(maxsize=1)(self._read_screen)

    def fault(self, text: str, facts: Facts) -> Fault | None:
        """Why this one sentence may not be heard."""
        if len(text) > LONGEST_SENTENCE:
            return Fault.RAMBLING
        sentence, screen = self.wording.read(text), self._screen(facts.lines)
        if sentence.greets and screen and not any(line.greets for line in screen):
            return Fault.REPEATING
        if "code" in self._topics(sentence) and self.wording.number.search(sentence.text):
            return Fault.FALSE_FIGURE
        if not sentence.words or any(sentence.words == line.words for line in screen):
            return None
        return self._false_claim(sentence, facts) or self._unvouched(sentence, screen)

    def may_begin(self, text: str, facts: Facts) -> bool:
        """Whether a sentence may be heard this far, however it goes on: only courtesies and a question's start may."""
        if len(text) > LONGEST_SENTENCE:
            return False
        start, screen = self.wording.read(text), self._screen(facts.lines)
        if start.greets and not any(line.greets for line in screen):
            return False
        if not start.words:
            return text.endswith(",")  # "You're welcome" may go on "to come on Sunday"
        if not self.wording.question.match(start.text) or start.claims or self._unvouched(start, screen):
            return False
        names_values = self.wording.number.search(start.text) or self.wording.calendar.search(start.text)
        return not names_values or any(line.words[: len(start.words)] == start.words for line in screen)

    def conveyed(self, said: Sequence[str], phrases: Sequence[str], facts: Facts) -> int:
        """How many of the phrases, from the first on, were put across by the sentences that were said."""
        sentences = [sentence for text in said if (sentence := self.wording.read(text)).words]
        for count, phrase in enumerate(phrases):
            for text in self.wording.sentences(phrase):
                # The visitor answers whatever was asked last.
                among = sentences[-1:] if text.endswith("?") and phrases[-1].endswith(text) else sentences
                if not said or not self._among(text, among, facts.now):
                    return count
        return len(phrases)

    def holds(self, heard: str, phrase: str, values: Iterable[str], now: datetime) -> bool:
        """Whether what a recogniser heard of a phrase holds its values: days and times by meaning, names by sound."""
        return all(self._holds(heard, phrase, value, now) for value in values)

    def _holds(self, heard: str, phrase: str, value: str, now: datetime) -> bool:
        if not any(character.isalpha() or character == ":" for character in value):
            return self._digit_by_digit(value) in self._digit_by_digit(heard)
        if any(map(str.isdigit, value)) and self._mentions(value, now):
            return set(self._mentions(heard, now)) == set(self._mentions(phrase, now))
        words, length = plain(self.spell(heard)).split(), len(plain(value).split())
        runs = (words[start : start + size] for size in range(1, length + 3) for start in range(len(words)))
        return any(same_person(" ".join(run), self.spell(value)) for run in runs)

    def _digit_by_digit(self, text: str) -> str:
        spaced = re.sub(r"\d", r" \g<0> ", text)
        return f" {plain(self.spell(spaced))} "

    def _false_claim(self, sentence: Sentence, facts: Facts) -> Fault | None:
        task = facts.committed and facts.committed[0]
        if any(task not in MADE_TRUE_BY[claim] for claim in sentence.claims & MADE_TRUE_BY.keys()):
            return Fault.FALSE_WRITE
        if "staff" in sentence.claims and not facts.staff_coming:
            return Fault.FALSE_STAFF
        mentions = self._mentions(sentence.text, facts.now)
        if self.wording.money.search(sentence.text) or self._has_stray_number(sentence.text, mentions, facts.now):
            return Fault.FALSE_FIGURE
        unread = not mentions and self.wording.calendar.search(sentence.text)
        return Fault.FALSE_SLOT if unread or not borne_out(mentions, sentence.claims, facts) else None

    def _has_stray_number(self, text: str, mentions: list[Mention], now: datetime) -> bool:
        """A number is part of a day or a time only if they change without it."""
        without = (text[: number.start()] + text[number.end() :] for number in self.wording.number.finditer(text))
        return any(self._mentions(rest, now) == mentions for rest in without)

    def _unvouched(self, sentence: Sentence, screen: Sequence[Sentence]) -> Fault | None:
        if sentence.unclaimed & self.wording.denials:
            return Fault.UNVOUCHED
        unknown = sentence.unclaimed.difference(self._known, sentence.names, *(line.words for line in screen))
        if len(unknown) > self._leeway(sentence) or any(map(self.wording.participle.match, unknown)):
            familiar = sum(word in self._known for word in sentence.words)
            return Fault.OFF_SUBJECT if familiar > len(sentence.words) / 4 else Fault.OTHER_LANGUAGE
        return (
            Fault.UNVOUCHED if sentence.states or not (sentence.asks or sentence.restates or sentence.claims) else None
        )

    def _leeway(self, sentence: Sentence) -> int:
        """How many unknown words may pass. A question on the desk's business asserts nothing, and may name people."""
        if sentence.claims or not sentence.asks:
            return 0
        return 3 if self.wording.calendar.search(sentence.text) else 1 if self._topics(sentence) else 0

    def _among(self, text: str, sentences: Sequence[Sentence], now: datetime) -> bool:
        true, spelt = self._read_screen((text,))
        if not true.words or any(sentence.words in (true.words, spelt.words) for sentence in sentences):
            return True
        topics, values = self._topics(true), self._mentions(true.text, now)
        if not (true.claims or (text.endswith("?") and (topics or values))):
            return False
        return any(
            sentence.claims == true.claims
            and self._topics(sentence) >= topics
            and names_all(self._mentions(sentence.text, now), values)
            for sentence in sentences
        )

    def _topics(self, sentence: Sentence) -> set[str]:
        return {topic for topic, words in self.wording.topics.items() if words.search(sentence.text)}

    def _read_screen(self, lines: tuple[str, ...]) -> list[Sentence]:
        """Each sentence as it is written, and as it is said."""
        sentences = (sentence for line in lines for sentence in self.wording.sentences(line))
        return [self.wording.read(form) for sentence in sentences for form in (sentence, self.spell(sentence))]
