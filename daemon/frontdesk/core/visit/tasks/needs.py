"""What a task may need besides its patient. Each function gives it, or else asks for it."""

from frontdesk.core.bookings import Reason, Slot
from frontdesk.core.commands import Detail, Set, commands
from frontdesk.core.context import Asking
from frontdesk.core.phrases import One, Series, Treatment, line
from frontdesk.core.practice import Practice
from frontdesk.core.visit import slots, staff
from frontdesk.core.visit.step import Step


def bookable(practice: Practice) -> list[str]:
    return [service.name for service in practice.services if not service.staff_only]


def practitioners(practice: Practice, service: str | None) -> list[str]:
    return [practitioner.name for practitioner in practice.practitioners if service in practitioner.services]


def slot(step: Step) -> Slot | None:
    return slots.find(step) if slots.day_is_possible(step) and _service(step) and _practitioner(step) else None


def phone(step: Step) -> bool:
    missing = step.visit.ledger.phone is None and step.world.practice.ask_phone
    if missing:
        step.ask(Asking.PHONE, line("ask_phone"), on_no=commands(Set(Detail.PHONE, "")))
    return not missing


def is_choosy(step: Step) -> bool:
    return step.visit.doing is not None and step.visit.doing.choosy


def _service(step: Step) -> bool:
    practice = step.world.practice
    offered = bookable(practice)
    likely = [name for name in offered if step.visit.ledger.practitioner in practitioners(practice, name)] or offered
    if step.visit.ledger.service is None and len(likely) == 1:
        step.note(service=likely[0])
    service = step.visit.ledger.service
    if service is None and offered:
        listed = line("ask_service_of", services=Series([One(name) for name in offered]))
        step.ask(Asking.SERVICE, listed if len(offered) <= 3 else line("ask_service"))
    elif service not in offered:
        staff.hand_over(step, Reason.STAFF_ONLY)
    return service in offered


def _practitioner(step: Step) -> bool:
    ledger, practice = step.visit.ledger, step.world.practice
    able = practitioners(practice, ledger.service)
    if ledger.practitioner and ledger.practitioner not in able:
        step.tell(line("not_their_service", practitioner=ledger.practitioner, service=Treatment(ledger.service or "")))
        step.forget("practitioner")
    missing = step.visit.ledger.practitioner is None and (practice.ask_practitioner or is_choosy(step))
    if missing and len(able) > 1:
        anyone = commands(Set(Detail.PRACTITIONER, ""))
        step.ask(Asking.PRACTITIONER, line("ask_practitioner", names=Series(able)), on_no=anyone)
        return False
    return True
