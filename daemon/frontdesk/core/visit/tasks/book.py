"""Booking a new appointment."""

from datetime import date

from frontdesk.core.bookings import Book, Reason
from frontdesk.core.commands import NOTHING, Commands, Detail, No, Reject, Start, commands, setting
from frontdesk.core.context import Task
from frontdesk.core.phrases import Digits, Line, line
from frontdesk.core.visit import identity, staff
from frontdesk.core.visit.frames import Offer
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.tasks import needs
from frontdesk.core.visit.tasks.recipe import Recipe, describe, request


def _plan(step: Step) -> Book | None:
    if len(step.visit.outcome.made) >= step.world.practice.bookings_per_visit:
        staff.hand_over(step, Reason.LIMIT)
    elif (slot := needs.slot(step)) and (name := identity.name(step, "ask_name")) and needs.phone(step):
        return Book(slot, name, step.visit.ledger.phone or None)
    return None


def _read_back(write: Book, name: str, today: date) -> tuple[Line, ...]:
    who = line("read_name_phone", name=name, phone=Digits(write.phone)) if write.phone else line("read_name", name=name)
    return describe("read_slot", write.slot, today), who


def _redo(written: Offer, said: Commands) -> Commands:
    """A name or a service cannot be amended: the booking is cancelled, and then made anew."""
    wrong = [reject for reject in said.every(Reject) if reject.detail in (Detail.NAME, Detail.SERVICE)]
    other_service = (said.has(No) or said.task is Task.MOVE) and said.service not in (None, written.slot.service)
    corrects = wrong or other_service or said.name not in (None, written.name)
    if not corrects or said.task not in (None, Task.MOVE) or said.days or said.times:
        return NOTHING
    again = request(Task.BOOK, written.slot, said.name or written.name).without(Detail.PRACTITIONER, Detail.SERVICE)
    again = again.plus(setting(Detail.SERVICE, said.service or written.slot.service))
    return again.without(*(reject.detail for reject in wrong)).plus(*wrong)


RECIPE = Recipe[Book](
    summary="book an appointment",
    details=(Detail.SERVICE, Detail.DATE, Detail.TIME, Detail.NAME),
    plan=_plan,
    is_new=True,
    read_back=_read_back,
    afterwards=lambda step: step.tell(line("code_on_screen")),
    claims=("booked", "done"),
    undo=lambda write: commands(Start(Task.CANCEL)),
    redo=_redo,
)
