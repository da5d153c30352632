"""From the visitor's wishes to one free slot, by as few questions as will do."""

from collections.abc import Iterator, Sized
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import islice

from frontdesk.core.availability import Availability
from frontdesk.core.bookings import Reason, Refusal, Slot
from frontdesk.core.commands import Choose, Commands, Detail, Reject, commands
from frontdesk.core.context import Asking, Option
from frontdesk.core.phrases import Series, line
from frontdesk.core.visit import staff
from frontdesk.core.visit.state import Visit
from frontdesk.core.visit.step import Step
from frontdesk.core.wishes import ANY_DAY, ANY_TIME, Days, Times
from frontdesk.core.world import World

HINTS_APART = timedelta(hours=1)


@dataclass(frozen=True)
class Search:
    """What is free for the booking under way."""

    availability: Availability
    service: str
    practitioner: str | None

    def free(self, days: Days = ANY_DAY, times: Times = ANY_TIME) -> Iterator[Slot]:
        return self.availability.free(self.service, days, times, self.practitioner)

    def days(self, days: Days = ANY_DAY, times: Times = ANY_TIME) -> Iterator[date]:
        while slot := next(self.free(days, times), None):
            yield slot.start.date()
            days = replace(days, first=slot.start.date() + timedelta(days=1))


def search(visit: Visit, world: World) -> Search | None:
    availability = Availability(world.practice, world.diary, world.now, moving=visit.opened)
    service = visit.ledger.service
    return Search(availability, service, visit.ledger.practitioner or None) if service else None


def day_is_possible(step: Step) -> bool:
    """Speak up about a day that cannot be, before the visitor is asked for anything else."""
    visit, world = step.visit, step.world
    day = visit.ledger.days and visit.ledger.days.exact
    if day and not visit.ledger.service:
        refusal = Availability(world.practice, world.diary, world.now).day_refusal(None, day)
        if refusal and refusal is not Refusal.STAFF_ONLY:
            step.say(line(f"day_{refusal}", day=day))
            step.forget("days")
            step.ask(Asking.DATE, line("ask_other_day"), refused=Option(day))
            return False
    return True


def find(step: Step) -> Slot | None:
    """The slot that the ledger names, or None after asking for what it lacks."""
    visit = step.visit
    among = search(visit, step.world)
    assert among, "the service is settled first"
    days, times = visit.ledger.days or ANY_DAY, visit.ledger.times or ANY_TIME
    day, start = days.exact, times.exact
    refusal = day and among.availability.day_refusal(among.service, day, among.practitioner)
    if day and start is not None:
        found = among.availability.check(among.service, day, start, among.practitioner)
        if isinstance(found, Slot):
            return found
        step.say(line(f"day_{refusal}", day=day) if refusal else line(f"time_{found}", time=start))
        nearest = among.availability.nearest(among.service, day, start, among.practitioner)
        _offer(step, nearest or _spread(among.free()), Option(day, start))
    elif day and refusal:
        step.say(line(f"day_{refusal}", day=day))
        _offer_instead(step, among, days, times)
    elif not (free := _suitable(step, among, days, times)):
        step.say(line("nothing_then"))
        _offer_instead(step, among, days, times)
    elif picking := visit.doing and visit.doing.picking:
        _offer(step, list(among.free(days, times))[-1:] if day and picking == "last" else free[:1])
    elif day:
        _ask_time(step, day, free if visit.ledger.times or visit.ledger.preference else [])
    else:
        _ask_day(step, list(islice(among.days(days, times), 2)) if visit.ledger.days else [])
    return None


def _suitable(step: Step, among: Search, days: Days, times: Times) -> list[Slot]:
    """A standing preference gives way to what was asked for this time, and to a full diary."""
    preference = step.visit.ledger.preference or ANY_TIME
    preferred = Times(max(times.earliest, preference.earliest), min(times.latest, preference.latest))
    best = _spread(among.free(days, preferred)) if preferred.earliest <= preferred.latest else []
    return best or _spread(among.free(days, times))


def _spread(free: Iterator[Slot]) -> list[Slot]:
    """The first free slot, and another that is a real alternative to it."""
    first = next(free, None)
    if first is None:
        return []
    return [first, *islice((slot for slot in free if slot.start - first.start >= HINTS_APART), 1)]


def _offer_instead(step: Step, among: Search, days: Days, times: Times) -> None:
    """Keep as much of the wish as the diary allows."""
    onwards = Days(first=days.first)
    fallbacks = ((days, ANY_TIME), (onwards, times), (onwards, ANY_TIME), (ANY_DAY, ANY_TIME))
    free = next(filter(None, (_suitable(step, among, *wish) for wish in fallbacks)), [])
    if free and free[0].start.date() == days.exact:  # whoever asks for the evening is not offered nine o'clock
        free = among.availability.nearest(among.service, days.first, times.earliest, among.practitioner)
    _offer(step, free, Option(days.exact) if days.exact and not any(among.free(days)) else None)


def _offer(step: Step, slots: list[Slot], refused: Option | None = None) -> None:
    if not slots:
        step.say(line("nothing_free"))
        staff.hand_over(step, Reason.PERSON)
        return
    options = tuple(option_at(slot.start) for slot in slots)
    days = step.visit.ledger.days
    same_day = days is not None and all(option.day == days.exact for option in options)
    on_no = commands(Reject(Detail.TIME if same_day else Detail.DATE))
    if len(options) == 1:
        asked = line("offer_one", slot=options[0])
    elif options[0].day == options[-1].day:
        asked = line("offer_times", day=options[0].day, times=Series([option.time for option in options]))
    else:
        asked = line("offer_slots", slots=Series(options))
    step.ask(Asking.CHOICE, asked, options=options, refused=refused, on_yes=_only_one(options), on_no=on_no)


def _ask_day(step: Step, hints: list[date]) -> None:
    if hints:
        step.say(line("hint", free=Series(hints)))
    asked = line("ask_suits" if len(hints) == 1 else "ask_date")
    step.ask(Asking.DATE, asked, options=tuple(map(Option, hints)), on_yes=_only_one(hints))


def _ask_time(step: Step, day: date, hints: list[Slot]) -> None:
    # Either way the day is named, so that the visitor hears which reading of their words was taken.
    starts: list[time] = [slot.start.time() for slot in hints if slot.start.date() == day]
    if starts:
        step.say(line("hint_on_day", day=day, free=Series(starts)))
    asked = line("ask_time" if starts[1:] else "ask_suits") if starts else line("ask_time_on_day", day=day)
    step.ask(Asking.TIME, asked, options=tuple(Option(day, start) for start in starts), on_yes=_only_one(starts))


def _only_one(options: Sized) -> Commands | None:
    """What a yes to these options means."""
    return commands(Choose(0)) if len(options) == 1 else None


def option_at(start: datetime) -> Option:
    return Option(start.date(), start.time())
