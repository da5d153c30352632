"""Which booking is the visitor's own. Until that is shown, nothing is said that depends on what the diary holds."""

from dataclasses import replace
from datetime import timedelta

from frontdesk.core.bookings import Booking, Reason, Status
from frontdesk.core.effects import CountWrongCode
from frontdesk.core.meaning import Act, Asking, Task
from frontdesk.core.names import same_person
from frontdesk.core.phrases import line
from frontdesk.core.visit import staff
from frontdesk.core.visit.state import just
from frontdesk.core.visit.step import Step

CODE_DIGITS = 4
MOST_WRONG_CODES = 3
LATE_UP_TO = timedelta(hours=2)


def name(step: Step) -> str | None:
    visit = step.visit
    if not visit.ledger.name:
        whose = "patient" if visit.job.for_other else "name" if visit.task in (Task.BOOK, Task.CHECK_IN) else "booked"
        step.ask(Asking.NAME, line(f"ask_{whose}"))
    return visit.ledger.name


def by_code(step: Step) -> Booking | None:
    """The booking that the visitor's name and code open."""
    visit, world = step.visit, step.world
    if visit.opened:
        return visit.opened
    if not (given := name(step)):
        return None
    code = visit.ledger.code
    step.forget("code")
    if code and len(code) == CODE_DIGITS:
        wrong = max(visit.wrong_codes, world.diary.wrong_codes(given))
        matches = [booking for booking in world.diary.with_code(code, world.now) if same_person(given, booking.name)]
        # The lock is looked up under the diary's spelling too, so that another spelling does not get round it.
        if matches and max(wrong, world.diary.wrong_codes(matches[0].name)) < MOST_WRONG_CODES:
            visit.opened = matches[0]
            return visit.opened
        if visit.wrong_codes < MOST_WRONG_CODES:  # past that, no code is really tried
            step.effects.append(CountWrongCode(given))
        visit.wrong_codes += 1
        if wrong + 1 >= MOST_WRONG_CODES:
            staff.hand_over(step, Reason.LOCKED)
            return None
        step.tell(line("wrong_code", name=given))
    elif code:
        step.tell(line("short_code"))
    step.ask(Asking.CODE, line("ask_code"), on_no=just(Act.NO_CODE))
    return None


def due_now(step: Step) -> Booking | None:
    """The booking that the visitor has come for, by name alone."""
    visit, practice, now = step.visit, step.world.practice, step.world.now
    if not (given := name(step)):
        return None
    about_now = step.world.diary.starting(now - LATE_UP_TO, now + timedelta(minutes=practice.check_in_early_minutes))
    theirs = [booking for booking in about_now if same_person(given, booking.name)]
    start = visit.ledger.times.exact if visit.ledger.times else None
    if len(theirs) > 1:
        if start is None:
            step.ask(Asking.TIME, line("ask_appointment_time"))
            return None
        theirs = [booking for booking in theirs if booking.slot.start.time() == start]
    if len(theirs) != 1:
        _not_found(step, given)
    elif theirs[0].status is Status.ARRIVED:
        step.tell(line("already_arrived"))
        step.drop_task()
        step.forget_person()
    elif now - theirs[0].slot.start > timedelta(minutes=practice.check_in_late_minutes):
        staff.hand_over(step, Reason.LATE)
    else:
        return theirs[0]
    return None


def _not_found(step: Step, given: str) -> None:
    """The name may have been misheard, or only half given, so the visitor gets one more go at it."""
    visit = step.visit
    if visit.job.doubted_name:
        staff.hand_over(step, Reason.NOT_FOUND)
    elif " " in given:
        staff.call(step, Reason.NOT_FOUND)
        step.ask(Asking.NAME, line("ask_name_again", name=given), passing=True)
    else:
        step.ask(Asking.NAME, line("ask_name"))
    visit.job = replace(visit.job, doubted_name=given)
    step.forget("name", "times")
