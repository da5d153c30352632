"""Saying when an appointment is. Nothing is written."""

from frontdesk.core.bookings import Write
from frontdesk.core.commands import Detail
from frontdesk.core.visit import identity, outcomes
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.tasks.recipe import Recipe, describe


def _plan(step: Step) -> None:
    if booking := identity.by_code(step):
        step.tell(describe("looked_up", booking.slot, step.today))
        outcomes.drop_task(step)


RECIPE = Recipe[Write](summary="look up an appointment", details=(Detail.NAME,), plan=_plan, takes_code=True)
