"""Questions on the side, answered only from the settings and the ledger. The task stays where it was."""

from dataclasses import replace
from datetime import date
from itertools import groupby

from frontdesk.core.meaning import Act, Detail, Meaning
from frontdesk.core.phrases import Digits, Line, One, Series, Weekday, line
from frontdesk.core.practice import Practice
from frontdesk.core.visit.details import FACT_OF
from frontdesk.core.visit.state import Visit
from frontdesk.core.visit.step import Step
from frontdesk.core.wishes import Days, Times
from frontdesk.core.wording import spoken

QUESTIONS = {Act.ASKS_HOURS, Act.ASKS_SERVICES, Act.ASKS_ADVICE, Act.ASKS_UNKNOWN}
MOST_SERVICES = 6
SLOWEST, LOUDEST = 0.7, 2.0


def is_question(meaning: Meaning) -> bool:
    return bool(meaning.acts & QUESTIONS or meaning.recall) or meaning.answer is not None


def without_topic(meaning: Meaning) -> Meaning:
    """The Saturday in "are you open on Saturday?" is what the question is about, and no wish."""
    if meaning.task or not (meaning.acts & (QUESTIONS - {Act.ASKS_UNKNOWN}) or meaning.recall):
        return meaning
    return replace(meaning, service=None, practitioner=None, days=None, times=None, preference=None, reminder=None)


def adjust_manner(step: Step, meaning: Meaning) -> bool:
    """Whether the visitor wants the last thing said again: as it was, slower, louder or in another language."""
    visit = step.visit
    if Act.SLOWER in meaning.acts:
        visit.pace = max(SLOWEST, visit.pace - 0.15)
    if Act.LOUDER in meaning.acts:
        visit.volume = min(LOUDEST, visit.volume * 1.4)
    offered = meaning.language in step.world.practice.languages
    if meaning.language and offered:
        visit.language = meaning.language
    return offered or bool(meaning.acts & {Act.REPEAT, Act.SLOWER, Act.LOUDER})


def answer(step: Step, meaning: Meaning) -> bool:
    """Whether the desk has an answer; if not, it has said so."""
    practice = step.world.practice
    if Act.ASKS_ADVICE in meaning.acts:
        step.tell(line("no_advice"))
        return False
    if meaning.answer is not None:
        step.tell(line("verbatim", text=practice.answers[meaning.answer].say))
    elif meaning.recall:
        step.tell(_recalled(step.visit, meaning.recall))
    elif Act.ASKS_HOURS in meaning.acts:
        step.tell(*_hours(practice, meaning.days.exact if meaning.days else None))
    elif Act.ASKS_SERVICES in meaning.acts:
        names = [service.name for service in practice.services]
        step.tell(
            line(
                "some_services" if names[MOST_SERVICES:] else "services", services=Series(names[:MOST_SERVICES], "and")
            )
        )
    else:
        step.tell(line("dont_know"))
        return False
    return True


def _recalled(visit: Visit, detail: Detail) -> Line:
    value = getattr(visit.ledger, FACT_OF[detail])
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


def _hours(practice: Practice, day: date | None) -> list[Line]:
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
