"""A message for staff. It is kept word for word, whatever else it says."""

from dataclasses import replace

from frontdesk.core.bookings import Reason
from frontdesk.core.meaning import QUESTIONS, Act, Meaning
from frontdesk.core.understanding import LONGEST_SENTENCE
from frontdesk.core.visit import staff
from frontdesk.core.visit.state import Help, Staff, Turn, Visit
from frontdesk.core.visit.step import Step

LONGEST_PART = LONGEST_SENTENCE
MOST_PARTS = 10  # more are likely to be talk in the lobby
BRIEF_WORDS = 8
DECLINING = {Act.NO, Act.GIVE_UP}
TO_THE_DESK = {
    *DECLINING,
    *(Act.MESSAGE, Act.REPEAT, Act.SLOWER, Act.LOUDER, Act.WAIT, Act.BACKCHANNEL),
    *(Act.YES, Act.GREETING, Act.PRESENT, Act.THANKS, Act.GOODBYE),
}


def is_being_left(visit: Visit) -> bool:
    return visit.help is not None and visit.help.staff is Staff.ABSENT


def take(step: Step, turn: Turn) -> bool:
    """Whether the turn asks to leave a message, is one, adds to one, or declines to leave one."""
    visit, meaning = step.visit, turn.meaning
    if (asks := Act.MESSAGE in meaning.acts) and not visit.calling_staff:
        staff.call(step, staff.reason_in(meaning) or Reason.PERSON)
    if not (waiting := visit.help) or not (asks or is_being_left(visit) or _is_afterthought(visit, meaning)):
        return False
    parts = waiting.message
    if _has_words_for_staff(turn, awaits_number=parts is not None) and len(parts or ()) < MOST_PARTS:
        _add(step, waiting, turn)
    elif asks:
        visit.help = replace(waiting, staff=Staff.ABSENT, message=None)
    elif parts is None and meaning.acts & DECLINING and Act.GOODBYE not in meaning.acts:
        visit.help = replace(waiting, message=())
    else:
        return False
    return True


def _add(step: Step, waiting: Help, turn: Turn) -> None:
    words = " ".join("".join(letter if letter.isprintable() else " " for letter in turn.text).split())
    step.visit.help = replace(waiting, staff=Staff.ABSENT, message=(*(waiting.message or ()), words))
    call = staff.own_call(step)
    reason = staff.more_urgent(staff.reason_in(turn.meaning), call.reason)
    staff.amend(step, replace(call, reason=reason, message=f"{call.message or ''} {words}".lstrip()))
    if reason is not call.reason:
        staff.announce(step, reason)


def _is_afterthought(visit: Visit, meaning: Meaning) -> bool:
    """Said once a message has been passed on, and asking for nothing that the desk does itself."""
    left_one = visit.help is not None and visit.help.staff is Staff.NOTIFIED and visit.help.message is not None
    for_the_desk = meaning.task or meaning.service or meaning.recall or meaning.answer is not None
    return left_one and not (visit.task or visit.opened or for_the_desk or meaning.acts & QUESTIONS)


def _has_words_for_staff(turn: Turn, awaits_number: bool) -> bool:
    """A button has none, and nor has "one moment", or the number that was asked for."""
    meaning = turn.meaning
    rest = replace(meaning, acts=meaning.acts - TO_THE_DESK, language=None, unfinished=False)
    if awaits_number and (meaning.phone or meaning.phone_start):
        return replace(rest, phone=None, phone_start=None) != Meaning() or meaning.has_other_words
    brief = len(turn.text.split()) <= BRIEF_WORDS and not meaning.has_other_words
    to_the_desk = brief and rest == Meaning() and bool(meaning.acts or meaning.language)
    return bool(turn.text.strip()) and not to_the_desk
