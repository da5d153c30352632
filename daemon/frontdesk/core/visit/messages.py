"""A message for staff who have not answered. It is kept word for word, whatever else it says."""

from dataclasses import replace

from frontdesk.core.meaning import Act, Meaning
from frontdesk.core.understanding import LONGEST_SENTENCE
from frontdesk.core.visit import staff
from frontdesk.core.visit.state import Staff, Turn, Visit
from frontdesk.core.visit.step import Step

LONGEST_PART = LONGEST_SENTENCE
MOST_PARTS = 5  # more are likely to be talk in the lobby
BRIEF_WORDS = 7
DECLINING = {Act.NO, Act.GIVE_UP}
TO_THE_DESK = {
    *DECLINING,
    *(Act.REPEAT, Act.SLOWER, Act.LOUDER, Act.WAIT, Act.BACKCHANNEL),
    *(Act.YES, Act.GREETING, Act.PRESENT, Act.THANKS, Act.GOODBYE),
}


def is_being_left(visit: Visit) -> bool:
    return visit.help is not None and visit.help.staff is Staff.ABSENT


def take(step: Step, turn: Turn) -> bool:
    """Whether the turn is the message, adds to it, or declines to leave one."""
    visit, meaning = step.visit, turn.meaning
    if not (visit.help and is_being_left(visit)):
        return False
    parts, call = visit.help.message, visit.help.call
    if not _has_words_for_staff(turn, awaits_number=parts is not None):
        if declines := parts is None and bool(meaning.acts & DECLINING) and Act.GOODBYE not in meaning.acts:
            visit.help = replace(visit.help, message=())
        return declines
    if len(parts or ()) >= MOST_PARTS:
        return False
    words = " ".join("".join(letter if letter.isprintable() else " " for letter in turn.text).split())
    visit.help = replace(visit.help, message=(*(parts or ()), words))
    reason = staff.more_urgent(staff.reason_in(meaning), call.reason)
    staff.amend(step, replace(call, reason=reason, message=f"{call.message or ''} {words}".lstrip()))
    if reason is not call.reason:
        staff.announce(step, reason)
    return True


def _has_words_for_staff(turn: Turn, awaits_number: bool) -> bool:
    """A button has none, and nor has "one moment", or the number that was asked for."""
    meaning = turn.meaning
    rest = replace(meaning, acts=meaning.acts - TO_THE_DESK, language=None, unfinished=False)
    if awaits_number and (meaning.phone or meaning.phone_start is not None):
        return replace(rest, phone=None, phone_start=None) != Meaning() or meaning.has_other_words
    brief = len(turn.text.split()) <= BRIEF_WORDS and not meaning.has_other_words
    to_the_desk = brief and rest == Meaning() and bool(meaning.acts or meaning.language)
    return bool(turn.text.strip()) and not to_the_desk
