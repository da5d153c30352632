"""Checking in, which takes only a name."""

from frontdesk.core.bookings import Arrive, Reason
from frontdesk.core.commands import Detail, GetStaff, Leave, commands
from frontdesk.core.phrases import line
from frontdesk.core.visit import asides, identity
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.tasks.recipe import Recipe


def _show_to_seat(step: Step) -> None:
    identity.forget_person(step)  # the next in the queue may step up at once
    step.tell(*asides.where_to_wait(step.world))
    step.interject(on_no=commands(Leave()))  # they are on their way to a seat, so nothing more is asked


RECIPE = Recipe[Arrive](
    summary="check in",
    details=(Detail.NAME,),
    plan=lambda step: Arrive(booking) if (booking := identity.due_now(step)) else None,
    # A name alone is no proof, so the lobby hears the time and not the treatment.
    read_back=lambda write, name, today: (line("read_arrival", name=name, time=write.booking.slot.start.time()),),
    afterwards=_show_to_seat,
    claims=("arrived", "done"),
    undo=lambda write: commands(GetStaff(Reason.PERSON)),
)
