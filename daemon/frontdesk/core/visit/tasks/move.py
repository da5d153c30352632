"""Moving an appointment. It keeps its old slot until the yes."""

from datetime import date

from frontdesk.core.bookings import Move
from frontdesk.core.commands import Detail
from frontdesk.core.context import Asking, Task
from frontdesk.core.phrases import Line, One, line
from frontdesk.core.visit import identity
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.tasks import needs
from frontdesk.core.visit.tasks.recipe import Recipe, describe, request
from frontdesk.core.wishes import ANY_TIME


def _plan(step: Step) -> Move | None:
    ledger, just_opened = step.visit.ledger, step.visit.opened is None
    if not (booking := identity.by_code(step)):
        return None
    old = booking.slot
    # In "move my appointment on Thursday at ten", those are where it is, and not where it is to go.
    its_day = ledger.days is not None and ledger.days.exact == old.start.date()
    if just_opened and its_day and old.start.time() in (ledger.times or ANY_TIME):
        step.forget("days", "times")
    if ledger.service not in (None, old.service):
        step.tell(line("service_stays", service=One(old.service)))
    step.note(service=old.service)
    if ledger.practitioner is None and not needs.is_choosy(step):
        step.note(practitioner=old.practitioner)
    slot = needs.slot(step)
    if slot == old:
        step.tell(line("already_then"))
        step.forget("days", "times")
        step.ask(Asking.DATE, line("ask_other_day"))
        return None
    return Move(booking, slot) if slot else None


def _read_back(write: Move, name: str, today: date) -> tuple[Line, ...]:
    return describe("read_booking", write.booking.slot, today, name=name), describe("read_new_slot", write.slot, today)


RECIPE = Recipe[Move](
    summary="move an appointment",
    details=(Detail.NAME, Detail.DATE, Detail.TIME),
    plan=_plan,
    takes_code=True,
    read_back=_read_back,
    claims=("moved", "booked", "done"),
    undo=lambda write: request(Task.MOVE, write.booking.slot),
)
