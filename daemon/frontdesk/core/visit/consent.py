"""The rules under which a yes becomes a write.

There is a sixth: the diary rechecks the slot and the booking's revision in the transaction that writes.
"""

from collections.abc import Callable

from frontdesk.core import commands as say
from frontdesk.core.bookings import Book, Reason
from frontdesk.core.commands import Detail
from frontdesk.core.visit.frames import Offer, Question
from frontdesk.core.visit.turns import Touch, Turn

QUIET_SECONDS = 0.9
STOOD_SECONDS = 0.5

HARMLESS = (say.Yes, say.Thank, say.Leave, say.Enquiry, say.GetStaff(Reason.PAYMENT), Detail.REMINDER)


def asked(offer: Offer, question: Question | None, yes: Turn) -> bool:
    """This version's question is the last thing that the desk said."""
    if question is None or question.offer != offer.version:
        return False
    return isinstance(yes.source, Touch) or question.put_at <= yes.source.began


def unqualified(offer: Offer, question: Question | None, yes: Turn) -> bool:
    """It changes no value, and comes with no condition, doubt or retraction."""
    said, slot, write = yes.said, offer.slot, offer.write
    if said.asks_about_values:  # the grammar takes such a yes only when every value is inside the question
        said = said.without(Detail.SERVICE, Detail.DATE, Detail.TIME)
    if said.party.another or not said.party.for_other:  # "and one for my son" is about the next booking
        said = said.without(say.Party)
    restated = say.commands(
        say.Start(offer.task),
        say.Set(Detail.SERVICE, slot.service),
        say.Set(Detail.PRACTITIONER, slot.practitioner),
        say.Set(Detail.NAME, offer.name),
        say.setting(Detail.PHONE, write.phone) if isinstance(write, Book) else None,
    )
    return (
        not said.without(*HARMLESS, *restated, Detail.DATE, Detail.TIME, Detail.PREFERENCE)
        and (said.days is None or slot.start.date() in said.days)
        and (said.times is None or slot.start.time() in said.times)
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
