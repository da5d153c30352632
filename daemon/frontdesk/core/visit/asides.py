"""Questions on the side, answered only from the settings and the ledger. The task stays where it was."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from frontdesk.core import commands as say
from frontdesk.core.bookings import Arrive
from frontdesk.core.commands import TOPICS_WITH_VALUES, UNANSWERABLE, Ask, Commands, Detail, Topic
from frontdesk.core.phrases import Digits, Line, One, Series, Treatment, Weekday, line
from frontdesk.core.visit.ledger import FACT_OF
from frontdesk.core.visit.state import Visit
from frontdesk.core.visit.step import Step
from frontdesk.core.wishes import Days, Times
from frontdesk.core.wording import spoken
from frontdesk.core.world import World

MOST_LISTED = 6
SUBJECTS = (*say.SLOT_DETAILS, Detail.PREFERENCE, Detail.REMINDER)


def with_topic(step: Step, said: Commands) -> Commands:
    """Gives each question the day and the service that it is about."""
    visit = step.visit
    if said.has(say.Likewise) and visit.topic:
        said = said.without(Ask).plus(Ask(visit.topic))
    visit.topic = None
    day = said.days.exact if said.days else None
    asks = [replace(ask, day=day, service=said.service) for ask in said.every(Ask) if ask.topic in TOPICS_WITH_VALUES]
    return without_subject(said, visit.task is not None).without(*(Ask(ask.topic) for ask in asks)).plus(*asks)


def without_subject(said: Commands, mid_task: bool = False) -> Commands:
    """The Saturday in "are you open on Saturday?" is no wish. That in "Saturday, and where do I park?" may be one."""
    questions = said.without(UNANSWERABLE, say.AskPractice) if mid_task else said
    if said.has(say.Start, say.WhichTask) or not questions.has(say.Enquiry):
        return said
    return said.without(*SUBJECTS, say.Unclear, say.Reject, say.Pick, say.Shift, say.HasOne, say.Party)


def answer(step: Step, said: Commands) -> bool:
    """Whether the desk has an answer; if not, it has said so."""
    if Ask(Topic.ADVICE) in said:
        step.tell(line("no_advice"))
        return False
    if own := said.find(say.AskPractice):
        step.tell(line("verbatim", text=step.world.practice.answers[own.answer].say))
    elif recall := said.find(say.Recall):
        step.tell(_recalled(step.visit, recall.detail))
    elif ask := said.without(UNANSWERABLE).find(Ask):
        step.tell(*ANSWERS[ask.topic](step, ask))
        step.visit.topic = ask.topic if ask.topic in TOPICS_WITH_VALUES else None
    else:
        step.tell(line("dont_know"))
        return False
    return True


def where_to_wait(world: World) -> list[Line]:
    where, delay = world.practice.waiting_text, world.notices().delay_minutes
    seat = line("verbatim", text=where) if where else line("take_a_seat")
    return [seat, line("running_late", minutes=delay)] if delay else [seat]


def _recalled(visit: Visit, detail: Detail) -> Line:
    value = getattr(visit.ledger, FACT_OF[detail])
    settled = visit.offer or visit.opened
    if detail is Detail.PRACTITIONER and settled and not (visit.offer and isinstance(visit.offer.write, Arrive)):
        return line("booked_with", practitioner=settled.slot.practitioner)
    if detail is Detail.CODE:
        value = visit.code_shown.code if visit.code_shown else visit.opened and visit.opened.code
    if not value:
        return line("not_told")
    if detail in (Detail.CODE, Detail.PHONE):
        value = Digits(value)
    elif detail is Detail.SERVICE:
        value = One(value)
    elif detail is Detail.REMINDER:
        value = Series(value, "and")
    return line(f"recall_{detail}", value=spoken(value) if isinstance(value, Days | Times) else value)


def _hours(step: Step, ask: Ask) -> list[Line]:
    practice, day = step.world.practice, ask.day

    def periods(weekday: int) -> Series:
        return Series([line("period", opens=opens, closes=closes) for opens, closes in practice.hours[weekday]], "and")

    if day:
        closed = day in practice.closed or not practice.hours.get(day.weekday())
        return [line("day_closed_day", day=day) if closed else line("open_on", day=day, hours=periods(day.weekday()))]
    runs = [list(run) for hours, run in groupby(range(7), practice.hours.get) if hours]
    return [
        line("open_days", first=Weekday(run[0]), last=Weekday(run[-1]), hours=periods(run[0]))
        if len(run) > 1
        else line("open_on", day=Weekday(run[0]), hours=periods(run[0]))
        for run in runs
    ]


def _services(step: Step, ask: Ask) -> list[Line]:
    names = [Treatment(service.name) for service in step.world.practice.services]
    return [line("some_services" if names[MOST_LISTED:] else "services", services=Series(names[:MOST_LISTED], "and"))]


def _length(step: Step, ask: Ask) -> list[Line]:
    asked = ask.service or step.visit.ledger.service
    services = [service for service in step.world.practice.services if asked in (None, service.name)]
    return [line("length", service=One(service.name), minutes=service.minutes) for service in services[:MOST_LISTED]]


def _team(step: Step, ask: Ask) -> list[Line]:
    names = [person.name for person in step.world.practice.practitioners]
    return [line("team", names=Series(names, "or"))]


def _wait(step: Step, ask: Ask) -> list[Line]:
    lines = where_to_wait(step.world)
    return lines if step.world.notices().delay_minutes else [line("no_delay"), *lines]


ANSWERS: dict[Topic, Callable[[Step, Ask], list[Line]]] = {
    Topic.HOURS: _hours,
    Topic.SERVICES: _services,
    Topic.LENGTH: _length,
    Topic.TEAM: _team,
    Topic.WAITING: _wait,
    Topic.CLOCK: lambda step, _: [line("clock", day=step.today, time=step.world.now.time())],
    Topic.DESK: lambda *_: [line("automatic"), line("idle_offer")],
}
