"""The visit machine. Each event makes a Step: the next visit, the lines to say, and the effects."""

from frontdesk.core.bookings import DiaryUnavailableError, Reason
from frontdesk.core.visit import presence, prompts, staff, transitions
from frontdesk.core.visit.state import Visit
from frontdesk.core.visit.step import Step
from frontdesk.core.world import World


def advance(visit: Visit, event: transitions.VisitEvent, world: World) -> Step:
    step = Step(visit, world)
    try:
        transitions.take(step, event)
    except DiaryUnavailableError:
        if step.visit.id is None:
            presence.begin(step)
        staff.call(step, Reason.FAULT)
    if step.visit.id and step.visit.phase is not visit.phase:
        step.audit("state", phase=step.visit.phase, task=step.visit.task)
    return step


def greet(visit: Visit, world: World) -> Step:
    """A new visit, with somebody known to be at the desk."""
    step = Step(visit, world)
    if visit.id:
        presence.end(step, "next visitor")
    presence.begin(step)
    prompts.go_on(step)
    return step
