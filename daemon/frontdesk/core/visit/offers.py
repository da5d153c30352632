"""An offer's life: read back, heard, consented to, written, reported."""

from dataclasses import replace

from frontdesk.core.bookings import Arrive, Book, Booking, Cancel, Reason, Refusal, Write
from frontdesk.core.context import Asking
from frontdesk.core.effects import Commit
from frontdesk.core.meaning import TOPICAL, Act, Meaning
from frontdesk.core.names import initials
from frontdesk.core.phrases import line
from frontdesk.core.visit import asides, staff, tasks
from frontdesk.core.visit.state import Done, Heard, Job, Offer, Turn, Writing, just
from frontdesk.core.visit.step import Step

INTO_QUESTION = 0.6  # seconds after the sentence before it, by which the question is under way


def make(step: Step, write: Write) -> None:
    visit = step.visit
    assert visit.task
    # Checking in repeats the name as the visitor gave it, so that a near match shows nobody else's.
    name = visit.ledger.name if isinstance(write, Book | Arrive) else write.booking.name
    assert name
    values = tasks.read_back(write, name, step.today)
    visit.offer = Offer(step.new_key(), visit.task, write, name, values, unheard=values)
    ask(step, visit.offer)


def ask(step: Step, offer: Offer) -> None:
    """Read what has not been heard yet, and put the question."""
    step.tell(*offer.unheard)
    step.ask(Asking.CONFIRM, line(f"confirm_{offer.task}"), offer=offer.version)


def count_heard(step: Step, heard: Heard) -> None:
    visit = step.visit
    if (offer := visit.offer) and offer.unheard:
        unheard = tuple(value for value in offer.unheard if value not in heard.lines)
        visit.offer = replace(offer, unheard=unheard, heard_at=None if unheard else heard.at)
    still_to_play = len(visit.said) - len(heard.lines)
    if (question := visit.question) and still_to_play <= 1:
        put_at = min(question.put_at, heard.at + still_to_play * INTO_QUESTION)
        visit.question = replace(question, put_at=put_at)
    if visit.untold in heard.lines:
        visit.untold = None


def commit(step: Step, offer: Offer, yes: Turn) -> None:
    visit, meaning, write = step.visit, yes.meaning, offer.write
    visit.ledger = visit.ledger.reminded(visit.turns, meaning.reminder)
    if isinstance(write, Book):
        write = replace(write, notes=visit.ledger.reminders)
    rest = Meaning(
        meaning.acts - {Act.YES, Act.THANKS}, further=meaning.further, answer=meaning.answer, recall=meaning.recall
    )
    if meaning.acts & TOPICAL:
        rest = replace(rest, days=meaning.days, service=meaning.service)
    visit.writing = Writing(offer, then=replace(yes, meaning=rest) if rest != Meaning() else None)
    visit.offer = visit.question = None
    step.effects.append(Commit(offer.version, write, _evidence(step, offer, yes)))


def report(step: Step, offer: Offer, outcome: Booking | Refusal | None) -> None:
    """Say how the commit ended. This is the only place where the desk says that something is done."""
    visit = step.visit
    if outcome is None:
        staff.call(step, Reason.FAULT)
    elif outcome is Refusal.CHANGED:
        step.tell(line("booking_changed"))
        visit.opened = None
        step.drop_task()
    elif isinstance(outcome, Refusal):
        step.tell(line("slot_gone"))
    else:
        _report_written(step, offer, outcome)


def _report_written(step: Step, offer: Offer, booking: Booking) -> None:
    visit, write = step.visit, offer.write
    result = tasks.describe(f"done_{offer.task}", booking.slot, step.today)
    visit.job, visit.done, visit.untold = Job(for_other=visit.job.for_other), Done(offer), result
    visit.opened = None if isinstance(write, Cancel | Arrive) else booking
    others = tuple(made for made in visit.made if made.id != booking.id)
    ours = isinstance(write, Book) or others != visit.made
    visit.made = (*others, booking) if ours and not isinstance(write, Cancel) else others
    step.tell(result)
    if isinstance(write, Book):
        step.tell(line("code_on_screen"))
    elif isinstance(write, Arrive):
        step.forget_person()  # the next in the queue may step up at once
        step.tell(*asides.where_to_wait(step.world))
        step.interject(on_no=just(Act.GOODBYE))  # they are on their way to a seat, so nothing more is asked


def _evidence(step: Step, offer: Offer, yes: Turn) -> dict[str, object]:
    masked = replace(offer.write, phone=None) if isinstance(offer.write, Book) else offer.write
    phrases = step.world.phrases[step.visit.language]
    return {
        "visit": step.visit.id,
        "read_back": " ".join(
            map(phrases.render, tasks.read_back(masked, initials(offer.name).rstrip("."), step.today))
        ),
        "phrases": len(offer.values),
        "phrases_heard": len(offer.values) - len(offer.unheard),
        "answer": "yes",
        "by": yes.by,
    }
