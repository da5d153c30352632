"""Tells whether somebody needs help. No list holds every wording, so single words are weighed together."""

from collections.abc import Sequence

from frontdesk.core.meaning import Act
from frontdesk.core.understanding.scanner import Phrase

_BODY = ("body", "vital")
SIGNS = (*_BODY, "harm", "illness", "bystander")


def distress(phrases: Sequence[Phrase], wants: bool, placed: bool) -> Act | None:
    """`wants`: the sentence asks for a task or a slot. `placed`: it says something, at least, that was understood."""
    asks = phrases[0].asked or phrases[-1].has("query")  # not so "a man who has slipped"
    told = [phrase for phrase in phrases if not (asks and phrase.asked)]

    def tells(*labels: str) -> bool:
        return any(phrase.has(*labels) for phrase in told)

    if tells("harm", "pain") and tells(*_BODY):
        return Act.EMERGENCY if tells("vital") else Act.PAIN
    if wants:
        return None
    if (
        tells("illness")
        or (tells(*_BODY) and not (placed or tells("request")))
        or (tells("harm") and tells("bystander"))
    ):
        return Act.PAIN
    return Act.UNWELL if not placed and tells("harm", "bystander", *_BODY) else None
