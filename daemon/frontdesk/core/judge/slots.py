"""Whether the days and times in a sentence are the ones that the facts hold."""

from collections.abc import Sequence
from itertools import product

from frontdesk.core.context import Option
from frontdesk.core.facts import Facts
from frontdesk.core.understanding.schedule import Mention
from frontdesk.core.wishes import Days, Times

Named = tuple[Days | None, Times | None]


def borne_out(mentions: Sequence[Mention], claims: frozenset[str], facts: Facts) -> bool:
    """Which time goes with which day is not worked out: each must hold with each, under every claim that is made."""
    if not mentions:
        return not claims & {"free", "taken"}
    days: list[Days | None] = [mention.days for mention in mentions if mention.days]
    times: list[Times | None] = [mention.times for mention in mentions if mention.times]
    return not any(mention.impossible for mention in mentions) and all(
        _holds((day, time), claim, facts)
        for day, time, claim in product(days or [None], times or [None], claims or {"named"})
    )


def names_all(said: Sequence[Mention], true: Sequence[Mention]) -> bool:
    """A weekday will do for its date."""
    return all(
        any(one == value or (one.days and value.days and value.days.first in one.days) for one in said)
        for value in true
    )


def _holds(named: Named, claim: str, facts: Facts) -> bool:
    written = [facts.committed[1]] if facts.committed else []
    ruled_out = any(_covers(option, named) for option in facts.unavailable)
    match claim:
        case "taken":
            return ruled_out and not _among(named, facts.free)
        case "free":
            return _among(named, facts.free) and not ruled_out
        case "named":
            return _among(named, [*facts.free, *facts.mentioned, *written]) and not ruled_out
    return _among(named, written)


def _among(named: Named, options: Sequence[Option]) -> bool:
    days, times = named
    return any(
        (days is None or option.day in days) and (times is None or (option.time is not None and option.time in times))
        for option in options
    )


def _covers(option: Option, named: Named) -> bool:
    """A day that is out rules out all its times, but a time that is out does not rule out its day or its morning."""
    days, times = named
    if days and (option.day not in days or not (days.exact or len(days.weekdays) == 1)):
        return False
    return days is not None if option.time is None else times is not None and times.exact == option.time
