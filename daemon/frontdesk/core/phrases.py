"""The desk's own sentences. The machines choose a `Line`; the language file has its words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, time
from typing import Any

from frontdesk.core.context import Option

COMMON = ("ask_", "read_", "done_", "not_caught")
BEFORE_ANY_BLANK = re.compile(r"[^{]+$|[^{]+[,:](?= )")


@dataclass(frozen=True)
class Line:
    """One sentence, in no language yet. Its key holds no personal details, so the audit trail may keep it."""

    key: str
    values: Mapping[str, object] = field(default_factory=dict)
    wording: int = field(default=0, compare=False)  # which of the key's wordings


def line(key: str, **values: object) -> Line:
    return Line(key, values)


@dataclass(frozen=True)
class Series:
    """Values that are said as a list."""

    items: Sequence[object]
    joined_by: str = "or"


@dataclass(frozen=True)
class Digits:
    """Said one by one."""

    text: str


@dataclass(frozen=True)
class Dated:
    """A day in one of the calendar's other forms."""

    day: date
    form: str


@dataclass(frozen=True)
class Treatment:
    """A service, by its name in the settings. It is said as the practice calls it in each language."""

    name: str


@dataclass(frozen=True)
class One:
    """Likewise, with the indefinite article where the language can tell it from the first letter."""

    noun: str


@dataclass(frozen=True)
class Weekday:
    number: int


class Phrases:
    def __init__(self, code: str, language: Mapping[str, Any], services: Mapping[str, str] | None = None) -> None:
        self._code, self._services = code, services or {}
        self._lines = language["phrases"]["lines"]
        self._vowels = language["phrases"]["vowels"]
        self._calendar = language["phrases"]["calendar"]

    def __call__(self, key: str, **values: object) -> str:
        return self.render(Line(key, values))

    def render(self, sentence: Line) -> str:
        text = self._fill(sentence)
        return text[:1].upper() + text[1:]

    def openings(self) -> list[str]:
        """How the commonest replies begin. These words are the same for everybody, so can be rendered beforehand."""
        wordings = [
            [texts] if isinstance(texts, str) else texts for key, texts in self._lines.items() if key.startswith(COMMON)
        ]
        in_order_of_use = [texts[turn] for turn in (0, 1) for texts in wordings if texts[turn:]]
        return [opening[0] for text in in_order_of_use if (opening := BEFORE_ANY_BLANK.match(text))]

    def word(self, value: object) -> str:
        match value:
            case Line():
                return self._fill(value)
            case date():
                return self._day(value)
            case Dated(day, form):
                return self._day(day, form)
            case time():
                return self._time(value)
            case Option(day, start):
                return self._day(day) if start is None else self._fill(line("day_at_time", day=day, time=start))
            case Series(items, joined_by):
                *most, last = map(self.word, items)
                return self._fill(line(joined_by, most=", ".join(most), last=last)) if most else last
            case Digits(text):
                return " ".join(text)
            case Treatment(name):
                return self._services.get(name, name)
            case One(name):
                noun = self.word(Treatment(name))
                return self._fill(line("one_before_vowel" if noun[0].lower() in self._vowels else "one", noun=noun))
            case Weekday(number):
                return str(self._calendar["weekdays"][number])
            case Mapping():  # the practice's own text, by language
                return str(value.get(self._code) or next(iter(value.values())))
        return str(value)

    def _day(self, day: date, form: str = "day") -> str:
        calendar = self._calendar
        ordinal = calendar["ordinals"].get(str(day.day), calendar["ordinal"]).format(number=day.day)
        weekday, month = calendar["weekdays"][day.weekday()], calendar["months"][day.month - 1]
        return str(calendar[form].format(weekday=weekday, month=month, number=day.day, ordinal=ordinal, year=day.year))

    def _time(self, start: time) -> str:
        form = self._calendar["time" if start.minute else "hour"]
        half = self._calendar["halves"][start.hour // 12]
        return str(form.format(hour=start.hour, hour12=start.hour % 12 or 12, minute=start.minute, half=half))

    def _fill(self, sentence: Line) -> str:
        wordings = self._lines[sentence.key]
        text = wordings if isinstance(wordings, str) else wordings[sentence.wording % len(wordings)]
        return str(text.format_map({name: self.word(value) for name, value in sentence.values.items()}))
