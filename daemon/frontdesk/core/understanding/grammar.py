"""From a sentence to its meaning."""

import unicodedata
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from frontdesk.core.context import Asking, Context
from frontdesk.core.meaning import Act, Detail, Meaning, Task
from frontdesk.core.practice import Practice
from frontdesk.core.understanding import intent, schedule, scope
from frontdesk.core.understanding.catalogue import Catalogue
from frontdesk.core.understanding.consent import consents
from frontdesk.core.understanding.days import NoSuchDay, Vague, only
from frontdesk.core.understanding.dictation import Dictation
from frontdesk.core.understanding.ending import Ending
from frontdesk.core.understanding.health import SIGNS
from frontdesk.core.understanding.scanner import Phrase, Scan, Scanner
from frontdesk.core.understanding.terms import Terms
from frontdesk.core.understanding.words import Tokenizer, Word, fold
from frontdesk.core.wishes import Days, Times

LONGEST_SENTENCE = 2000  # characters
_DETAILS = {"day": Detail.DATE, "time": Detail.TIME, "service": Detail.SERVICE, "practitioner": Detail.PRACTITIONER}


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

    def understand(self, text: str, context: Context) -> Meaning:
        if len(text) > LONGEST_SENTENCE:
            return Meaning()
        text = unicodedata.normalize("NFC", text)
        words, hesitating = self._tokenize(text)
        if not words:
            return Meaning(frozenset({Act.BACKCHANNEL}), unfinished=True) if hesitating else Meaning()
        scan = self._read(words, context)
        dictated = self._dictation(text, words, scan.phrases, context)
        if dictated.places:
            scan = self._read(words, context, dictated.places)
        phrases = scan.phrases
        acts = intent.acts(phrases, context)
        # A sound after a full stop adds nothing, though after a yes it may be the start of a doubt.
        hesitating &= Act.BACKCHANNEL not in acts and (context.asking is Asking.CONFIRM or not phrases[-1].has("stop"))
        meaning = Meaning(
            acts=acts,
            task=intent.task(phrases),
            name=dictated.name,
            phone=dictated.phone,
            phone_start=dictated.phone_start,
            code=dictated.code,
            reminder=dictated.reminder,
            unfinished=hesitating or dictated.unfinished or self._ending.is_open(*scan),
            has_other_words=any(phrase.has("unknown", "or", *SIGNS) for phrase in phrases),
        )
        meaning = _with_schedule(self._with_choices(meaning, phrases), phrases, context)
        meaning = intent.settled(_with_topics(_with_option(meaning, phrases, context), phrases), phrases)
        firm = any(word.text in self._firm for p in phrases if p.has("yes") for word in words[p.start : p.end])
        return _agreed(meaning, context) if consents(phrases, meaning, context, firm) else meaning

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

    def _with_choices(self, meaning: Meaning, phrases: Sequence[Phrase]) -> Meaning:
        if meaning.task is None and meaning.acts & {Act.ASKS_UNKNOWN, Act.ASKS_ADVICE}:  # "how much is a check-up?"
            phrases = [phrase for phrase in phrases if not (phrase.asked and "service" in phrase.slots)]
        services, person = (
            [self._practice.services[index].name for index in _services(phrases)],
            _last(phrases, "practitioner"),
        )
        further = [p.slots["also"] for p in phrases if "also" in p.slots and not p.negated]
        return replace(
            meaning,
            service=services[0] if services else None,
            further=(*services[1:], *(self._practice.services[index].name for index in further)),
            practitioner=None if person is None else self._practice.practitioners[person].name,
            answer=_last(phrases, "answer", even_negated=True),  # "I can't find the toilet"
            count=_last(phrases, "count"),
        )


def _last(phrases: Sequence[Phrase], slot: str, even_negated: bool = False) -> int | None:
    return next((p.slots[slot] for p in reversed(phrases) if slot in p.slots and (even_negated or not p.negated)), None)


def _services(phrases: Sequence[Phrase]) -> list[int]:
    """The last that is named, with those that "and" joins to it."""
    wanted: list[int] = []
    joined = False
    for phrase in phrases:
        if "service" in phrase.slots and not phrase.negated:
            wanted = [*wanted * joined, phrase.slots["service"]]
        joined = phrase.has("and") or (joined and phrase.has("filler", "request", "pause"))
    return list(dict.fromkeys(wanted))


def _with_schedule(meaning: Meaning, phrases: Sequence[Phrase], context: Context) -> Meaning:
    phrases = scope.without_origin(phrases)
    reading = schedule.wanted_days(phrases, context)
    times = schedule.wanted_times(phrases, context)
    if isinstance(reading, Vague):
        meaning = replace(meaning, wrong=Detail.DATE)
    if isinstance(times, Vague):
        meaning, times = replace(meaning, wrong=Detail.TIME), None
    if isinstance(reading, NoSuchDay):
        meaning = replace(meaning, acts=meaning.acts | {Act.NO_SUCH_DAY})
    days = reading if isinstance(reading, Days) else None
    if meaning.task is Task.CHECK_IN and days and context.now.date() not in days:
        meaning = replace(meaning, task=Task.LOOK_UP)  # "I have an appointment on Friday"
    if times and not times.exact and any(phrase.has("preference") and not phrase.negated for phrase in phrases):
        meaning = replace(meaning, preference=times)
        times = times if days or context.asking in (Asking.TIME, Asking.CHOICE, Asking.CONFIRM) else None
    return replace(meaning, days=days, times=times, day_readings=reading if isinstance(reading, tuple) else ())


def _with_option(meaning: Meaning, phrases: Sequence[Phrase], context: Context) -> Meaning:
    position = _last(phrases, "position")
    if position is not None and context.options:
        return replace(meaning, option=position - 1 if position > 0 else len(context.options) - 1)
    days, times = meaning.days, meaning.times
    fitting = [
        index
        for index, option in enumerate(context.options)
        if (days is None or option.day in days) and (times is None or option.time is None or option.time in times)
    ]
    if len(fitting) != 1 or not (days or (times and context.options[fitting[0]].time)):
        return meaning
    option = context.options[fitting[0]]
    times = times if option.time is None else Times(option.time, option.time)
    return replace(meaning, option=fitting[0], days=only(option.day), times=times)


def _with_topics(meaning: Meaning, phrases: Sequence[Phrase]) -> Meaning:
    """Reads the labels that carry a value, such as `wrong:name`."""
    topics = {kind: value for p in phrases for kind, _, value in (label.partition(":") for label in p.labels) if value}
    given = {
        Detail.SERVICE: meaning.service,
        Detail.PRACTITIONER: meaning.practitioner,
        Detail.DATE: meaning.days or meaning.day_readings,
        Detail.TIME: meaning.times,
        Detail.NAME: meaning.name,
        Detail.PHONE: meaning.phone or meaning.phone_start,
        Detail.CODE: meaning.code,
    }
    denied = (detail for p in phrases if p.negated for label, detail in _DETAILS.items() if label in p.labels)
    wrong = Detail(topics["wrong"]) if "wrong" in topics else next(denied, meaning.wrong)
    return replace(
        meaning,
        wrong=None if wrong is None or given.get(wrong) else wrong,
        recall=Detail(topics["recall"]) if "recall" in topics else None,
        language=topics.get("language"),
    )


def _agreed(meaning: Meaning, context: Context) -> Meaning:
    """A yes restates the offer, so "yes, the morning" names the very time that was read back."""
    return replace(
        meaning,
        acts=meaning.acts | {Act.YES},
        times=Times(context.time, context.time) if meaning.times and context.time else meaning.times,
    )
