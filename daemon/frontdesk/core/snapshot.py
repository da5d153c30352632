"""What is true of a visit at one moment: for the operator frame, the judge and the panel."""

from frontdesk.core.bookings import Arrive, Book, Move, Slot
from frontdesk.core.commands import Detail
from frontdesk.core.context import Option
from frontdesk.core.facts import Facts
from frontdesk.core.phrases import Dated, Treatment, line
from frontdesk.core.visit.frames import Clarifying
from frontdesk.core.visit.slots import option_at
from frontdesk.core.visit.state import Staff, Visit
from frontdesk.core.visit.tasks import TASKS
from frontdesk.core.wording import spoken
from frontdesk.core.world import World

MOST_LINES = 3


def frame_lines(visit: Visit, world: World) -> tuple[str, ...]:
    """The operator frame: what this turn needs, in sentences that can be said as they stand."""
    offer = visit.writing.offer if visit.writing else visit.offer
    if visit.id is None or not visit.said:
        paused = world.notices().paused
        lines = [line("idle", practice=world.practice.name), line("paused" if paused else "idle_offer")]
    elif offer and (visit.writing or (visit.question and visit.question.offer)):
        lines = [*offer.values, visit.said[-1]]  # the values stay up, however briefly the question is put again
    else:
        lines = [*visit.said[:-1][: MOST_LINES - 1], visit.said[-1]]
    return tuple(map(world.phrases[visit.language].render, lines))


def facts(visit: Visit, world: World) -> Facts:
    question, ledger = visit.question, visit.ledger
    day = ledger.days and ledger.days.exact
    written = visit.outcome.written
    offered = () if question is None or visit.frames.find(Clarifying) else question.options
    wanted = [visit.offer.slot.start] if visit.offer and isinstance(visit.offer.write, Book | Move) else []
    return Facts(
        world.now,
        visit.language,
        frame_lines(visit, world),
        free=(*offered, *map(option_at, wanted)),
        unavailable=(question.refused,) if question and question.refused else (),
        mentioned=(Option(day, ledger.times.exact if ledger.times else None),) if day else (),
        committed=(written.task, option_at(written.slot.start)) if written else None,
        staff_coming=visit.help is not None and visit.help.staff is Staff.COMING,
    )


def details(visit: Visit) -> dict[Detail, object]:
    """The details so far, with None for those that the task still needs."""
    ledger = visit.ledger
    offer = visit.offer or (visit.writing and visit.writing.offer) or visit.outcome.written
    if offer and isinstance(offer.write, Arrive):
        return {Detail.NAME: offer.name, Detail.TIME: offer.slot.start.time()}
    if offer:
        known = {Detail.NAME: offer.name, **_of_slot(offer.slot)}
    elif visit.task is None:
        return {Detail.NAME: ledger.name} if ledger.name else {}
    else:
        day = ledger.days and ledger.days.exact
        known = {
            Detail.SERVICE: ledger.service and Treatment(ledger.service),
            Detail.DATE: Dated(day, "short") if day else ledger.days and spoken(ledger.days),
            Detail.TIME: ledger.times and spoken(ledger.times),
            Detail.NAME: ledger.name,
        }
        known = {detail: known[detail] for detail in TASKS[visit.task].details}
    optional = {Detail.PRACTITIONER: ledger.practitioner, Detail.PHONE: ledger.phone}
    known = {detail: value for detail, value in optional.items() if value} | known
    return {detail: known[detail] for detail in Detail if detail in known}


def _of_slot(slot: Slot) -> dict[Detail, object]:
    return {
        Detail.SERVICE: Treatment(slot.service),
        Detail.PRACTITIONER: slot.practitioner,
        Detail.DATE: Dated(slot.start.date(), "short"),
        Detail.TIME: slot.start.time(),
    }
