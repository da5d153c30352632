"""Which booking is the visitor's own. Until that is shown, nothing is said that depends on what the diary holds."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from frontdesk.core.bookings import Booking, Reason, Status
from frontdesk.core.commands import Detail, GetStaff, Reject, Set, commands
from frontdesk.core.context import CODE_DIGITS, Asking
from frontdesk.core.effects import ClearWrongCodes, CountWrongCode
from frontdesk.core.names import could_be, plain, same_person
from frontdesk.core.phrases import line
from frontdesk.core.visit import outcomes, staff
from frontdesk.core.visit.frames import Guess, Identifying
from frontdesk.core.visit.state import Access
from frontdesk.core.visit.step import Step
from frontdesk.core.world import World

MOST_WRONG_CODES = 3
MOST_SEARCHES = 3  # under a name that has been put right
MOST_NEAR_BOOKINGS = 500
LATE_UP_TO = timedelta(hours=2)


def name(step: Step, asked: str) -> str | None:
    """The whole name. Half of one is asked about once, since some people have no more."""
    ledger = step.visit.ledger
    if ledger.name and " " not in ledger.name and not ledger.doubted_name:
        step.note(doubted_name=ledger.name)
        step.forget("name")
        step.ask(Asking.NAME, line("ask_whole_name"), Identifying, on_no=commands(Set(Detail.NAME, ledger.name)))
    elif not ledger.name:
        asked = "ask_spelling" if ledger.doubted_name else "ask_patient" if ledger.for_other else asked
        step.ask(Asking.NAME, line(asked), Identifying)
    return step.visit.ledger.name


def open_booking(step: Step, booking: Booking) -> None:
    step.visit.access = replace(step.visit.access, opened=booking)


def close_booking(step: Step) -> None:
    step.visit.access = replace(step.visit.access, opened=None)


def follow_name(step: Step) -> None:
    """A booking is open only under its own name."""
    if (opened := step.visit.opened) and not same_person(step.visit.ledger.name or "", opened.name):
        close_booking(step)


def forget_person(step: Step) -> None:
    close_booking(step)
    step.forget("name", "phone", "phone_start", "code", "reminders", "preference")


def by_code(step: Step) -> Booking | None:
    """The booking that the visitor's name and code open."""
    visit = step.visit
    if visit.opened:
        return visit.opened
    if not (given := name(step, "ask_booked")):
        return None
    code, so_far = visit.ledger.code, _so_far(step)
    step.forget("code")
    last = so_far.failed
    # A name that has been put right is tried with the same code, which is then no new guess.
    mended = last is not None and code in (None, last.code) and plain(given) != plain(last.names[-1])
    if last and mended and so_far.searches < MOST_SEARCHES:
        step.open(replace(so_far, searches=so_far.searches + 1))
        _try(step, given, last)
    elif code and len(code) == CODE_DIGITS:
        _try(step, given, Guess(code))
    else:
        if code:
            step.tell(line("short_code"))
        step.ask(Asking.CODE, line("ask_code"), Identifying, on_no=commands(GetStaff(Reason.NO_CODE)))
    return visit.opened


def _so_far(step: Step) -> Identifying:
    return step.visit.frames.find(Identifying) or Identifying()


def _try(step: Step, given: str, guess: Guess) -> None:
    """The desk's words follow the tries under the name given. A booking's own count would tell that it exists."""
    visit, world = step.visit, step.world
    is_new, named_before = not guess.names, any(same_person(given, name) for name in guess.names)
    under_name = world.diary.wrong_codes(given, world.now)
    wrong = max(visit.access.wrong_codes - (not is_new), under_name - named_before)
    if wrong >= MOST_WRONG_CODES:  # nothing is tried, so a locked name cannot go on locking its neighbours
        staff.hand_over(step, Reason.LOCKED)
        return
    booking = _opened_by(world, given, guess.code)
    if booking and (against := world.diary.wrong_codes_against(booking.id, world.now)) < MOST_WRONG_CODES:
        step.effects += [ClearWrongCodes(given, booking.id)] * bool(against or under_name)
        step.note(name=booking.name)
        step.close(Identifying)
        visit.access = Access(opened=booking)
        return
    # It counts against every booking that it might have opened, so that mispronouncing earns no more tries.
    near = {near.id for near in world.diary.named(partial(could_be, given), world.now, MOST_NEAR_BOOKINGS)}
    step.effects.append(CountWrongCode(None if named_before else given, (*sorted(near - guess.bookings),), world.now))
    visit.access = replace(visit.access, wrong_codes=visit.access.wrong_codes + is_new)
    step.open(replace(_so_far(step), failed=Guess(guess.code, (*guess.names, given), guess.bookings | near)))
    if wrong + 1 >= MOST_WRONG_CODES:
        staff.hand_over(step, Reason.LOCKED)
    else:
        step.tell(line("wrong_code", name=given))
        step.ask(Asking.CODE, line("ask_code_or_name"), Identifying, on_no=commands(Reject(Detail.NAME)))


def _opened_by(world: World, given: str, code: str) -> Booking | None:
    fitting = [booking for booking in world.diary.with_code(code, world.now) if could_be(given, booking.name)]
    return max(fitting, key=lambda booking: same_person(given, booking.name), default=None)


def due_now(step: Step) -> Booking | None:
    """The booking that the visitor has come for, by a name that sounds the same in every word."""
    visit, practice, now = step.visit, step.world.practice, step.world.now
    if not (given := name(step, "ask_name")):
        return None
    theirs = _due(step.world, given)
    if len(theirs) > 1:  # namesakes
        if not (start := visit.ledger.times and visit.ledger.times.exact):
            step.ask(Asking.TIME, line("ask_appointment_time"), Identifying)
            return None
        theirs = [booking for booking in theirs if booking.slot.start.time() == start]
        if not theirs:
            step.forget("times")
    if len(theirs) != 1:
        _not_found(step, given)
    elif theirs[0].status is Status.ARRIVED:
        step.tell(line("already_arrived"))
        outcomes.drop_task(step)
        forget_person(step)
    elif now - theirs[0].slot.start > timedelta(minutes=practice.check_in_late_minutes):
        staff.hand_over(step, Reason.LATE)
    else:
        return theirs[0]
    return None


def is_expected(step: Step, given: str) -> bool:
    return any(booking.status is Status.BOOKED for booking in _due(step.world, given))


def _due(world: World, given: str) -> list[Booking]:
    early = timedelta(minutes=world.practice.check_in_early_minutes)
    about_now = world.diary.starting(world.now - LATE_UP_TO, world.now + early)
    return [booking for booking in about_now if same_person(given, booking.name)]


def _not_found(step: Step, given: str) -> None:
    """The name may have been misheard, so the visitor gets more goes at it while staff are on their way."""
    searches = _so_far(step).searches
    if searches >= MOST_SEARCHES:
        staff.hand_over(step, Reason.NOT_FOUND)
    else:
        if searches:
            step.tell(line("staff_not_found"))
        else:
            staff.call(step, Reason.NOT_FOUND)
        step.ask(Asking.NAME, line("ask_name_again", name=given), Identifying, passing=True)
        step.amend(Identifying, searches=searches + 1)
        step.note(doubted_name=given)
    step.forget("name")
