"""The tasks: what each needs, what it writes, and how that is read back, reported and undone.

A plan gives the write once the ledger holds all that it needs. Until then it asks for the first thing missing.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import assert_never

from frontdesk.core.bookings import Arrive, Book, Cancel, Move, Reason, Slot, Write
from frontdesk.core.context import Asking
from frontdesk.core.meaning import Detail, Meaning, Task
from frontdesk.core.phrases import Dated, Digits, Line, One, Series, Treatment, line
from frontdesk.core.practice import Practice
from frontdesk.core.visit import identity, slots, staff
from frontdesk.core.visit.step import Step
from frontdesk.core.wishes import ANY_TIME

YEAR_GOES_UNSAID = timedelta(days=270)  # further off, a day that has just passed may have been meant


@dataclass(frozen=True)
class Recipe:
    details: tuple[Detail, ...]  # those that the visitor gives, and may change
    plan: Callable[[Step], Write | None]


def bookable(practice: Practice) -> list[str]:
    return [service.name for service in practice.services if not service.staff_only]


def practitioners(practice: Practice, service: str | None) -> list[str]:
    return [practitioner.name for practitioner in practice.practitioners if service in practitioner.services]


def describe(key: str, slot: Slot, today: date, **more: object) -> Line:
    day, start = slot.start.date(), slot.start.time()
    said = Dated(day, "with_year") if day - today > YEAR_GOES_UNSAID else day
    return line(key, service=One(slot.service), practitioner=slot.practitioner, day=said, time=start, **more)


def read_back(write: Write, name: str, today: date) -> tuple[Line, ...]:
    match write:
        case Book(slot, phone=phone):
            who = line("read_name_phone", name=name, phone=Digits(phone)) if phone else line("read_name", name=name)
            return describe("read_slot", slot, today), who
        case Move(booking, slot):
            return describe("read_booking", booking.slot, today, name=name), describe("read_new_slot", slot, today)
        case Cancel(booking):
            return (describe("read_booking", booking.slot, today, name=name),)
        case Arrive(booking):
            # A name alone is no proof, so the lobby hears the time and not the treatment.
            return (line("read_arrival", name=name, time=booking.slot.start.time()),)
    assert_never(write)


def _book(step: Step) -> Book | None:
    if len(step.visit.made) >= step.world.practice.bookings_per_visit:
        staff.hand_over(step, Reason.LIMIT)
    elif (slot := _slot(step)) and (name := identity.name(step)) and _phone(step):
        return Book(slot, name, step.visit.ledger.phone or None)
    return None


def _move(step: Step) -> Move | None:
    visit, ledger = step.visit, step.visit.ledger
    just_opened = visit.opened is None
    if not (booking := identity.by_code(step)):
        return None
    old = booking.slot
    # In "move my appointment on Thursday at ten", those are where it is, and not where it is to go.
    its_day = ledger.days is not None and ledger.days.exact == old.start.date()
    if just_opened and its_day and old.start.time() in (ledger.times or ANY_TIME):
        step.forget("days", "times")
    step.note(service=old.service)
    if ledger.practitioner is None and not visit.job.choosy:
        step.note(practitioner=old.practitioner)
    slot = _slot(step)
    if slot == old:
        step.tell(line("already_then"))
        step.forget("days", "times")
        step.ask(Asking.DATE, line("ask_other_day"))
        return None
    return Move(booking, slot) if slot else None


def _cancel(step: Step) -> Cancel | None:
    return Cancel(booking) if (booking := identity.by_code(step)) else None


def _check_in(step: Step) -> Arrive | None:
    return Arrive(booking) if (booking := identity.due_now(step)) else None


def _look_up(step: Step) -> None:
    if booking := identity.by_code(step):
        step.tell(describe("looked_up", booking.slot, step.today))
        step.drop_task()


def _slot(step: Step) -> Slot | None:
    return slots.find(step) if slots.day_is_possible(step) and _service(step) and _practitioner(step) else None


def _service(step: Step) -> bool:
    practice = step.world.practice
    offered = bookable(practice)
    likely = [name for name in offered if step.visit.ledger.practitioner in practitioners(practice, name)] or offered
    if step.visit.ledger.service is None and len(likely) == 1:
        step.note(service=likely[0])
    service = step.visit.ledger.service
    if service is None and offered:
        listed = line("ask_service_of", services=Series([One(name) for name in offered]))
        step.ask(Asking.SERVICE, listed if len(offered) <= 3 else line("ask_service"))
    elif service not in offered:
        staff.hand_over(step, Reason.STAFF_ONLY)
    return service in offered


def _practitioner(step: Step) -> bool:
    ledger, practice = step.visit.ledger, step.world.practice
    able = practitioners(practice, ledger.service)
    if ledger.practitioner and ledger.practitioner not in able:
        step.tell(line("not_their_service", practitioner=ledger.practitioner, service=Treatment(ledger.service or "")))
        step.forget("practitioner")
    missing = step.visit.ledger.practitioner is None and (practice.ask_practitioner or step.visit.job.choosy)
    if missing and len(able) > 1:
        step.ask(Asking.PRACTITIONER, line("ask_practitioner", names=Series(able)), on_no=Meaning(practitioner=""))
        return False
    return True


def _phone(step: Step) -> bool:
    missing = step.visit.ledger.phone is None and step.world.practice.ask_phone
    if missing:
        step.ask(Asking.PHONE, line("ask_phone"), on_no=Meaning(phone=""))
    return not missing


TASKS = {
    Task.BOOK: Recipe((Detail.SERVICE, Detail.DATE, Detail.TIME, Detail.NAME), _book),
    Task.MOVE: Recipe((Detail.NAME, Detail.DATE, Detail.TIME), _move),
    Task.CANCEL: Recipe((Detail.NAME,), _cancel),
    Task.CHECK_IN: Recipe((Detail.NAME,), _check_in),
    Task.LOOK_UP: Recipe((Detail.NAME,), _look_up),
}
