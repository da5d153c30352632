"""The tasks: what each needs, what it writes, and how that is read back, reported and undone.

A plan gives the write once the ledger holds all that it needs. Until then it asks for the first thing missing.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import assert_never

from frontdesk.core.bookings import Arrive, Book, Booking, Cancel, Move, Reason, Slot, Write
from frontdesk.core.meaning import Act, Asking, Detail, Meaning, Task
from frontdesk.core.phrases import Digits, Line, One, Series, line
from frontdesk.core.practice import Practice
from frontdesk.core.visit import identity, slots, staff
from frontdesk.core.visit.state import just
from frontdesk.core.visit.step import Step
from frontdesk.core.wishes import Days, Times


@dataclass(frozen=True)
class Recipe:
    details: tuple[Detail, ...]  # those that the visitor gives, and may change
    plan: Callable[[Step], Write | None]


def bookable(practice: Practice) -> list[str]:
    return [service.name for service in practice.services if not service.staff_only]


def practitioners(practice: Practice, service: str | None) -> list[str]:
    return [practitioner.name for practitioner in practice.practitioners if service in practitioner.services]


def describe(key: str, slot: Slot) -> Line:
    start = slot.start
    return line(key, service=One(slot.service), practitioner=slot.practitioner, day=start.date(), time=start.time())


def read_back(write: Write, name: str) -> tuple[Line, ...]:
    match write:
        case Book(slot, phone=phone):
            who = line("read_name_phone", name=name, phone=Digits(phone)) if phone else line("read_name", name=name)
            return describe("read_slot", slot), who
        case Move(booking, slot):
            return _booked_as(booking, name), describe("read_new_slot", slot)
        case Cancel(booking):
            return (_booked_as(booking, name),)
        case Arrive(booking):
            # A name alone is no proof, so the lobby hears the time and not the treatment.
            return (line("read_arrival", name=name, time=booking.slot.start.time()),)
    assert_never(write)


def undoing(write: Write) -> Meaning:
    """The request that would reverse a write."""
    match write:
        case Book():
            return Meaning(task=Task.CANCEL)
        case Move(booking) | Cancel(booking):
            slot, day, start = booking.slot, booking.slot.start.date(), booking.slot.start.time()
            return Meaning(
                task=Task.MOVE if isinstance(write, Move) else Task.BOOK,
                service=slot.service,
                practitioner=slot.practitioner,
                days=Days(day, day),
                times=Times(start, start),
            )
        case Arrive():
            return just(Act.PERSON)
    assert_never(write)


def _booked_as(booking: Booking, name: str) -> Line:
    return line("read_booking", name=name, **describe("", booking.slot).values)


def _book(step: Step) -> Book | None:
    if len(step.visit.made) >= step.world.practice.bookings_per_visit:
        staff.hand_over(step, Reason.LIMIT)
    elif (slot := _slot(step)) and (name := identity.name(step)) and _phone(step):
        return Book(slot, name, step.visit.ledger.phone or None)
    return None


def _move(step: Step) -> Move | None:
    if not (booking := identity.by_code(step)):
        return None
    step.note(service=booking.slot.service)
    if step.visit.ledger.practitioner is None and not step.visit.choosy:
        step.note(practitioner=booking.slot.practitioner)
    return Move(booking, slot) if (slot := _slot(step)) else None


def _cancel(step: Step) -> Cancel | None:
    return Cancel(booking) if (booking := identity.by_code(step)) else None


def _check_in(step: Step) -> Arrive | None:
    return Arrive(booking) if (booking := identity.due_now(step)) else None


def _look_up(step: Step) -> None:
    if booking := identity.by_code(step):
        step.tell(describe("looked_up", booking.slot))
        step.drop_task()


def _slot(step: Step) -> Slot | None:
    return slots.find(step) if slots.day_is_possible(step) and _service(step) and _practitioner(step) else None


def _service(step: Step) -> bool:
    offered = bookable(step.world.practice)
    if step.visit.ledger.service is None and len(offered) == 1:
        step.note(service=offered[0])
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
        step.tell(line("not_their_service", practitioner=ledger.practitioner, service=ledger.service))
        step.forget("practitioner")
    missing = step.visit.ledger.practitioner is None and (practice.ask_practitioner or step.visit.choosy)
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
