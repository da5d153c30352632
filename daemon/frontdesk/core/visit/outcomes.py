"""How the last task ended, and what this visit has booked."""

from dataclasses import replace

from frontdesk.core.bookings import Booking
from frontdesk.core.phrases import Line
from frontdesk.core.visit.frames import Clarifying, Doing, Identifying, Offer, PutAway, Queued
from frontdesk.core.visit.ledger import SLOT_FACTS
from frontdesk.core.visit.state import Outcome
from frontdesk.core.visit.step import Step


def written(step: Step, offer: Offer, result: Line, made: tuple[Booking, ...]) -> None:
    """The slot stays in the ledger, so that "make it eleven" can amend it."""
    step.close(Doing)
    step.forget("doubted_name")
    step.visit.outcome = Outcome(over=True, written=offer, untold=result, made=made)


def drop_task(step: Step) -> None:
    """With any that were waiting for it."""
    step.close(Queued, Doing, PutAway, Identifying, Clarifying)
    step.forget(*SLOT_FACTS, "code", "phone_start", "doubted_name", "for_other")
    step.visit.outcome = replace(step.visit.outcome, over=True, written=None)


def move_on(step: Step) -> None:
    step.visit.outcome = replace(step.visit.outcome, over=False, written=None)


def told(step: Step) -> None:
    step.visit.outcome = replace(step.visit.outcome, untold=None)


def disown(step: Step) -> None:
    """Whoever is there now may not be the one who made the bookings."""
    step.visit.outcome = replace(step.visit.outcome, made=())


def hide(step: Step) -> None:
    """A new code stays up to be noted. It opens nothing without its name."""
    outcome = step.visit.outcome
    step.visit.outcome = Outcome(over=True, made=outcome.made) if outcome.over else Outcome()


def restore(step: Step, before: Outcome) -> None:
    step.visit.outcome = replace(before, untold=None)
