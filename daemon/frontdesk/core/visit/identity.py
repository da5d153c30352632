"""Which booking is the visitor's own. Until that is shown, nothing is said that depends on what the diary holds."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from frontdesk.core.bookings import Booking, Reason, Status
from frontdesk.core.context import CODE_DIGITS, Asking
from frontdesk.core.effects import ClearWrongCodes, CountWrongCode
from frontdesk.core.meaning import Act, Detail, Meaning, Task
from frontdesk.core.names import could_be, plain, same_person
from frontdesk.core.phrases import line
from frontdesk.core.visit import staff
from frontdesk.core.visit.state import Guess, just
from frontdesk.core.visit.step import Step
from frontdesk.core.world import World

MOST_WRONG_CODES = 3
MOST_SEARCHES = 3  # under a name that has been put right
MOST_NEAR_BOOKINGS = 500
LATE_UP_TO = timedelta(hours=2)


def name(step: Step) -> str | None:
    """The whole name. Half of one is asked about once, since some people have no more."""
    visit = step.visit
    if visit.ledger.name and " " not in visit.ledger.name and not visit.job.doubted_name:
        visit.job = replace(visit.job, doubted_name=visit.ledger.name)
        step.forget("name")
        step.ask(Asking.NAME, line("ask_whole_name"), on_no=Meaning(name=visit.job.doubted_name))
    elif not visit.ledger.name:
        whose = "patient" if visit.job.for_other else "name" if visit.task in (Task.BOOK, Task.CHECK_IN) else "booked"
        step.ask(Asking.NAME, line("ask_spelling" if visit.job.doubted_name else f"ask_{whose}"))
    return visit.ledger.name


def by_code(step: Step) -> Booking | None:
    """The booking that the visitor's name and code open."""
    visit = step.visit
    if visit.opened:
        return visit.opened
    if not (given := name(step)):
        return None
    code, last = visit.ledger.code, visit.job.failed
    step.forget("code")
    # A name that has been put right is tried with the same code, which is then no new guess.
    mended = last is not None and code in (None, last.code) and plain(given) != plain(last.names[-1])
    if last and mended and visit.job.searches < MOST_SEARCHES:
        visit.job = replace(visit.job, searches=visit.job.searches + 1)
        _try(step, given, last)
    elif code and len(code) == CODE_DIGITS:
        _try(step, given, Guess(code))
    else:
        if code:
            step.tell(line("short_code"))
        step.ask(Asking.CODE, line("ask_code"), on_no=just(Act.NO_CODE))
    return visit.opened


def _try(step: Step, given: str, guess: Guess) -> None:
    """The desk's words follow the tries under the name given. A booking's own count would tell that it exists."""
    visit, world = step.visit, step.world
    is_new, named_before = not guess.names, any(same_person(given, name) for name in guess.names)
    under_name = world.diary.wrong_codes(given, world.now)
    wrong = max(visit.wrong_codes - (not is_new), under_name - named_before)
    if wrong >= MOST_WRONG_CODES:  # nothing is tried, so a locked name cannot go on locking its neighbours
        staff.hand_over(step, Reason.LOCKED)
        return
    booking = _opened_by(world, given, guess.code)
    if booking and (against := world.diary.wrong_codes_against(booking.id, world.now)) < MOST_WRONG_CODES:
        step.effects += [ClearWrongCodes(given, booking.id)] * bool(against or under_name)
        step.note(name=booking.name)
        visit.opened, visit.job, visit.wrong_codes = booking, replace(visit.job, failed=None), 0
        return
    # It counts against every booking that it might have opened, so that mispronouncing earns no more tries.
    near = {near.id for near in world.diary.named(partial(could_be, given), world.now, MOST_NEAR_BOOKINGS)}
    step.effects.append(CountWrongCode(None if named_before else given, (*sorted(near - guess.bookings),), world.now))
    visit.wrong_codes += is_new
    visit.job = replace(visit.job, failed=Guess(guess.code, (*guess.names, given), guess.bookings | near))
    if wrong + 1 >= MOST_WRONG_CODES:
        staff.hand_over(step, Reason.LOCKED)
    else:
        step.tell(line("wrong_code", name=given))
        step.ask(Asking.CODE, line("ask_code_or_name"), on_no=Meaning(wrong=Detail.NAME))


def _opened_by(world: World, given: str, code: str) -> Booking | None:
    fitting = [booking for booking in world.diary.with_code(code, world.now) if could_be(given, booking.name)]
    return max(fitting, key=lambda booking: same_person(given, booking.name), default=None)


def due_now(step: Step) -> Booking | None:
    """The booking that the visitor has come for, by a name that sounds the same in every word."""
    visit, practice, now = step.visit, step.world.practice, step.world.now
    if not (given := name(step)):
        return None
    about_now = step.world.diary.starting(now - LATE_UP_TO, now + timedelta(minutes=practice.check_in_early_minutes))
    theirs = [booking for booking in about_now if same_person(given, booking.name)]
    if len(theirs) > 1:  # namesakes
        if not (start := visit.ledger.times and visit.ledger.times.exact):
            step.ask(Asking.TIME, line("ask_appointment_time"))
            return None
        theirs = [booking for booking in theirs if booking.slot.start.time() == start]
        if not theirs:
            step.forget("times")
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
    """The name may have been misheard, so the visitor gets more goes at it while staff are on their way."""
    visit = step.visit
    if visit.job.searches >= MOST_SEARCHES:
        staff.hand_over(step, Reason.NOT_FOUND)
    else:
        if visit.job.searches:
            step.tell(line("staff_not_found"))
        else:
            staff.call(step, Reason.NOT_FOUND)
        step.ask(Asking.NAME, line("ask_name_again", name=given), passing=True)
        visit.job = replace(visit.job, doubted_name=given, searches=visit.job.searches + 1)
    step.forget("name")
