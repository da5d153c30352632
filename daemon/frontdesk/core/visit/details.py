"""Taking in a turn's task and details, in whatever order they come."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

from frontdesk.core.meaning import Act, Detail, Meaning, Option, Task
from frontdesk.core.names import same_person
from frontdesk.core.visit.state import Party, Visit
from frontdesk.core.visit.step import SLOT_FACTS, Step
from frontdesk.core.wishes import Days, Times

FACT_OF = {
    Detail.SERVICE: "service",
    Detail.PRACTITIONER: "practitioner",
    Detail.DATE: "days",
    Detail.TIME: "times",
    Detail.NAME: "name",
    Detail.PHONE: "phone",
    Detail.CODE: "code",
    Detail.PREFERENCE: "preference",
    Detail.REMINDER: "reminders",
}
GIVEN = (*SLOT_FACTS, "name", "phone", "code", "preference")
STEERING = {Act.PICK, Act.LATER, Act.EARLIER, Act.ANOTHER, Act.IN_A_ROW, Act.FOR_SOMEONE_ELSE}
NOTICEABLY = timedelta(minutes=30)
ANY_DATE = date(2000, 1, 2)  # for arithmetic on times of day


def has_details(meaning: Meaning) -> bool:
    return any(getattr(meaning, kind) is not None for kind in GIVEN) or bool(
        meaning.task or meaning.wrong or meaning.day_readings or meaning.reminder or meaning.acts & STEERING
    )


def choosing(meaning: Meaning, options: tuple[Option, ...]) -> Meaning:
    """The same meaning, with "the second one" put as the day and time that it stands for."""
    if meaning.option is None or not -len(options) <= meaning.option < len(options):
        return meaning
    day, start = options[meaning.option].day, options[meaning.option].time
    return replace(meaning, days=Days(day, day), times=meaning.times if start is None else Times(start, start))


def take(step: Step, meaning: Meaning) -> None:
    visit = step.visit
    task = _task_meant(visit, meaning)
    if task and task is not visit.task:
        _begin(step, task, meaning)
    _widen_party(step, meaning)
    _steer(step, meaning)
    if meaning.wrong:
        step.forget(FACT_OF[meaning.wrong])
        visit.choosy |= meaning.wrong is Detail.PRACTITIONER
    step.note(**{kind: getattr(meaning, kind) for kind in GIVEN})
    visit.ledger = visit.ledger.reminded(visit.turns, meaning.reminder)
    if meaning.days or meaning.day_readings:
        visit.readings = meaning.day_readings
    if visit.opened and not same_person(visit.ledger.name or "", visit.opened.name):
        visit.opened = None
    visit.offer, visit.entry, visit.page = None, "", 0


def begin_next(step: Step) -> None:
    """Go on to the next of several bookings."""
    visit = step.visit
    party, last = visit.party, visit.made[-1]
    _begin(step, Task.BOOK, Meaning())
    visit.party = replace(party, more=party.more - 1)
    step.note(service=last.slot.service)
    if party.others:
        step.forget("name")
    if party.in_a_row:
        _follow(step, last.end)


def _task_meant(visit: Visit, meaning: Meaning) -> Task | None:
    names_a_slot = bool(meaning.days or meaning.times or meaning.day_readings or meaning.wrong or _shifts(meaning))
    if {visit.task, meaning.task} == {Task.BOOK, Task.MOVE} and names_a_slot:
        return visit.task  # "move it to three" while booking, or "book me in on Friday" while moving
    if task := meaning.task or visit.task:
        return task
    if meaning.service or meaning.acts & {Act.ANOTHER, Act.IN_A_ROW}:
        return Task.BOOK
    if names_a_slot and meaning.wrong in (None, Detail.DATE, Detail.TIME):
        return Task.MOVE if visit.opened else Task.BOOK
    return Task.BOOK if meaning.practitioner or Act.PICK in meaning.acts else None


def _begin(step: Step, task: Task, meaning: Meaning) -> None:
    visit = step.visit
    # "Make it eleven instead" amends the slot just booked, so the rest of that slot stands.
    amends = task is Task.MOVE and visit.done and (meaning.days or meaning.times or meaning.wrong or _shifts(meaning))
    if (visit.task or visit.done) and not amends:
        step.forget(*SLOT_FACTS)
    opened = visit.opened
    about_another = task is not Task.MOVE and opened and meaning.days and opened.slot.start.date() not in meaning.days
    if task in (Task.BOOK, Task.CHECK_IN) or about_another:
        visit.opened = None
    visit.task, visit.done, visit.party, visit.picking, visit.readings = task, None, Party(), None, ()
    if task is Task.BOOK and visit.made and Act.IN_A_ROW in meaning.acts:
        _follow(step, visit.made[-1].end)


def _widen_party(step: Step, meaning: Meaning) -> None:
    visit, acts = step.visit, meaning.acts
    party = visit.party
    queued = Act.ANOTHER in acts and visit.offer is not None
    if Act.FOR_SOMEONE_ELSE in acts and not (queued or party.others):
        step.forget("name")  # the one that the desk has is the speaker's
    visit.party = Party(
        more=meaning.count - 1 if meaning.count else party.more + queued,
        others=party.others or Act.FOR_SOMEONE_ELSE in acts,
        in_a_row=party.in_a_row or Act.IN_A_ROW in acts,
    )


def _steer(step: Step, meaning: Meaning) -> None:
    """Follow "you pick", "later" and "earlier"."""
    visit = step.visit
    options = visit.question.options if visit.question else ()
    if meaning.wrong or meaning.option is not None:
        visit.picking = None
    if Act.PICK in meaning.acts:
        visit.picking = "first"
        if visit.question and (refused := visit.question.refused):
            step.forget("days" if refused.time is None else "times")
    chosen = visit.ledger.times.exact if visit.ledger.times else None
    starts = [option.time for option in options if option.time] or ([chosen] if chosen else [])
    if _shifts(meaning) and starts:
        later = Act.LATER in meaning.acts
        times = (
            Times(earliest=_shifted(max(starts), NOTICEABLY))
            if later
            else Times(latest=_shifted(min(starts), -NOTICEABLY))
        )
        step.note(times=times, days=Days(options[-1].day, options[-1].day) if options else None)
        visit.picking = "first" if later else "last"


def _shifts(meaning: Meaning) -> bool:
    return bool(meaning.acts & {Act.LATER, Act.EARLIER}) and not (meaning.days or meaning.times)


def _follow(step: Step, end: datetime) -> None:
    step.note(days=Days(end.date(), end.date()), times=Times(earliest=end.time()))
    step.visit.picking = "first"


def _shifted(start: time, by: timedelta) -> time:
    moved = datetime.combine(ANY_DATE, start) + by
    return moved.time() if moved.date() == ANY_DATE else start
