"""Calling a person, and what the desk does until one answers."""

from dataclasses import replace

from frontdesk.core.bookings import Call, DiaryUnavailableError, DiaryView, Reason
from frontdesk.core.effects import CallStaff
from frontdesk.core.meaning import Act, Asking, Meaning
from frontdesk.core.phrases import Digits, Line, line
from frontdesk.core.visit.state import Help, Staff, Turn
from frontdesk.core.visit.step import Step

# The most urgent first.
REASONS = {
    Act.EMERGENCY: Reason.EMERGENCY,
    Act.PAIN: Reason.PAIN,
    Act.NO_CODE: Reason.NO_CODE,
    Act.DELIVERY: Reason.DELIVERY,
    Act.PAYMENT: Reason.PAYMENT,
    Act.PERSON: Reason.PERSON,
}
LONGEST_MESSAGE = 500


def reason_in(meaning: Meaning) -> Reason | None:
    return next((reason for act, reason in REASONS.items() if act in meaning.acts), None)


def call(step: Step, reason: Reason) -> None:
    """Tell staff and the visitor. The task keeps its details, in case the visitor would rather carry on."""
    visit = step.visit
    waiting = visit.help if visit.calling_staff else None
    if waiting and _urgency(waiting.call.reason) > _urgency(reason):
        record = waiting.call
    else:
        # A new reason rings anew; asking again for the same one does not.
        key = waiting.call.key if waiting and waiting.call.reason is reason else step.new_key()
        record = Call(key, reason, visit.ledger.name, visit.task, phone=visit.ledger.phone or None)
        step.effects.append(CallStaff(record))
    visit.help, visit.offer = Help(record, step.world.seconds), None
    step.tell(_explanation(step, reason), line("calling_staff"))
    step.interject()


def hand_over(step: Step, reason: Reason) -> None:
    """The desk can take this task no further."""
    call(step, reason)
    step.drop_task()


def watch(step: Step) -> None:
    """Say that someone is coming only once they have answered, and take a message when nobody does."""
    visit, world = step.visit, step.world
    if visit.help is None or not visit.calling_staff:
        return
    if _answered(world.diary, visit.help.call):
        visit.help = replace(visit.help, staff=Staff.COMING)
        step.tell(line("staff_coming"))
        step.interject()
    elif visit.help.staff is Staff.CALLED and world.seconds - visit.help.since >= world.patience.staff_seconds:
        if visit.help.call.reason is Reason.EMERGENCY:
            visit.help = replace(visit.help, staff=Staff.NOTIFIED)
            step.tell(line("staff_absent"), _explanation(step, Reason.EMERGENCY))
            step.interject()
        elif visit.task is None or (visit.question and visit.question.passing):
            visit.help = replace(visit.help, staff=Staff.ABSENT)
            step.tell(line("staff_absent"))
            take_message(step)


def take_message(step: Step) -> bool:
    """Whether the desk has had to ask for the message or the number."""
    visit, ledger = step.visit, step.visit.ledger
    if visit.help is None or visit.help.staff is not Staff.ABSENT:
        return False
    record = replace(visit.help.call, name=ledger.name, message=ledger.message or None, phone=ledger.phone or None)
    if record != visit.help.call:  # piece by piece, in case they walk away
        visit.help = replace(visit.help, call=record)
        step.effects.append(CallStaff(record))
    if ledger.message is None:
        step.ask(Asking.MESSAGE, line("ask_message"))
    elif ledger.phone is None:
        step.ask(Asking.PHONE, line("ask_call_back"), on_no=Meaning(phone=""))
    else:
        visit.help = replace(visit.help, staff=Staff.NOTIFIED)
        step.tell(line("passed_on_phone", phone=Digits(ledger.phone)) if ledger.phone else line("passed_on"))
        step.forget("message")
        return False
    return True


def note_message(step: Step, turn: Turn) -> None:
    declined = turn.meaning.acts & {Act.NO, Act.GIVE_UP, Act.GOODBYE} and len(turn.text.split()) <= 3
    step.note(message="" if declined else turn.text[:LONGEST_MESSAGE], phone=turn.meaning.phone)
    step.interject()


def _answered(diary: DiaryView, record: Call) -> bool:
    try:
        return diary.acknowledged(record.key)
    except DiaryUnavailableError:
        return False


def _urgency(reason: Reason) -> int:
    return {Reason.EMERGENCY: 2, Reason.PAIN: 1}.get(reason, 0)


def _explanation(step: Step, reason: Reason) -> Line:
    own_words = step.world.practice.emergency_text
    return line("verbatim", text=own_words) if reason is Reason.EMERGENCY and own_words else line(f"staff_{reason}")
