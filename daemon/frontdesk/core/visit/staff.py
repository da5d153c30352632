"""Calling a person, and what the desk does until one answers."""

from dataclasses import replace

from frontdesk.core.bookings import URGENT, Call, DiaryUnavailableError, DiaryView, Reason
from frontdesk.core.commands import CarryOn, Commands, Detail, GetStaff, Leave, LeaveMessage, Set, commands
from frontdesk.core.context import Asking
from frontdesk.core.effects import CallStaff
from frontdesk.core.phrases import Digits, Line, line
from frontdesk.core.visit import outcomes
from frontdesk.core.visit.frames import Calling, Doing
from frontdesk.core.visit.state import Help, Staff, Visit
from frontdesk.core.visit.step import Step
from frontdesk.core.wording import spoken

# The most urgent first.
FIRST_REASONS = (Reason.EMERGENCY, Reason.PAIN, Reason.LANGUAGE, Reason.NO_CODE, Reason.DELIVERY, Reason.PAYMENT)


def reason_in(said: Commands) -> Reason | None:
    otherwise = Reason.PERSON if said.has(LeaveMessage) else None
    return next((reason for reason in (*FIRST_REASONS, *Reason) if GetStaff(reason) in said), otherwise)


def has_emergency(visit: Visit) -> bool:
    return visit.calling_staff and visit.help is not None and visit.help.call.reason is Reason.EMERGENCY


def call(step: Step, reason: Reason) -> None:
    """Tell staff and the visitor. The task keeps its details, in case the visitor would rather carry on."""
    visit, ledger = step.visit, step.visit.ledger
    record = Call("", reason, ledger.name, visit.task, _wished(step), ledger.phone or None)
    waiting = visit.help.call if visit.help and visit.calling_staff else None
    if waiting and replace(record, key=waiting.key) == waiting:
        record = waiting  # asking again for the same thing does not ring anew
    else:
        record = replace(record, key=step.new_key())
        step.effects.append(CallStaff(record))
    if waiting and _urgency(waiting.reason) > _urgency(reason):
        record = waiting  # the answer to that is the one to wait for
    orphaned = record is waiting and visit.help is not None and visit.help.orphaned
    visit.help = Help(record, step.world.seconds, step.world.reaches_staff, orphaned=orphaned)
    step.amend(Doing, offer=None)
    _announce(step, reason)
    step.interject()


def _announce(step: Step, reason: Reason) -> None:
    step.tell(_explanation(step, reason), _calling(step, reason))


def lose_caller(step: Step) -> None:
    """Whoever speaks next may be somebody else, whose words must not be filed under this call's name or number."""
    if waiting := step.visit.help:
        message = waiting.message if waiting.staff is Staff.ABSENT else None
        step.visit.help = replace(waiting, message=message, orphaned=bool(waiting.call.name or waiting.call.phone))


def find_caller(step: Step, names: tuple[str, ...]) -> None:
    if (waiting := step.visit.help) and waiting.call.name in names:
        step.visit.help = replace(waiting, orphaned=False)


def stop_waiting(step: Step) -> None:
    """The call stays open for staff."""
    step.visit.help = None


def await_message(step: Step) -> None:
    step.visit.help = step.visit.help and replace(step.visit.help, staff=Staff.ABSENT, message=None)


def go_without_message(step: Step) -> None:
    step.visit.help = step.visit.help and replace(step.visit.help, message=())


def close_message(step: Step) -> None:
    step.visit.help = step.visit.help and replace(step.visit.help, staff=Staff.NOTIFIED)


def add_to_message(step: Step, words: str, reason: Reason | None) -> None:
    """`reason` is one that the words themselves give."""
    waiting = step.visit.help
    assert waiting
    step.visit.help = replace(waiting, staff=Staff.ABSENT, message=(*(waiting.message or ()), words))
    record = _own_call(step)
    reason = reason if reason and _urgency(reason) > _urgency(record.reason) else record.reason
    _amend(step, replace(record, reason=reason, message=f"{record.message or ''} {words}".lstrip()))
    if reason is not record.reason:
        _announce(step, reason)


def _own_call(step: Step) -> Call:
    """The open call, to add to; or a fresh one in its place, if it may be somebody else's."""
    visit = step.visit
    assert visit.help
    if visit.help.orphaned:
        visit.help = replace(visit.help, call=Call(step.new_key(), Reason.PERSON), orphaned=False)
    return visit.help.call


def _amend(step: Step, record: Call) -> None:
    """The open call goes out again at each change, in case the visitor walks away."""
    visit = step.visit
    if visit.help and record != visit.help.call:
        visit.help = replace(visit.help, call=record)
        step.effects.append(CallStaff(record))


def progress(waiting: Help) -> Line:
    if waiting.staff is Staff.COMING:
        return line("staff_coming")
    return line("staff_awaited") if waiting.reached else _out_of_reach(waiting.call.reason)


def hand_over(step: Step, reason: Reason) -> None:
    """The desk can take this task no further."""
    call(step, reason)
    outcomes.drop_task(step)


def watch(step: Step) -> None:
    """Say that someone is coming only once they have answered, and take a message when nobody does."""
    visit, world = step.visit, step.world
    if visit.help is None or not visit.calling_staff:
        return
    is_waiting = visit.help.staff is Staff.CALLED or visit.help.call.reason is Reason.EMERGENCY
    if _answered(world.diary, visit.help.call):
        visit.help = replace(visit.help, staff=Staff.COMING)
        step.tell(line("staff_coming"))
        step.interject()
    elif is_waiting and visit.help.reached != world.reaches_staff:
        visit.help = replace(visit.help, reached=world.reaches_staff)
        step.tell(_calling(step, visit.help.call.reason))
        step.interject()
    elif visit.help.staff is Staff.CALLED and world.seconds - visit.help.since >= world.patience.staff_seconds:
        unanswered = line("staff_absent") if world.reaches_staff else _out_of_reach(visit.help.call.reason)
        if visit.help.call.reason is Reason.EMERGENCY:
            visit.help = replace(visit.help, staff=Staff.NOTIFIED)
            step.tell(unanswered, _explanation(step, Reason.EMERGENCY))
            step.interject()
        elif visit.task is None or (visit.question and visit.question.passing):
            visit.help = replace(visit.help, staff=Staff.ABSENT)
            step.tell(unanswered)
            if visit.help.call.reason is Reason.PAIN:  # it may be worse than it sounded
                step.tell(_explanation(step, Reason.EMERGENCY))
            follow_up(step, note_details(step))


def note_details(step: Step) -> bool:
    """Add to the open call a name or a number that was given for it, even half of one. Whether that was news."""
    visit, ledger, waiting = step.visit, step.visit.ledger, step.visit.help
    if waiting is None or not visit.calling_staff:
        return False

    def given(kind: str) -> str | None:
        just_now = visit.task is None and ledger.turns.get(kind) == visit.presence.turns
        return getattr(ledger, kind) if just_now or waiting.staff is Staff.ABSENT else None

    if waiting.orphaned and not (given("phone") or given("phone_start")):
        return False
    known, start = _own_call(step), given("phone_start") or ""
    longer = start if start.startswith(known.phone or "") else None  # a scrap never replaces a whole number
    record = replace(known, name=known.name or given("name"), phone=given("phone") or longer or known.phone)
    _amend(step, record)
    return record != known


def follow_up(step: Step, has_news: bool = False) -> bool:
    """Ask for what the open call still needs: a name to look up, a message, a number. Whether it has been seen to."""
    visit, ledger, waiting = step.visit, step.visit.ledger, step.visit.help
    if waiting is None or not visit.calling_staff:
        return False
    if waiting.staff is Staff.ABSENT:
        if waiting.message is None:
            step.ask(Asking.MESSAGE, line("ask_message"), Calling)
            return True
        if ledger.phone is None and (waiting.orphaned or waiting.call.phone is None):
            step.ask(Asking.PHONE, line("ask_call_back"), Calling, on_no=commands(Set(Detail.PHONE, "")))
            return True
        visit.help = replace(waiting, staff=Staff.NOTIFIED)
    elif waiting.call.reason is Reason.NO_CODE and waiting.call.name is None:
        step.ask(Asking.NAME, line("ask_booked"), Calling, passing=True)
        return True
    elif not has_news:
        return False
    _pass_on(step, ledger.phone)
    if waiting.staff is Staff.CALLED:
        step.interject()
    elif visit.task is None:  # the number may yet be put right
        mends = Asking.PHONE if ledger.phone else None
        step.ask(Asking.OPEN, line("ask_more"), on_yes=commands(CarryOn()), on_no=commands(Leave()), mends=mends)
    return waiting.staff is Staff.CALLED or visit.task is None


def _pass_on(step: Step, phone: str | None = None) -> None:
    step.tell(line("passed_on_phone", phone=Digits(phone)) if phone else line("passed_on"))
    if not step.world.reaches_staff:
        step.tell(line("not_seen_yet"))


def _wished(step: Step) -> str | None:
    """The day and time that the visitor had asked for, in the staff's language."""
    phrases, ledger = step.world.phrases[step.world.practice.languages[0]], step.visit.ledger
    wishes = [phrases.word(spoken(wish)) for wish in (ledger.days, ledger.times) if wish]
    return phrases("staff_wished", wish=", ".join(wishes)) if wishes and step.visit.task else None


def _answered(diary: DiaryView, record: Call) -> bool:
    try:
        return diary.acknowledged(record.key)
    except DiaryUnavailableError:
        return False


def _urgency(reason: Reason | None) -> int:
    return URGENT.index(reason) + 1 if reason in URGENT else 0


def _calling(step: Step, reason: Reason) -> Line:
    return line("calling_staff") if step.world.reaches_staff else _out_of_reach(reason)


def _out_of_reach(reason: Reason) -> Line:
    return line("out_of_reach_emergency" if reason is Reason.EMERGENCY else "out_of_reach")


def _explanation(step: Step, reason: Reason) -> Line:
    own_words = step.world.practice.emergency_text
    return line("verbatim", text=own_words) if reason is Reason.EMERGENCY and own_words else line(f"staff_{reason}")
