"""The ways in which a file says that an entry is cancelled, other than by its status."""

import re
from contextlib import suppress
from datetime import UTC
from functools import cache
from itertools import islice

from frontdesk.core.bookings import Status
from frontdesk.core.names import plain
from frontdesk.transfer import words
from frontdesk.transfer.moments import read_moment
from frontdesk.transfer.options import Order

MOST_MARKS = 3  # that are looked at in one title

_BLANK = re.compile(r"[-–\N{EM DASH}0\s./:]*")  # such as a dash, or the date 0000-00-00
_TICKS = set("✓✔☑✅")
_BREAK = r"\s[-–\N{EM DASH}/]+\s|[:;,|()\[\]{}*!]"
_DECORATION = " -–\N{EM DASH}/:;,.|*!_"


def is_ticked(cell: str) -> bool:
    """Of a column called Cancelled, which may hold a yes, a flag, the word itself or the day. Raises ValueError."""
    status = words.status(cell)
    if _BLANK.fullmatch(cell) or plain(cell) in words.listed("no") or status in (Status.BOOKED, Status.ARRIVED):
        return False
    if cell in _TICKS or plain(cell) in words.listed("yes") or _word().match(cell):
        return True
    if (found := _word().search(cell)) and _is_denied(cell[: found.start()]):
        return False
    for order in Order:  # which day it was does not matter
        with suppress(ValueError):
            if read_moment(" ".join(cell.split()), order, UTC).day:
                return True
    raise ValueError(f"{cell[:40]!r} does not say whether it is cancelled: write yes, no or the day")


def mentions_cancelling(title: str) -> bool:
    return bool(_word().search(title))


def unmarked(title: str, all_day: bool) -> str:
    """Without what marks it as cancelled, as in `Canceled: Ann Lee`. `Ann Lee (cancelled last time)` has no mark."""
    for found in islice(_word().finditer(title), MOST_MARKS):
        head, tail = title[: found.start()], title[found.end() :]
        before, after = re.split(_BREAK, head)[-1], re.split(_BREAK, tail)[0]
        if all_day and _telling_words(before):  # `Clinic cancelled` is a reason to block the day
            continue
        if not _is_denied(before) and "?" not in after and _is_a_mark(found[0], before, after, before == head):
            return re.sub(r"\(\W*\)|\[\W*\]|\{\W*\}", "", f"{head} {tail}").strip(_DECORATION)
    return title


def _is_a_mark(word: str, before: str, after: str, opens_title: bool) -> bool:
    """It stands by itself, or at one end of a full name. Maria Cancellato is only a name."""
    sides = [_telling_words(before), _telling_words(after)]
    beside = sides[0] or sides[1]
    if all(sides) or (len(beside) == 1 and word.istitle()):
        return False
    return opens_title or word.isupper() or all(other[0].isupper() for other in beside)


def _telling_words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]+", text) if word.lower() not in words.listed("joining")]


def _is_denied(before: str) -> bool:
    return any(word in words.listed("no") for word in plain(before).split()[-1:] if word.isalpha())


@cache
def _word() -> re.Pattern[str]:
    phrases = sorted(words.cancelled(), key=len, reverse=True)
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, phrases))})(?![^\W_])", re.IGNORECASE)
