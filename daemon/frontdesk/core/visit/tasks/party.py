"""Several appointments in one visit: for a family, or one service after another. Each is a task of its own."""

from dataclasses import replace

from frontdesk.core.commands import Commands, Detail, Party, Pick, Set, Shift, Start, commands
from frontdesk.core.context import Task
from frontdesk.core.visit.frames import Doing
from frontdesk.core.visit.step import Step
from frontdesk.core.wishes import Days, Times

BOOK = Start(Task.BOOK)


def defers(step: Step, said: Commands) -> bool:
    """Whether it asks for another booking while one is well under way, and so has been queued behind that."""
    visit = step.visit
    if defers := said.party.another and visit.task is Task.BOOK and bool(visit.offer or visit.ledger.days):
        request = said.of(Set, Pick, Shift).plus(BOOK, replace(said.party, count=None, further=()))
        step.set_queue(*step.queue, request)
    return defers


def take(step: Step, said: Commands) -> None:
    party = said.party
    if party.count and step.visit.task is Task.BOOK:
        each = commands(BOOK, Party(party.for_other, another=True, in_a_row=party.in_a_row))
        step.set_queue(*[each] * (party.count - 1))
    for service in party.further:
        further = commands(BOOK, Party(party.for_other, in_a_row=True), Set(Detail.SERVICE, service))
        if further not in step.queue:
            step.set_queue(*step.queue, further)
    if party.for_other and not step.visit.ledger.for_other:
        step.forget("name", "phone")  # those that the desk has are the speaker's
        step.note(for_other=True)


def follow_last(step: Step, party: Party) -> None:
    """A booking that begins after another of this visit takes what it can from that."""
    last = step.visit.outcome.made[-1]
    step.forget("reminders")  # they went with the last booking
    step.note(service=last.slot.service if party.is_another_visit else None)
    if party.in_a_row:
        step.note(days=Days(last.end.date(), last.end.date()), times=Times(earliest=last.end.time()))
        step.amend(Doing, picking="first")


def is_same_patient(said: Commands) -> bool:
    """A further service, straight after the last."""
    return said.party.in_a_row and not (said.party.for_other or said.party.another) and said.service is not None
