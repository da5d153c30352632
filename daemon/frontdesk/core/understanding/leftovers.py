"""Marks a day or a time as `vague` when it is counted from something that cannot be read: "two days after the wedding".

The label also withholds a yes, which a value that is merely missing would not.
"""

from collections.abc import Sequence

from frontdesk.core.understanding.scanner import Phrase
from frontdesk.core.understanding.shifts import SHIFTS


def mark(phrases: Sequence[Phrase]) -> None:
    following: Phrase | None = None
    for phrase in reversed(phrases):
        if "leads" in phrase.slots and not (following and _completes(following, phrase)):
            phrase.labels |= {"vague"}
        if not phrase.has("filler", "at"):
            following = phrase


def _completes(origin: Phrase, leading: Phrase) -> bool:
    if leading.has("time"):
        return origin.has("time") and bool(origin.slots.keys() & {"hour", "clock"})
    counted_twice = origin.slots.keys() & SHIFTS and leading.slots.keys() & SHIFTS
    return origin.has("day") and not counted_twice
