"""The exact reader. It gives the values, the plainest commands, and the only yes."""

import unicodedata
from collections.abc import Container, Mapping, Sequence
from datetime import datetime
from typing import Any

from frontdesk.core.commands import Detail, Nod, PartOfPhone, Set, Understood, Yes, commands, setting
from frontdesk.core.context import Asking, Context
from frontdesk.core.practice import Practice
from frontdesk.core.understanding import keywords, schedule, scope, values
from frontdesk.core.understanding.catalogue import Catalogue
from frontdesk.core.understanding.consent import consents
from frontdesk.core.understanding.dictation import Dictation
from frontdesk.core.understanding.ending import Ending
from frontdesk.core.understanding.scanner import Scan, Scanner
from frontdesk.core.understanding.terms import Terms
from frontdesk.core.understanding.words import Tokenizer, Word, fold
from frontdesk.core.wishes import Times

LONGEST_SENTENCE = 2000  # characters


class Grammar:
    def __init__(self, language: Mapping[str, Any], practice: Practice) -> None:
        words = language["words"]
        self._practice = practice
        self._tokenize = Tokenizer(words)
        terms = Terms(words)
        catalogue = Catalogue(words, practice, self._tokenize)
        self._scan = Scanner(language, terms, catalogue)
        self._ending = Ending(words)
        self._dictation = Dictation(
            words, terms.numbers, lambda w: w in self._scan.vocabulary or catalogue.has(w), practice
        )
        self._firm = frozenset(fold(words["firm_yes"]).split())

    def understand(self, text: str, context: Context) -> Understood:
        if len(text) > LONGEST_SENTENCE:
            return Understood()
        text = unicodedata.normalize("NFC", text)
        words, hesitating = self._tokenize(text)
        if not words:
            return Understood(commands(Nod()), unfinished=True) if hesitating else Understood()
        scan = self._read(words, context)
        dictated = self._dictation(text, words, scan.phrases, context)
        if dictated.places:
            scan = self._read(words, context, dictated.places)
        phrases = scan.phrases
        said = keywords.read(phrases, context).plus(
            setting(Detail.NAME, dictated.name),
            setting(Detail.PHONE, dictated.phone),
            setting(Detail.CODE, dictated.code),
            setting(Detail.REMINDER, dictated.reminder),
            None if dictated.phone_start is None else PartOfPhone(dictated.phone_start),
        )
        said = keywords.settled(values.added(said, phrases, context, self._practice), phrases)
        # A sound after a full stop adds nothing, though after a yes it may be the start of a doubt.
        hesitating &= Nod() not in said and (context.asking is Asking.CONFIRM or not phrases[-1].has("stop"))
        unfinished = hesitating or dictated.unfinished or self._ending.is_open(*scan)
        firm = any(word.text in self._firm for p in phrases if p.has("yes") for word in words[p.start : p.end])
        if not unfinished and consents(phrases, said, context, firm):
            said = said.plus(Yes())
            if said.times and context.time and not said.asks_about_values:  # "yes, the morning" restates the offer
                said = said.without(Detail.TIME).plus(Set(Detail.TIME, Times(context.time, context.time)))
        has_other_words = any(phrase.has("unknown", "or") for phrase in phrases)
        asks, denies = any(phrase.asked for phrase in phrases), any(phrase.negated for phrase in phrases)
        return Understood(said, unfinished, has_other_words, asks, denies)

    def familiarity(self, text: str) -> float:
        """The share of the sentence's words that this language knows. Figures belong to none."""
        words = [word.text for word in self._tokenize(text[:LONGEST_SENTENCE])[0] if word.text.isalpha()]
        return sum(word in self._scan.vocabulary for word in words) / max(len(words), 1)

    def mentions(self, text: str, now: datetime) -> list[schedule.Mention]:
        """Every day and time that the text names, in order, whether affirmed, denied or corrected."""
        if len(text) > LONGEST_SENTENCE:
            return [schedule.Mention(impossible=True)]  # unread, so not to be vouched for
        context = Context(now)
        return schedule.mentions(self._scan(self._tokenize(text)[0], context).phrases, context)

    def _read(self, words: Sequence[Word], context: Context, dictated: Container[int] = ()) -> Scan:
        scan = self._scan(words, context, dictated)
        scope.mark(scan.phrases)
        return scan
