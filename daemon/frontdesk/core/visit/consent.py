"""The rules under which a yes becomes a write.

There is a sixth: the diary rechecks the slot and the booking's revision in the transaction that writes.
"""

from collections.abc import Callable
from dataclasses import replace

from frontdesk.core.bookings import Book
from frontdesk.core.meaning import QUESTIONS, TOPICAL, Act
from frontdesk.core.visit.state import Offer, Question, Touch, Turn

QUIET_SECONDS = 0.9
STOOD_SECONDS = 0.5

HARMLESS = {Act.YES, Act.THANKS, Act.GOODBYE, Act.ANOTHER, Act.IN_A_ROW, Act.PAYMENT, *QUESTIONS}


def asked(offer: Offer, question: Question | None, yes: Turn) -> bool:
    """This version's question is the last thing that the desk said."""
    if question is None or question.offer != offer.version:
        return False
    return isinstance(yes.source, Touch) or question.put_at <= yes.source.began


def unqualified(offer: Offer, question: Question | None, yes: Turn) -> bool:
    """It changes no value, and comes with no condition, doubt or retraction."""
    meaning, slot = yes.meaning, offer.slot
    if meaning.acts & TOPICAL:  # the grammar takes such a yes only when every value is inside the question
        meaning = replace(meaning, service=None, days=None, times=None)
    if Act.ANOTHER in meaning.acts:  # "and one for my son" is about the next booking
        meaning = replace(meaning, acts=meaning.acts - {Act.FOR_SOMEONE_ELSE})
    phone = offer.write.phone if isinstance(offer.write, Book) else None
    restated = (
        (meaning.task, offer.task),
        (meaning.service, slot.service),
        (meaning.practitioner, slot.practitioner),
        (meaning.name, offer.name),
        (meaning.phone, phone),
    )
    return (
        meaning.acts <= HARMLESS
        and not (meaning.wrong or meaning.day_readings or meaning.unfinished)
        and meaning.phone_start is None
        and all(given in (None, offered) for given, offered in restated)
        and (meaning.days is None or slot.start.date() in meaning.days)
        and (meaning.times is None or slot.start.time() in meaning.times)
    )


def heard(offer: Offer, question: Question | None, yes: Turn) -> bool:
    """Every value was played to its end before the yes began, or had stood on the monitor before the tap."""
    if isinstance(yes.source, Touch):
        return yes.source.stood >= STOOD_SECONDS
    return offer.heard_at is not None and offer.heard_at <= yes.source.began


def own(offer: Offer, question: Question | None, yes: Turn) -> bool:
    """It is the visitor's: no echo, phantom or mishearing. The ear reports no voice from other directions."""
    return isinstance(yes.source, Touch) or (yes.source.sure and not yes.source.over_desk)


def settled(offer: Offer, question: Question | None, yes: Turn) -> bool:
    """Quiet followed it, in which it could have been taken back."""
    return isinstance(yes.source, Touch) or yes.source.quiet_after >= QUIET_SECONDS


Rule = Callable[[Offer, Question | None, Turn], bool]
RULES: tuple[Rule, ...] = (asked, unqualified, heard, own, settled)


def broken_rule(offer: Offer, question: Question | None, yes: Turn) -> Rule | None:
    return next((rule for rule in RULES if not rule(offer, question, yes)), None)
