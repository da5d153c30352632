"""Taking in a turn's task and details, in whatever order they come."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

from frontdesk.core.context import Option
from frontdesk.core.meaning import Act, Detail, Meaning, Task
from frontdesk.core.names import same_person
from frontdesk.core.phrases import line
from frontdesk.core.visit.state import Job, Visit
from frontdesk.core.visit.step import SLOT_FACTS, Step
from frontdesk.core.wishes import ANY_DAY, ANY_TIME, Days, Times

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
GIVEN = (*SLOT_FACTS, "name", "phone", "phone_start", "code", "preference")
PARTY = frozenset({Act.ANOTHER, Act.IN_A_ROW, Act.FOR_SOMEONE_ELSE})
STEERING = {Act.PICK, Act.LATER, Act.EARLIER, *PARTY}
NOTICEABLY = timedelta(minutes=30)
ABOUT_NOW = timedelta(hours=1)
ANY_DATE = date(2000, 1, 2)  # for arithmetic on times of day


def has_details(meaning: Meaning) -> bool:
    return any(getattr(meaning, kind) is not None for kind in GIVEN) or bool(
        meaning.task
        or meaning.further
        or meaning.wrong
        or meaning.day_readings
        or meaning.reminder
        or meaning.acts & STEERING
    )


def standing(visit: Visit) -> object:
    """All that details can change."""
    return replace(visit.ledger, turns={}), visit.job, visit.queue


def choosing(meaning: Meaning, options: tuple[Option, ...]) -> Meaning:
    """The same meaning, with "the second one" put as the day and time that it stands for."""
    if meaning.option is None or not -len(options) <= meaning.option < len(options):
        return meaning
    day, start = options[meaning.option].day, options[meaning.option].time
    return replace(meaning, days=Days(day, day), times=meaning.times if start is None else Times(start, start))


def take(step: Step, meaning: Meaning) -> None:
    visit = step.visit
    if Act.ANOTHER in meaning.acts and visit.task is Task.BOOK and (visit.offer or visit.ledger.days):
        _queue(step, replace(meaning, acts=meaning.acts & STEERING, task=Task.BOOK))
        return
    task = _task_meant(visit, meaning, step.world.now)
    if task and task is not visit.task:
        _begin(step, task, meaning)
    if meaning.count and task is Task.BOOK:
        visit.queue = ()
        _queue(step, Meaning(meaning.acts & PARTY | {Act.ANOTHER}, Task.BOOK), meaning.count - 1)
    for service in meaning.further:
        request = Meaning(meaning.acts & {Act.FOR_SOMEONE_ELSE} | {Act.IN_A_ROW}, Task.BOOK, service=service)
        if request not in visit.queue:
            _queue(step, request)
    if Act.FOR_SOMEONE_ELSE in meaning.acts and not visit.job.for_other:
        step.forget("name", "phone")  # those that the desk has are the speaker's
        visit.job = replace(visit.job, for_other=True)
    _steer(step, meaning)
    if meaning.wrong is Detail.NAME:
        visit.job = replace(visit.job, doubted_name=visit.ledger.name)
    if meaning.wrong:
        step.forget(FACT_OF[meaning.wrong])
    take_phone(step, meaning)
    step.note(**{kind: getattr(meaning, kind) for kind in GIVEN})
    visit.ledger = visit.ledger.reminded(visit.turns, meaning.reminder)
    if visit.opened and not same_person(visit.ledger.name or "", visit.opened.name):
        visit.opened = None
    visit.offer, visit.entry, visit.page = None, "", 0


def take_phone(step: Step, meaning: Meaning) -> None:
    """A number, whole or not, takes the place of the one before."""
    if meaning.phone is not None or meaning.phone_start is not None:
        step.forget("phone", "phone_start")
        step.note(phone=meaning.phone, phone_start=meaning.phone_start)


def _queue(step: Step, request: Meaning, times: int = 1) -> None:
    room = step.world.practice.bookings_per_visit  # one past the limit is enough to meet it
    step.visit.queue = (*step.visit.queue, *[request] * min(times, room))[:room]


def _task_meant(visit: Visit, meaning: Meaning, now: datetime) -> Task | None:
    names_a_slot = bool(meaning.days or meaning.times or meaning.day_readings or meaning.wrong or _shifts(meaning))
    if {visit.task, meaning.task} == {Task.BOOK, Task.MOVE} and names_a_slot:
        return visit.task  # "move it to three" while booking, or "book me in on Friday" while moving
    if visit.task is Task.CANCEL and visit.offer and meaning.task in (None, Task.BOOK) and names_a_slot:
        old = visit.offer.slot.start
        if old.date() not in (meaning.days or ANY_DAY) or old.time() not in (meaning.times or ANY_TIME):
            return Task.MOVE  # "could we do the week after?"
    if meaning.task is Task.CHECK_IN and visit.task and visit.opened and visit.opened.slot.start.date() != now.date():
        return visit.task  # "I've got an appointment" is about the one that is open
    written = visit.done and visit.done.written
    if meaning.task is Task.MOVE and written and written.task is Task.CANCEL:
        return Task.BOOK  # "can I rebook?"
    if task := meaning.task or visit.task:
        return task
    if meaning.service or meaning.acts & PARTY:
        return Task.BOOK
    start = meaning.times.exact if meaning.name and meaning.times and not meaning.days else None
    if start and abs(datetime.combine(now.date(), start, now.tzinfo) - now) <= ABOUT_NOW:
        return Task.CHECK_IN  # "Maria Lopez, half past ten"
    if names_a_slot and meaning.wrong in (None, Detail.DATE, Detail.TIME):
        return Task.MOVE if visit.opened else Task.BOOK
    return Task.BOOK if meaning.practitioner or Act.PICK in meaning.acts else None


def _begin(step: Step, task: Task, meaning: Meaning) -> None:
    visit = step.visit
    # "Make it eleven instead" amends the slot just booked, so the rest of that slot stands.
    amends = task is Task.MOVE and visit.done and (meaning.days or meaning.times or meaning.wrong or _shifts(meaning))
    if (visit.task or visit.done) and not amends:
        step.forget(*SLOT_FACTS)
    if visit.put_away or (visit.done and visit.ledger.name is None):  # it may be somebody else by now
        visit.made, visit.put_away = (), None
    if visit.done and (
        task is Task.CHECK_IN or (task is Task.BOOK and visit.job.for_other and not _same_patient(meaning))
    ):
        step.forget_person()
    opened = visit.opened
    if opened and task is Task.BOOK and meaning.service and not meaning.acts & PARTY:
        step.tell(line("first_stands"))  # they may have meant this one in its place
    about_another = task is not Task.MOVE and opened and meaning.days and opened.slot.start.date() not in meaning.days
    if task in (Task.BOOK, Task.CHECK_IN) or about_another:
        visit.opened = None
    visit.job, visit.done = Job(task, for_other=visit.job.for_other and _same_patient(meaning)), None
    if task is Task.BOOK and visit.made:
        last = visit.made[-1]
        step.forget("reminders")  # they went with the last booking
        step.note(service=last.slot.service if meaning.acts & PARTY else None)
        if Act.IN_A_ROW in meaning.acts:
            step.note(days=Days(last.end.date(), last.end.date()), times=Times(earliest=last.end.time()))
            visit.job = replace(visit.job, picking="first")


def _same_patient(meaning: Meaning) -> bool:
    """A further service, straight after the last."""
    return meaning.acts & PARTY == {Act.IN_A_ROW} and meaning.service is not None


def _steer(step: Step, meaning: Meaning) -> None:
    """Follow "you pick", "later" and "earlier", and the wish to choose again."""
    visit, job = step.visit, step.visit.job
    options = visit.question.options if visit.question else ()
    if meaning.days or meaning.day_readings or meaning.wrong or Act.PICK in meaning.acts:
        job = replace(job, readings=meaning.day_readings)
    if meaning.wrong or meaning.option is not None:
        job = replace(job, picking=None, choosy=job.choosy or meaning.wrong is Detail.PRACTITIONER)
    if Act.PICK in meaning.acts:
        job = replace(job, picking="first")
        if visit.question and (refused := visit.question.refused):
            step.forget("days" if refused.time is None else "times")
    day, chosen = visit.slot_in_mind
    starts = [option.time for option in options if option.time] or ([chosen] if chosen else [])
    if _shifts(meaning) and starts:
        day = options[-1].day if options else day
        if Act.LATER in meaning.acts:
            job, times = replace(job, picking="first"), Times(earliest=_shifted(max(starts), NOTICEABLY))
        else:
            job, times = replace(job, picking="last"), Times(latest=_shifted(min(starts), -NOTICEABLY))
        step.note(times=times, days=Days(day, day) if day else None)
    visit.job = job


def _shifts(meaning: Meaning) -> bool:
    return bool(meaning.acts & {Act.LATER, Act.EARLIER}) and not (meaning.days or meaning.times)


def _shifted(start: time, by: timedelta) -> time:
    moved = datetime.combine(ANY_DATE, start) + by
    return moved.time() if moved.date() == ANY_DATE else start
