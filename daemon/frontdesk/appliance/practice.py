"""The questions about the practice."""

from collections.abc import Collection, Iterator
from itertools import count
from pathlib import Path
from zoneinfo import ZoneInfo

import typer
from pydantic import TypeAdapter

from frontdesk import languages
from frontdesk.appliance.asking import ask, checked, inline, number, some_of
from frontdesk.core.notation import WEEKDAYS
from frontdesk.core.practice import LONGEST_MINUTES, Hours, Label, Text

SECTION = """\
practice:
  name: {name}
  timezone: {timezone}
  language: {language}    # the first is the default

  hours:{hours}
  # closed: [2027-05-03, 2027-12-24 to 2027-12-28]

  # A service may also have `also: [other words for it]` and `buffer_minutes`.
  services:{services}

  # A practitioner may also have `hours` and `leave`. Of several who are free, the first gets the booking.
  practitioners:{practitioners}

  # Besides hours and services, the desk answers only these questions.
  # answers:
  #   - {{about: [parking, car park], say: You can park in the yard.}}

  # Said after a check-in, and in an emergency. Empty: the language's own words.
  waiting_text: {waiting}
  emergency_text: {emergency}
"""


def ask_practice() -> str:
    name = ask("The practice's name", checked(Label))
    timezone = ask("Its time zone, such as Europe/London", checked(ZoneInfo), _local_zone())
    spoken = ask(f"Languages, of {', '.join(languages.available())}", some_of(languages.available()), "en")
    hours = _hours()
    services = dict(_services())
    practitioners = dict(_practitioners(list(services)))
    return SECTION.format(
        name=inline(name),
        timezone=inline(timezone),
        language=inline(spoken),
        hours="".join(f"\n    {day[:3]}: {inline(periods)}" for day, periods in hours.items()),
        services=_listed(services),
        practitioners=_listed(practitioners),
        waiting=ask("What to say about where to wait (optional)", _optional_text, ""),
        emergency=ask("What to say in an emergency, with the number to call (optional)", _optional_text, ""),
    )


def _local_zone() -> str | None:
    return str(Path("/etc/localtime").resolve()).partition("zoneinfo/")[2] or None


def _hours() -> dict[str, str]:
    print("Opening hours, such as 08:30-13:00, 14:00-17:30, or closed.")
    hours, usual = {}, "09:00-17:00"
    for day in WEEKDAYS:
        hours[day] = usual = ask(f"  {day.title()}", _periods, "closed" if day in WEEKDAYS[5:] else usual)
    if TypeAdapter(Hours).validate_python(hours):
        return hours
    print("  The practice must be open on some day.")
    return _hours()


def _periods(text: str) -> str:
    TypeAdapter(Hours).validate_python({0: text})
    return text


def _services() -> Iterator[tuple[str, dict[str, object]]]:
    for name in _names("Service", "check-up"):
        minutes = number("  Minutes", 1, LONGEST_MINUTES, 30)
        yield name, {"minutes": minutes, "staff_only": not typer.confirm("  May visitors book it themselves?", True)}


def _practitioners(services: list[str]) -> Iterator[tuple[str, dict[str, object]]]:
    unoffered = set(services)
    for name in _names("Practitioner", None, unoffered):
        offered = ask("  Their services", some_of(services), ", ".join(services))
        unoffered.difference_update(offered)
        yield name, {"services": offered}


def _names(kind: str, first: str | None, unoffered: Collection[str] = ()) -> Iterator[str]:
    """One or more, each different, until an empty answer. That is refused while anything is `unoffered`."""
    taken: set[str] = set()

    def read(name: str) -> str:
        if name.casefold() in taken:
            raise ValueError(f"{name} is there already.")
        if "," in name and kind == "Service":
            raise ValueError("Name one service at a time, with no comma.")
        if not name and unoffered:
            raise ValueError(f"Nobody offers these yet: {', '.join(sorted(unoffered))}")
        return checked(Label)(name) if name or not taken else ""

    for place in count(1):
        name = ask(f"{kind} {place} (empty: no more)", read, "") if taken else ask(f"{kind} 1", read, first)
        if not name:
            return
        taken.add(name.casefold())
        yield name


def _listed(entries: dict[str, dict[str, object]]) -> str:
    return "".join(f"\n    - {inline({'name': name} | entry)}" for name, entry in entries.items())


def _optional_text(text: str) -> str:
    return text and inline(checked(Text)(text))
