"""What each file of a language must hold. docs/languages.md says what the keys mean."""

from typing import Annotated, NotRequired

from pydantic import Field, with_config
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

Texts = list[str]
Week = Annotated[Texts, Field(min_length=7, max_length=7)]
Year = Annotated[Texts, Field(min_length=12, max_length=12)]
Rewrites = list[tuple[str, str]]


@with_config(extra="forbid")
class Calendar(TypedDict):
    weekdays: Week
    months: Year
    ordinal: str
    ordinals: dict[str, str]
    day: str
    with_year: str
    date: str
    short: str
    halves: tuple[str, str]
    hour: str
    time: str


@with_config(extra="forbid")
class Phrases(TypedDict):
    vowels: str
    calendar: Calendar
    lines: dict[str, str | Annotated[Texts, Field(min_length=1)]]


@with_config(extra="forbid")
class Speech(TypedDict):
    language: str
    voice: str
    stand_in: NotRequired[str]
    pronounce: Rewrites
    plain_yes: dict[str, float]
    plain_no: str
    objections: Texts
    nods: Texts
    distinct_yes: Texts
    capitals: Texts
    hints: dict[str, str]


@with_config(extra="forbid")
class Names(TypedDict):
    also: str
    paired: str
    never: str
    particles: str
    followers: str
    unlikely_endings: str


@with_config(extra="forbid")
class Endings(TypedDict):
    whole: Texts
    never: Texts
    seldom: Texts


@with_config(extra="forbid")
class Words(TypedDict):
    hesitations: str
    skippable: str
    fronted: str
    abbreviations: str
    elisions: str
    contractions: dict[str, str]
    titles: str
    endings: str
    numbers: Texts
    tens: Texts
    ordinals: Texts
    ordinal_suffixes: str
    weekdays: Week
    every_weekday: Texts
    months: Year
    after_number: str
    amounts: dict[str, int]
    hours: dict[str, int]
    fractions: dict[str, int]
    openers: str
    digit_sounds: dict[str, str]
    repeats: dict[str, int]
    scales: dict[str, int]
    plus: str
    firm_yes: str
    between_digits: str
    as_in: Texts
    letter_sounds: dict[str, str]
    mistaken_letters: dict[str, str]
    synonyms: Texts
    mistyped: str
    common: str
    names: Names
    same: dict[str, str]
    macros: dict[str, str]
    last: Endings


@with_config(extra="forbid")
class Claims(TypedDict):
    sample: str
    abbreviations: str
    respell: Rewrites
    courtesies: Texts
    greetings: Texts
    questions: Texts
    requests: Texts
    participles: Texts
    leads_on: Texts
    checking: Texts
    tentative: Texts
    restating: Texts
    statements: Texts
    joiners: Texts
    denials: str
    numbers: Texts
    calendar: Texts
    money: Texts
    vocabulary: str
    macros: dict[str, str]
    kinds: dict[str, Texts]
    topics: dict[str, Texts]


@with_config(extra="forbid")
class Masking(TypedDict):
    cues: str


@with_config(extra="forbid")
class Transfer(TypedDict):
    months: Year
    weekdays: Week
    joining: Texts
    yes: Texts
    no: Texts
    totals: Texts
    minutes: Texts
    hours: Texts
    statuses: dict[str, Texts]
    columns: dict[str, Texts]


FILES = {
    "phrases": Phrases,
    "speech": Speech,
    "words": Words,
    "claims": Claims,
    "masking": Masking,
    "transfer": Transfer,
}

Patterns = dict[str, Texts]
# The files in `patterns`. Of two phrases that are as long, the one from the earlier topic wins.
TOPICS = (
    "options",
    "lookalikes",
    "days",
    "times",
    "yes_no",
    "tasks",
    "people",
    "memory",
    "help",
    "questions",
    "conversation",
    "structure",
)
