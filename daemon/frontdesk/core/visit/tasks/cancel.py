"""Cancelling an appointment."""

from frontdesk.core.bookings import Cancel
from frontdesk.core.commands import Detail
from frontdesk.core.context import Task
from frontdesk.core.visit import identity
from frontdesk.core.visit.tasks.recipe import Recipe, describe, request

RECIPE = Recipe[Cancel](
    summary="cancel an appointment",
    details=(Detail.NAME,),
    plan=lambda step: Cancel(booking) if (booking := identity.by_code(step)) else None,
    takes_code=True,
    read_back=lambda write, name, today: (describe("read_booking", write.booking.slot, today, name=name),),
    claims=("cancelled", "done"),
    undo=lambda write: request(Task.BOOK, write.booking.slot, write.booking.name),
)
