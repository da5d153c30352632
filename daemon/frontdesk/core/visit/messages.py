"""A message for staff. It is kept word for word, whatever else it says."""

from frontdesk.core import commands as say
from frontdesk.core.bookings import Reason
from frontdesk.core.commands import Commands, Detail
from frontdesk.core.understanding import LONGEST_SENTENCE
from frontdesk.core.visit import staff
from frontdesk.core.visit.state import Staff, Visit
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.turns import Turn

LONGEST_PART = LONGEST_SENTENCE
MOST_PARTS = 10  # more are likely to be talk in the lobby
BRIEF_WORDS = 8
DECLINING = (say.No, say.Drop)
TO_THE_DESK = (*DECLINING, say.LeaveMessage, say.Manner, say.Wait, say.Nod, say.Yes, say.Courtesy, say.Leave)


def is_being_left(visit: Visit) -> bool:
    return visit.help is not None and visit.help.staff is Staff.ABSENT


def take(step: Step, turn: Turn) -> bool:
    """Whether the turn asks to leave a message, is one, adds to one, or declines to leave one."""
    visit, said = step.visit, turn.said
    if (asks := said.has(say.LeaveMessage)) and not visit.calling_staff:
        staff.call(step, staff.reason_in(said) or Reason.PERSON)
    if not (waiting := visit.help) or not (asks or is_being_left(visit) or _is_afterthought(visit, said)):
        return False
    parts = waiting.message
    if _has_words_for_staff(turn, awaits_number=parts is not None) and len(parts or ()) < MOST_PARTS:
        words = " ".join("".join(letter if letter.isprintable() else " " for letter in turn.text).split())
        staff.add_to_message(step, words, staff.reason_in(said))
    elif asks:
        staff.await_message(step)
    elif parts is None and said.has(*DECLINING) and not said.has(say.Leave):
        staff.go_without_message(step)
    else:
        return False
    return True


def _is_afterthought(visit: Visit, said: Commands) -> bool:
    """Said once a message has been passed on, and asking for nothing that the desk does itself."""
    left_one = visit.help is not None and visit.help.staff is Staff.NOTIFIED and visit.help.message is not None
    for_the_desk = said.service or said.has(say.Start, say.Enquiry)
    return left_one and not (visit.task or visit.opened or for_the_desk)


def _has_words_for_staff(turn: Turn, awaits_number: bool) -> bool:
    """A button has none, and nor has "one moment", or the number that was asked for."""
    said = turn.said.without(say.Hint)
    rest = said.without(*TO_THE_DESK)
    if awaits_number and (said.phone or any(part.digits for part in said.every(say.PartOfPhone))):
        return bool(rest.without(Detail.PHONE, say.PartOfPhone)) or turn.has_other_words
    brief = len(turn.text.split()) <= BRIEF_WORDS and not turn.has_other_words
    return bool(turn.text.strip()) and not (brief and said and not rest)
