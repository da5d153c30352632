"""Mistakes between one setting and another. They are sought in the file as written, so that no other hides them."""

from collections.abc import Iterator
from typing import Any

from frontdesk import languages
from frontdesk.core.practice import as_list

Key = tuple[str | int, ...]
Mistake = tuple[Key, str]


def broken_references(written: dict[str, Any]) -> Iterator[Mistake]:
    practice = written.get("practice")
    if isinstance(practice, dict):
        for key, message in (*_services(practice), *_namesakes(practice), *_languages(practice)):
            yield ("practice", *key), message
        yield from _calendars(written, practice)


def _entries(section: dict[str, Any], key: str) -> list[tuple[int, dict[str, Any]]]:
    return [(index, entry) for index, entry in enumerate(as_list(section.get(key))) if isinstance(entry, dict)]


def _words(value: object) -> list[str]:
    return [word.strip() for word in as_list(value) if isinstance(word, str)]


def _services(practice: dict[str, Any]) -> Iterator[Mistake]:
    known = {name: index for index, service in _entries(practice, "services") for name in _words(service.get("name"))}
    offered = set()
    for index, practitioner in _entries(practice, "practitioners"):
        for name in _words(practitioner.get("services")):
            offered.add(name)
            if known and name not in known:
                yield ("practitioners", index, "services"), f"{name!r} is not one of the services: {', '.join(known)}"
    for name, index in known.items():
        if offered and name not in offered:
            yield ("services", index, "name"), f"no practitioner offers {name!r}"


def _calendars(written: dict[str, Any], practice: dict[str, Any]) -> Iterator[Mistake]:
    known = [name for _, person in _entries(practice, "practitioners") for name in _words(person.get("name"))]
    first: dict[str, int] = {}
    for index, calendar in _entries(written, "calendars"):
        key = "calendars", index, "practitioner"
        for name in _words(calendar.get("practitioner")):
            if name not in known:
                yield key, f"{name!r} is not one of the practitioners: {', '.join(known)}"
            elif first.setdefault(name, index) != index:
                yield key, f"{name!r} already has a calendar"


def _namesakes(practice: dict[str, Any]) -> Iterator[Mistake]:
    for key in ("services", "practitioners"):
        first: dict[str, int] = {}
        for index, entry in _entries(practice, key):
            for field in ("name", "also"):
                for word in _words(entry.get(field)):
                    if first.setdefault(word.casefold(), index) != index:
                        yield (key, index, field), f"{word!r} already names another of the {key}"


def _languages(practice: dict[str, Any]) -> Iterator[Mistake]:
    available = languages.available()
    used: dict[Key, object] = {(key,): practice.get(key) for key in ("language", "languages")}
    for key, codes in used.items():
        for code in _words(codes):
            if code.lower() not in available:
                yield key, f"there is no language file for {code!r}; there are: {', '.join(available)}"
    texts: dict[Key, object] = {(key,): practice.get(key) for key in ("waiting_text", "emergency_text")}
    texts |= {("answers", index, "say"): answer.get("say") for index, answer in _entries(practice, "answers")}
    for key, text in texts.items():
        for code in text if isinstance(text, dict) else ():
            if code not in available:
                yield (*key, code), f"is not a language; there are: {', '.join(available)}"
