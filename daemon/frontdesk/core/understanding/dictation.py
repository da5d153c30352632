"""Takes out of a sentence what is dictated and must not be read as grammar: a name, digits, a reminder, a birth."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from frontdesk.core import phones
from frontdesk.core.context import CODE_DIGITS, Asking, Context
from frontdesk.core.practice import Practice
from frontdesk.core.understanding.births import births
from frontdesk.core.understanding.digits import Digits
from frontdesk.core.understanding.names import Names, is_name, likeness
from frontdesk.core.understanding.scanner import Phrase
from frontdesk.core.understanding.spelling import SAME_AGAIN, Run, Spelling, amended, respelt
from frontdesk.core.understanding.volunteered import VolunteeredPhones
from frontdesk.core.understanding.words import COMMA, PAUSES, Word

_LONGEST_REMINDER = 200
_IN_A_LIST = frozenset({"filler", "unknown", "and", "pause"})  # "my card, my letter and my X-rays"
_CUE_REACH = 3  # words between "my surname is" and its letters
_MOST_MENDS = 6  # to a name in one sentence


@dataclass
class Dictated:
    name: str | None = None
    code: str | None = None
    phone: str | None = None
    phone_start: str | None = None
    reminder: str | None = None
    unfinished: bool = False
    places: set[int] = field(default_factory=set)  # the words that all this took up


class Dictation:
    def __init__(
        self, words: Mapping[str, Any], numbers: Mapping[str, int], is_known: Callable[[str], bool], practice: Practice
    ) -> None:
        self._practice, self._plus = practice, ("+", words["plus"])
        self._names = Names(words, is_known)
        self._spelling = Spelling(words)
        self._digits = Digits(words, numbers)
        self._volunteered = VolunteeredPhones(self._digits, self._plus, practice.phone_region)

    def __call__(self, text: str, words: Sequence[Word], phrases: Sequence[Phrase], context: Context) -> Dictated:
        dictated = Dictated()
        _take_reminder(dictated, text, words, phrases)
        self._take_volunteered_phone(dictated, _blanked(words, dictated, ""), phrases, context)
        self._take_births(dictated, words, _remaining(phrases, dictated), context)
        phrases = _remaining(phrases, dictated)
        self._take_digits(dictated, _blanked(words, dictated, ""), phrases, context)
        # A name ends where something else that is dictated begins, as it does at a pause.
        self._take_name(dictated, text, _blanked(words, dictated, COMMA), phrases, context)
        return dictated

    def _take_volunteered_phone(
        self, dictated: Dictated, words: Sequence[Word], phrases: Sequence[Phrase], context: Context
    ) -> None:
        if context.asking is Asking.PHONE or any(phrase.has("phone") for phrase in phrases):
            return
        may_be_code = context.asking is Asking.CODE or any(phrase.has("code") for phrase in phrases)
        if number := self._volunteered.find(words, whole_only=may_be_code):
            _keep_phone(dictated, number.digits, False, context, self._practice.phone_region)
            dictated.places.update(number.span)

    def _take_births(
        self, dictated: Dictated, words: Sequence[Word], phrases: Sequence[Phrase], context: Context
    ) -> None:
        phone_is_due = context.asking is Asking.PHONE or any(phrase.has("phone") for phrase in phrases)
        for birth in births(phrases, context):
            span = range(birth.start, birth.end)
            if not (phone_is_due and all(words[place].text.isdigit() for place in span)):  # "06 12 2001 55"
                dictated.places.update(span)

    def _take_digits(
        self, dictated: Dictated, words: Sequence[Word], phrases: Sequence[Phrase], context: Context
    ) -> None:
        asked = context.asking.value if context.asking in (Asking.CODE, Asking.PHONE) else ""
        kind, end = asked, 0
        for phrase in phrases:
            if phrase.has("code", "phone"):
                kind = asked or ("code" if phrase.has("code") else "phone")
            elif kind and phrase.start >= end:
                digits, end = self._digits.read(words, phrase.start)
                # "One moment" and "at ten" have a number in them, but are no part of a code.
                if digits and end >= phrase.end and (len(digits) > 2 or _is_all_said(phrases, phrase.start, end)):
                    if kind == "code":
                        dictated.code, dictated.unfinished = digits, len(digits) < CODE_DIGITS
                    else:
                        before = [at for at in range(phrase.start)[-2:] if words[at].text not in PAUSES][-1:]
                        plus = "+" if before and words[before[0]].text in self._plus else ""
                        dictated.places.update(before if plus else ())
                        mends = any(p.has("no", "correction") for p in phrases if p.end <= phrase.start)
                        _keep_phone(dictated, plus + digits, mends, context, self._practice.phone_region)
                    dictated.places.update(range(phrase.start, end))
                if not phrase.has("pause", "filler", "no", "correction") and not digits:
                    kind = asked

    def _take_name(
        self, dictated: Dictated, text: str, words: Sequence[Word], phrases: Sequence[Phrase], context: Context
    ) -> None:
        runs = self._spelt(text, words, phrases, context)
        name, said = context.name, False
        objects = any(phrase.has("no", "not", "correction", "wrong:name") for phrase in phrases)
        for found in self._names.find(text, words, phrases, context):
            if not any({*found.span} <= {*run.span} for run in runs):  # "M for Mike"
                name = amended(name, found, adding=context.asking in (Asking.NAME, Asking.CONFIRM) and not objects)
                said = True
                dictated.places.update(found.span)
        # Letters come with pauses between them, and a name that is being put right is often spelt next.
        goes_on = (
            said
            and context.name is not None
            and (objects or name != context.name or context.asking is not Asking.CONFIRM)
        )
        spoken = said
        for run in runs if name or _expects_letters(phrases, context) else ():
            if not dictated.places.issuperset(run.span):  # initials
                name, said = respelt(name, run, spoken), True
                goes_on = all(word.text in PAUSES for word in words[run.span.stop :])
                dictated.places.update(run.span)
        for phrase in islice((phrase for phrase in phrases if phrase.has("letter")), _MOST_MENDS):
            mended = "old" in phrase.slots and name != context.name  # "Alun, U not A"
            if name and not mended and dictated.places.isdisjoint(range(phrase.start, phrase.end)):
                name, said, goes_on = self._spelling.with_letter(name, words, phrase), True, False
        if name and said and _leaves_only_the_middle(name, runs, phrases, context):
            name = self._names.without_middle(name, keeping=words)
        dictated.name = name if said and name and is_name(name) else None
        dictated.unfinished |= goes_on and not (dictated.code or dictated.phone)

    def _spelt(self, text: str, words: Sequence[Word], phrases: Sequence[Phrase], context: Context) -> list[Run]:
        """The runs of letters, each with the word of the name that it spells, where the sentence tells."""
        no_spelling = [phrase for phrase in phrases if phrase.has("letter", "time")]  # "with a Y", "ten a.m."
        found = islice(self._spelling.runs(text, words, 2 if _expects_letters(phrases, context) else 3), _MOST_MENDS)
        runs = [run for run in found if not any(p.start <= run.span.start < p.end for p in no_spelling)]
        if len(runs) == 2 and likeness(runs[0].words[0], runs[1].words[0]) < SAME_AGAIN:
            runs = [runs[0]._replace(part=0), runs[1]._replace(part=-1)]
        for cue in (phrase for phrase in phrases if "part" in phrase.slots):
            near = range(cue.end, cue.end + _CUE_REACH + 1)
            runs = [run._replace(part=cue.slots["part"]) if run.span.start in near else run for run in runs]
        return runs


def _blanked(words: Sequence[Word], dictated: Dictated, blank: str) -> list[Word]:
    return [word._replace(text=blank) if place in dictated.places else word for place, word in enumerate(words)]


def _remaining(phrases: Sequence[Phrase], dictated: Dictated) -> list[Phrase]:
    return [phrase for phrase in phrases if phrase.start not in dictated.places]


def _leaves_only_the_middle(name: str, runs: Sequence[Run], phrases: Sequence[Phrase], context: Context) -> bool:
    """Both ends of the name read back were spelt, or a spelling changed nothing: what is wrong lies between them."""
    if context.asking is not Asking.CONFIRM or any(phrase.has("yes") for phrase in phrases):
        return False
    return {run.part for run in runs} >= {0, -1} or (bool(runs) and name == context.name)


def _expects_letters(phrases: Sequence[Phrase], context: Context) -> bool:
    return context.asking is Asking.NAME or any(phrase.has("spelling") for phrase in phrases)


def _is_all_said(phrases: Sequence[Phrase], start: int, end: int) -> bool:
    """Whether a short run of digits ends the sentence, with nothing before it that makes it a day or a time."""
    last = phrases[-2] if phrases[-1].has("pause") else phrases[-1]
    return end >= last.end and not any(p.has("at", "day", "bound", "unknown") for p in phrases if p.end == start)


def _keep_phone(dictated: Dictated, digits: str, mends: bool, context: Context, region: str | None) -> None:
    """Nobody can tell where a few digits after "sorry" belong, so the number is then asked for again."""
    digits = digits if mends else phones.continued(context.phone_start, digits, region)
    number = phones.whole(digits, region)
    dictated.unfinished = number is phones.Flaw.TOO_SHORT
    may_go_on = dictated.unfinished and (not mends or digits.startswith(("0", "+")))
    dictated.phone, dictated.phone_start = (number, None) if isinstance(number, str) else (None, digits * may_go_on)


def _take_reminder(dictated: Dictated, text: str, words: Sequence[Word], phrases: Sequence[Phrase]) -> None:
    cue = next((index for index, p in enumerate(phrases) if p.has("reminder") and not p.negated), None)
    if cue is None:
        return
    start = end = phrases[cue].end
    for phrase in phrases[cue + 1 :]:
        new_clause = phrase.start > end and not phrase.labels <= _IN_A_LIST
        if phrase.has("stop", "but") or new_clause:
            break
        if not phrase.has("pause", "please", "thanks", "and"):
            end = phrase.end
    if end > start:
        dictated.reminder = " ".join(text[words[start].start : words[end - 1].end].split())[:_LONGEST_REMINDER]
        dictated.places.update(range(start, end))
    dictated.unfinished = end == start
