"""The `transfer` tables of all languages together, since a file need not be in the practice's own."""

from functools import cache

from frontdesk import languages
from frontdesk.core.bookings import Status
from frontdesk.core.names import plain


@cache
def listed(key: str) -> frozenset[str]:
    return frozenset(word for code in languages.available() for word in languages.load(code)["transfer"][key])


@cache
def meanings(table: str) -> dict[str, tuple[str, int]]:
    """Each word, without its spaces, with what it means and how far down its list it is."""
    return {
        word.replace(" ", ""): (meaning, rank)
        for code in languages.available()
        for meaning, words in languages.load(code)["transfer"][table].items()
        for rank, word in enumerate(words)
    }


def status(cell: str) -> Status | None:
    known = meanings("statuses").get(plain(cell).replace(" ", ""))
    return known and Status(known[0])


@cache
def cancelled() -> frozenset[str]:
    tables = (languages.load(code)["transfer"]["statuses"] for code in languages.available())
    return frozenset(word for table in tables for word in table[Status.CANCELLED])


@cache
def numbered(key: str) -> dict[str, int]:
    """Each word of an ordered list, and each way to shorten it, with its place from 1."""
    return {
        word[:length]: place
        for code in languages.available()
        for place, word in enumerate(languages.load(code)["transfer"][key], 1)
        for length in range(3, len(word) + 1)
    }
