"""The `transfer` tables of all languages together, since a file need not be in the practice's own."""

from functools import cache

from frontdesk import languages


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


@cache
def numbered(key: str) -> dict[str, int]:
    """Each word of an ordered list, and each way to shorten it, with its place from 1."""
    return {
        word[:length]: place
        for code in languages.available()
        for place, word in enumerate(languages.load(code)["transfer"][key], 1)
        for length in range(3, len(word) + 1)
    }
