"""Finds a date of birth, which is no wish for a day."""

from collections.abc import Iterator, Sequence

from frontdesk.core.context import Context
from frontdesk.core.understanding.days import stated_year
from frontdesk.core.understanding.scanner import Phrase


def births(phrases: Sequence[Phrase], context: Context) -> Iterator[Phrase]:
    """Those said to be one, and any date long past. Last year is more likely a slip, to be pointed out."""
    today = context.now.date()
    for phrase in phrases:
        year = stated_year(phrase.slots, today) if phrase.has("day") else None
        if phrase.has("birth") or (year is not None and year < today.year - 1):
            yield phrase
