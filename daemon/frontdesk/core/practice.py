"""The practice, as its settings describe it."""

import re
from collections.abc import Callable
from datetime import date
from types import NoneType
from typing import Annotated, Any, get_args, get_origin
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationInfo,
    field_validator,
    model_validator,
)

from frontdesk.core import phones
from frontdesk.core.notation import WEEKDAYS, Period, joined, read_dates, read_period, read_weekdays

LONGEST_MINUTES = 12 * 60  # of a service, and of its buffer


def as_list(value: object) -> list[Any]:
    """A lone value stands for a list of one."""
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def _from_text(read: Callable[[str], object]) -> BeforeValidator:
    return BeforeValidator(lambda value: read(value) if isinstance(value, str) else value)


def _periods(value: object) -> list[Any]:
    if isinstance(value, str):
        return [] if value.lower() in ("closed", "no", "off", "none") else re.split(r"[,;]|\band\b", value)
    return as_list(value)


def _weekdays(key: object) -> frozenset[int]:
    return frozenset([key]) if isinstance(key, int) else read_weekdays(str(key))


def _dates(value: object) -> tuple[date, ...]:
    if isinstance(value, dict) and value.keys() == {"from", "to"}:
        value = f"{value['from']} to {value['to']}"
    return read_dates(str(value))


_Periods = Annotated[
    tuple[Annotated[Period, _from_text(read_period)], ...], BeforeValidator(_periods), AfterValidator(joined)
]
_WRITTEN_HOURS = TypeAdapter(
    dict[Annotated[Any, AfterValidator(lambda key: (key, _weekdays(key)))], _Periods],
    config=ConfigDict(defer_build=True),
)
_WRITTEN_DATES = TypeAdapter(list[Annotated[Any, AfterValidator(_dates)]], config=ConfigDict(defer_build=True))


def _by_weekday(value: object) -> dict[int, tuple[Period, ...]]:
    """`wed` beside `mon-fri` is an exception to it; any other repeat of a day is a mistake."""
    hours, given_with = {}, dict[int, frozenset[int]]()
    for (_, days), periods in sorted(_WRITTEN_HOURS.validate_python(value).items(), key=lambda item: -len(item[0][1])):
        for day in days:
            if day in given_with and not days < given_with[day]:
                raise ValueError(f"{WEEKDAYS[day].title()} is given twice")
            hours[day], given_with[day] = periods, days
    return {day: periods for day, periods in sorted(hours.items()) if periods}


def _every_date(value: object) -> list[date]:
    return sorted({day for days in _WRITTEN_DATES.validate_python(as_list(value)) for day in days})


# Weekday (Monday is 0) -> periods from opening to closing. A closed day is left out.
Hours = Annotated[dict[int, tuple[Period, ...]], BeforeValidator(_by_weekday)]
Dates = Annotated[tuple[date, ...], BeforeValidator(_every_date)]
Label = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=80),
    AfterValidator(lambda text: " ".join(text.split())),
]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
Minutes = Annotated[int, Field(ge=0, le=LONGEST_MINUTES)]
Seconds = Annotated[float, Field(gt=0, le=3600)]


class Section(BaseModel):
    """A part of the settings. A key that it does not know is a mistake."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _as_meant(cls, given: object) -> object:
        """A key left empty takes its default, and a lone value stands for a list of one."""
        if not isinstance(given, dict):
            return given
        meant = dict(given)
        for key in given.keys() & cls.model_fields.keys():
            kind = cls.model_fields[key].annotation
            if given[key] is None and NoneType not in get_args(kind):
                del meant[key]
            elif get_origin(kind) is tuple and ... in get_args(kind):
                meant[key] = as_list(given[key])
        return meant


class Service(Section):
    name: Label
    minutes: Annotated[Minutes, Field(gt=0)]
    buffer_minutes: Minutes = 0  # kept free afterwards
    also: tuple[Label, ...] = ()  # other words that visitors use for it
    called: dict[str, Label] = {}  # by language, where the desk is to say something other than its name
    staff_only: bool = False


class Practitioner(Section):
    name: Label
    services: tuple[Label, ...]
    hours: Hours | None = None  # absent: the practice's
    leave: Dates = ()


class Answer(Section):
    about: tuple[Label, ...]
    say: dict[str, Text]  # by language; a plain string in the settings is in the practice's first language


class Practice(Section):
    name: Label
    timezone: ZoneInfo
    region: Annotated[str, AfterValidator(phones.known_region)] | None = None  # absent: that of the time zone
    # One, or a list whose first is the default.
    languages: Annotated[tuple[Annotated[str, StringConstraints(to_lower=True)], ...], BeforeValidator(as_list)] = (
        Field(default=("en",), validation_alias=AliasChoices("language", "languages"))
    )
    slot_minutes: Annotated[int, Field(ge=5, le=240)] = 15
    hours: Hours
    closed: Dates = ()
    services: tuple[Service, ...]
    practitioners: tuple[Practitioner, ...]
    answers: tuple[Answer, ...] = ()
    ask_practitioner: bool = False
    ask_phone: bool = False
    notice_minutes: Annotated[int, Field(ge=0, le=30 * 24 * 60)] = 15
    horizon_days: Annotated[int, Field(ge=0, le=1095)] = 365
    bookings_per_visit: Annotated[int, Field(ge=1, le=50)] = 4
    check_in_early_minutes: Minutes = 90
    check_in_late_minutes: Minutes = 10
    waiting_text: dict[str, Text] = {}  # where to wait; by language, like an answer
    emergency_text: dict[str, Text] = {}  # likewise

    @field_validator("languages", "hours", "services", "practitioners")
    @classmethod
    def _not_empty(cls, value: object) -> object:
        if not value:
            raise ValueError("needs at least one entry")
        return value

    @field_validator("waiting_text", "emergency_text", mode="before")
    @classmethod
    def _by_language(cls, text: object, info: ValidationInfo) -> object:
        return {info.data.get("languages", ["en"])[0]: text} if isinstance(text, str) else text

    @field_validator("answers", mode="before")
    @classmethod
    def _answers_by_language(cls, answers: list[object], info: ValidationInfo) -> object:
        return [
            {**answer, "say": cls._by_language(answer.get("say"), info)} if isinstance(answer, dict) else answer
            for answer in answers
        ]

    @property
    def phone_region(self) -> str | None:
        return self.region or phones.region_of(self.timezone)

    def service(self, name: str) -> Service | None:
        return next((service for service in self.services if service.name == name), None)

    def services_called(self, language: str) -> dict[str, str]:
        return {service.name: service.called.get(language, service.name) for service in self.services}


class Patience(Section):
    """How long the desk waits, in seconds."""

    nudge_seconds: Seconds = 30  # of silence, before it asks whether the visitor is still there
    end_seconds: Seconds = Field(default=90, validate_default=True)  # of silence, before the visit ends
    staff_seconds: Seconds = 60  # for staff to answer a call, before it takes a message

    @field_validator("end_seconds")
    @classmethod
    def _after_the_nudge(cls, seconds: float, info: ValidationInfo) -> float:
        if seconds <= info.data.get("nudge_seconds", 0):
            raise ValueError("must be more than nudge_seconds")
        return seconds
