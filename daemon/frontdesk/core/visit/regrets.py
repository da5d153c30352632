"""Second thoughts about a write that has just been made. Undoing it is a write too, with its own read-back."""

from dataclasses import replace
from typing import assert_never

from frontdesk.core.bookings import Arrive, Book, Cancel, Move, Slot, Write
from frontdesk.core.meaning import Act, Detail, Meaning, Task
from frontdesk.core.visit import details, staff
from frontdesk.core.visit.state import Offer, Speech, Turn, Visit, just
from frontdesk.core.visit.step import Step
from frontdesk.core.wishes import Days, Times

OBJECTING = {Act.NO, Act.WAIT, Act.DOUBT, Act.GIVE_UP}


def offer_undo(step: Step, turn: Turn) -> bool:
    """Whether the visitor may regret the last write, and so has been asked."""
    visit, meaning = step.visit, turn.meaning
    written = visit.done.written if visit.done else None
    if written is None or staff.reason_in(meaning) or meaning.acts & details.PARTY:
        return False
    if visit.opened and isinstance(written.write, Book) and _corrects(meaning, written):
        # A name or a service cannot be amended: the booking is cancelled, and then made anew.
        name = meaning.name or (None if meaning.wrong is Detail.NAME else written.name)
        service = meaning.service or (None if meaning.wrong is Detail.SERVICE else written.slot.service)
        again = replace(
            _request(Task.BOOK, written.slot, name), service=service, practitioner=None, wrong=meaning.wrong
        )
        step.interject("offer_redo", on_yes=_undoing(written.write), after_yes=again, on_no=just(Act.PRESENT))
    elif _objects(turn, visit):
        step.interject("offer_undo", on_yes=_undoing(written.write), on_no=just(Act.PRESENT))
    else:
        return False
    return True


def _corrects(meaning: Meaning, written: Offer) -> bool:
    if meaning.task not in (None, Task.MOVE) or meaning.days or meaning.times:
        return False
    in_its_place = Act.NO in meaning.acts or meaning.task is Task.MOVE
    other_service = in_its_place and meaning.service not in (None, written.slot.service)
    return other_service or meaning.name not in (None, written.name) or meaning.wrong in (Detail.NAME, Detail.SERVICE)


def _objects(turn: Turn, visit: Visit) -> bool:
    meaning, question = turn.meaning, visit.question
    if (
        meaning.task
        or meaning.days
        or meaning.times
        or meaning.wrong
        or (question and question.passing and question.line)
    ):
        return False
    # Until "anything else?" has been asked, a no can only be about what was just done.
    cut_in = isinstance(turn.source, Speech) and (question is None or turn.source.began < question.put_at)
    objections = meaning.acts & OBJECTING
    if cut_in and (objections or meaning == Meaning()) and Act.THANKS not in meaning.acts:
        return True
    return Act.GIVE_UP in objections or len(objections) > 1


def _undoing(write: Write) -> Meaning:
    match write:
        case Book():
            return Meaning(task=Task.CANCEL)
        case Move(booking):
            return _request(Task.MOVE, booking.slot)
        case Cancel(booking):
            return _request(Task.BOOK, booking.slot, booking.name)
        case Arrive():
            return just(Act.PERSON)
    assert_never(write)


def _request(task: Task, slot: Slot, name: str | None = None) -> Meaning:
    day, start = slot.start.date(), slot.start.time()
    days, times = Days(day, day), Times(start, start)
    return Meaning(task=task, service=slot.service, practitioner=slot.practitioner, days=days, times=times, name=name)
