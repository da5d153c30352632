"""The commands that set, reject or choose a detail."""

from collections.abc import Sequence

from frontdesk.core.commands import (
    UNANSWERABLE,
    Ask,
    AskPractice,
    Choose,
    Commands,
    Detail,
    PartOfPhone,
    Party,
    Reject,
    Topic,
    Unclear,
    commands,
    setting,
    setting_slot,
)
from frontdesk.core.context import Asking, Context
from frontdesk.core.practice import Practice
from frontdesk.core.understanding import schedule, scope
from frontdesk.core.understanding.days import NoSuchDay, Vague
from frontdesk.core.understanding.scanner import Phrase
from frontdesk.core.wishes import Days

_DENIABLE = {"day": Detail.DATE, "time": Detail.TIME, "service": Detail.SERVICE, "practitioner": Detail.PRACTITIONER}


def added(said: Commands, phrases: Sequence[Phrase], context: Context, practice: Practice) -> Commands:
    said = said.plus(*_listed(said, phrases, practice), *_when(phrases, context))
    said = _with_choice(said, phrases, context)
    return said.plus(_rejection(said, phrases))


def _listed(said: Commands, phrases: Sequence[Phrase], practice: Practice) -> Commands:
    """Those that come from the practice's settings, and whom they are for."""
    answer = _last(phrases, "answer", even_negated=True)  # "I can't find the toilet"
    if not said.task and (answer is not None or said & {UNANSWERABLE, Ask(Topic.ADVICE)}):  # "how much is a check-up?"
        phrases = [phrase for phrase in phrases if not (phrase.asked and "service" in phrase.slots)]
    services = [practice.services[index].name for index in _services(phrases)]
    further = [practice.services[p.slots["also"]].name for p in phrases if "also" in p.slots and not p.negated]
    person = _last(phrases, "practitioner")
    labels = {label for phrase in phrases if not phrase.negated for label in phrase.labels}
    party = Party(
        for_other="for_someone_else" in labels,
        another="another" in labels,
        in_a_row="in_a_row" in labels,
        count=_last(phrases, "count"),
        further=(*services[1:], *further),
    )
    return commands(
        setting(Detail.SERVICE, services[0] if services else None),
        setting(Detail.PRACTITIONER, None if person is None else practice.practitioners[person].name),
        None if answer is None else AskPractice(answer),
        None if party == Party() else party,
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


def _when(phrases: Sequence[Phrase], context: Context) -> Commands:
    phrases = scope.without_origin(phrases)
    days, times = schedule.wanted_days(phrases, context), schedule.wanted_times(phrases, context)
    match days:
        case Days() | None:
            when = commands(setting(Detail.DATE, days))
        case tuple():
            when = commands(Unclear(Detail.DATE, readings=days))
        case _:
            when = commands(Unclear(Detail.DATE, impossible=isinstance(days, NoSuchDay)))
    if isinstance(times, Vague):
        return when.plus(Unclear(Detail.TIME))
    if times and not times.exact and any(phrase.has("preference") and not phrase.negated for phrase in phrases):
        when = when.plus(setting(Detail.PREFERENCE, times))
        times = times if when.days or context.asking in (Asking.TIME, Asking.CHOICE, Asking.CONFIRM) else None
    return when.plus(setting(Detail.TIME, times))


def _with_choice(said: Commands, phrases: Sequence[Phrase], context: Context) -> Commands:
    """One of the things offered, named by its place, its day or its time."""
    position, offered = _last(phrases, "position"), len(context.options or context.tasks)
    if position is not None and offered:
        return said.plus(Choose(position - 1 if position > 0 else offered - 1))
    days, times = said.days, said.times
    fitting = [
        index
        for index, option in enumerate(context.options)
        if (days is None or option.day in days) and (times is None or option.time is None or option.time in times)
    ]
    if len(fitting) != 1 or said.has(Unclear) or not (days or (times and context.options[fitting[0]].time)):
        return said
    option = context.options[fitting[0]]
    rest = said.without(Detail.DATE, Detail.TIME) if option.time else said.without(Detail.DATE)
    return rest.plus(Choose(fitting[0]), *setting_slot(option.day, option.time))


def _rejection(said: Commands, phrases: Sequence[Phrase]) -> Reject | None:
    """A detail that is called wrong or turned down, with nothing in its place."""
    named = [detail for phrase in phrases for detail in Detail if phrase.has(f"wrong:{detail}")]
    denied = [detail for p in phrases if p.negated for label, detail in _DENIABLE.items() if p.has(label)]
    if not (wrong := named[-1] if named else next(iter(denied), None)):
        return None
    begun = [unclear.detail for unclear in said.every(Unclear)]
    begun += [Detail.PHONE for part in said.every(PartOfPhone) if part.digits]
    return None if said.value(wrong) or wrong in begun else Reject(wrong)
