"""An offer's life: read back, heard, consented to, written, reported."""

from dataclasses import replace

from frontdesk.core import commands as say
from frontdesk.core.bookings import Book, Booking, Reason, Refusal, Write
from frontdesk.core.commands import Detail
from frontdesk.core.context import Asking, Task
from frontdesk.core.effects import Commit
from frontdesk.core.names import initials
from frontdesk.core.phrases import line
from frontdesk.core.visit import identity, outcomes, staff
from frontdesk.core.visit.frames import Doing, Offer, Writing
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.tasks import TASKS
from frontdesk.core.visit.tasks.recipe import describe
from frontdesk.core.visit.turns import Heard, Turn

INTO_QUESTION = 0.6  # seconds after the sentence before it, by which the question is under way


def make(step: Step, task: Task, write: Write) -> None:
    visit = step.visit
    # Unless a code has opened the booking, the name is repeated as it was given: a near match shows nobody else's.
    name = visit.opened.name if visit.opened else visit.ledger.name
    assert name
    values = TASKS[task].read_back(write, name, step.today)
    offer = Offer(step.new_key(), task, write, name, values, unheard=values)
    step.amend(Doing, offer=offer)
    ask(step, offer)


def ask(step: Step, offer: Offer) -> None:
    """Read what has not been heard yet, and put the question."""
    step.tell(*offer.unheard)
    step.ask(Asking.CONFIRM, line(f"confirm_{offer.task}"), offer=offer.version)


def count_heard(step: Step, heard: Heard) -> None:
    visit = step.visit
    if (offer := visit.offer) and offer.unheard:
        unheard = tuple(value for value in offer.unheard if value not in heard.lines)
        step.amend(Doing, offer=replace(offer, unheard=unheard, heard_at=None if unheard else heard.at))
    still_to_play = len(visit.said) - len(heard.lines)
    if (question := visit.question) and still_to_play <= 1:
        put_at = min(question.put_at, heard.at + still_to_play * INTO_QUESTION)
        step.amend(type(visit.frames[-1]), question=replace(question, put_at=put_at))
    if visit.outcome.untold in heard.lines:
        outcomes.told(step)


def commit(step: Step, offer: Offer, yes: Turn) -> None:
    said, write = yes.said, offer.write
    step.remind(said.value(Detail.REMINDER))
    if isinstance(write, Book):
        write = replace(write, notes=step.visit.ledger.reminders)
    rest = said.of(say.Party, say.Enquiry, say.Alert, say.Leave)
    if said.asks_about_values:
        rest = rest.plus(say.setting(Detail.DATE, said.days), say.setting(Detail.SERVICE, said.service))
    step.drop_question()
    step.open(Writing(offer, then=replace(yes, said=rest) if rest else None))
    step.effects.append(Commit(offer.version, write, _evidence(step, offer, yes)))


def report(step: Step, offer: Offer, outcome: Booking | Refusal | None) -> None:
    """Say how the commit ended. This is the only place where the desk says that something is done."""
    if outcome is None:
        staff.call(step, Reason.FAULT)
    elif outcome is Refusal.CHANGED:
        step.tell(line("booking_changed"))
        identity.close_booking(step)
        outcomes.drop_task(step)
    elif isinstance(outcome, Refusal):
        step.tell(line("slot_gone"))
    else:
        _report_written(step, offer, outcome)


def _report_written(step: Step, offer: Offer, booking: Booking) -> None:
    recipe, made = TASKS[offer.task], step.visit.outcome.made
    result = describe(f"done_{offer.task}", booking.slot, step.today)
    others = tuple(other for other in made if other.id != booking.id)
    still_ours = recipe.chooses_slot and (recipe.is_new or others != made)
    outcomes.written(step, offer, result, (*others, booking) if still_ours else others)
    identity.open_booking(step, booking) if recipe.chooses_slot else identity.close_booking(step)
    step.tell(result)
    recipe.afterwards(step)


def _evidence(step: Step, offer: Offer, yes: Turn) -> dict[str, object]:
    masked = replace(offer.write, phone=None) if isinstance(offer.write, Book) else offer.write
    read_back = TASKS[offer.task].read_back(masked, initials(offer.name).rstrip("."), step.today)
    return {
        "visit": step.visit.id,
        "read_back": " ".join(map(step.world.phrases[step.visit.language].render, read_back)),
        "phrases": len(offer.values),
        "phrases_heard": len(offer.values) - len(offer.unheard),
        "answer": "yes",
        "by": yes.by,
    }
