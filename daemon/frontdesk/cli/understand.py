"""`frontdesk understand`: what one sentence says, whatever the diary and the opening hours allow."""

import datetime as dt
from dataclasses import astuple
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Self

import typer
from pydantic import BaseModel, Field, field_validator, model_validator

from frontdesk import languages
from frontdesk.cli import lines, options
from frontdesk.core import commands as say
from frontdesk.core.commands import Commands, Detail, Understood
from frontdesk.core.context import Asking, Context
from frontdesk.core.events import Transcript
from frontdesk.core.understanding import LONGEST_SENTENCE, Grammar, interpret
from frontdesk.core.understanding.keywords import acts_of
from frontdesk.core.wishes import Days, Times
from frontdesk.errors import InputError
from frontdesk.settings.file import load_settings
from frontdesk.settings.schema import Settings

if TYPE_CHECKING:
    from frontdesk.hearing.recogniser import Recogniser

app = typer.Typer()

_YEARS = range(1900, 3000)
# What the value of each command is called in the output.
_FIELDS: dict[type[say.Command], tuple[str]] = {
    say.Start: ("task",),
    say.WhichTask: ("tasks",),
    say.Reject: ("wrong",),
    say.Choose: ("option",),
    say.PartOfPhone: ("phone_start",),
    say.MayMean: ("likely_service",),
    say.Recall: ("recall",),
    say.AskPractice: ("answer",),
    say.SwitchLanguage: ("language",),
}


class Offer(BaseModel):
    date: dt.date | None = None
    time: dt.time | None = None
    name: str | None = Field(default=None, max_length=LONGEST_SENTENCE)


class Request(BaseModel):
    text: str | None = Field(default=None, max_length=LONGEST_SENTENCE)
    audio: Path | None = None
    asking: Asking | None = None
    now: dt.datetime | None = None
    language: str | None = None
    offer: Offer | None = None

    @field_validator("language")
    @classmethod
    def _installed(cls, language: str | None) -> str | None:
        if language is not None and language not in languages.available():
            raise ValueError(f"must be one of {', '.join(languages.available())}")
        return language

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if (self.text is None) == (self.audio is None):
            raise ValueError("give either text or audio")
        if any(day and day.year not in _YEARS for day in (self.now, self.offer and self.offer.date)):
            raise ValueError(f"years must be from {_YEARS[0]} to {_YEARS[-1]}")
        return self

    def local_now(self, zone: dt.tzinfo) -> dt.datetime:
        now = self.now or dt.datetime.now(zone)
        return now.astimezone(zone) if now.tzinfo else now.replace(tzinfo=zone)


class Listener:
    def __init__(self, settings: Settings) -> None:
        from frontdesk.classifier import Classifier  # which brings numpy, and no other command need wait for that

        self._settings, self.classifier = settings, Classifier(settings.practice)
        self._grammar = cache(lambda language: Grammar(languages.load(language), settings.practice))
        self._recogniser = lru_cache(maxsize=1)(self._load_recogniser)

    def respond(self, request: Request) -> dict[str, object]:
        practice = self._settings.practice
        now = request.local_now(practice.timezone)
        offer = request.offer or Offer()
        start = offer.time and offer.time.replace(tzinfo=None)
        context = Context(now, request.asking or Asking.OPEN, offer.date, start, offer.name)
        spoken = (request.language,) if request.language else practice.languages
        text, language = request.text or "", spoken[0]
        if request.audio:
            from frontdesk.hearing.recogniser import read_audio

            transcript = self._recogniser(spoken).transcribe(read_audio(request.audio), context, spoken)
        else:
            transcript = Transcript(text, gist=self.classifier(text))
        plain = self._grammar(transcript.language or language).understand(transcript.text, context)
        understood = interpret(plain, transcript.gist, context, {*spoken, *practice.languages})
        return {"heard": transcript.text} | _describe(understood, transcript.sure)

    def _load_recogniser(self, spoken: tuple[str, ...]) -> "Recogniser":
        """The languages decide which models are needed."""
        from frontdesk.hearing.recogniser import Recogniser

        grammars = {language: self._grammar(language) for language in spoken}
        return Recogniser(self._settings.recogniser, grammars, self._settings.practice, self.classifier)


def _describe(understood: Understood, sure: bool) -> dict[str, object]:
    said = understood.commands if sure else understood.commands.without(say.Yes)
    day, start = said.days and said.days.exact, said.times and said.times.exact
    given: dict[str, object] = {"acts": tuple(acts_of(said)), "unfinished": understood.unfinished or None}
    for command in said.every(say.Command):
        given |= fields_of(command)
    exact: dict[str, object] = {"date": day and day.isoformat(), "time": start and f"{start:%H:%M}"}
    return {"event": _event(said)} | exact | {key: _plain(v) for key, v in given.items() if v not in (None, ())}


def fields_of(command: say.Command) -> dict[str, object]:
    match command:
        case say.Set(detail, value):
            return {{Detail.DATE: "days", Detail.TIME: "times"}.get(detail, detail.value): value}
        case say.Party():
            return {"count": command.count, "further": command.further}
        case say.Unclear(detail, readings):
            return {"unclear": detail, "day_readings": readings}
    names = _FIELDS.get(type(command), ())
    return dict(zip(names, astuple(command), strict=False))


def _event(said: Commands) -> str:
    events = {
        "yes": said.has(say.Yes),
        "cancel": said.has(say.Drop),
        "set": said.has(say.Start, say.Set)
        or said.party.count
        or any(each.readings for each in said.every(say.Unclear)),
        "no": said.has(say.No, say.Reject),
    }
    return next((event for event, holds in events.items() if holds), "none")


def _plain(value: object) -> object:
    match value:
        case Days(first, last, weekdays):
            return {
                "first": None if first == dt.date.min else str(first),
                "last": None if last == dt.date.max else str(last),
                "weekdays": sorted(weekdays),
            }
        case Times(earliest, latest):
            return {"earliest": f"{earliest:%H:%M}", "latest": f"{latest:%H:%M}"}
        case tuple():
            return [str(item) for item in value]
    return value


@app.command()
def understand(
    config: options.Config = None,
    state_dir: options.StateDir = None,
    json: options.Json = False,
    asking: Annotated[Asking, typer.Option(help="The desk's open question, without --json.")] = Asking.OPEN,
) -> None:
    """Say what each line of standard input means."""
    listener = Listener(load_settings(config))
    lines.warn(listener.classifier.fault)

    def explain(text: str) -> str:
        if len(text) > LONGEST_SENTENCE:
            raise InputError(f"the sentence is longer than {LONGEST_SENTENCE} characters")
        response = listener.respond(Request(text=text, asking=asking))
        return "; ".join(f"{key}: {value}" for key, value in response.items() if value is not None and key != "heard")

    if json:
        lines.serve_json(Request, listener.respond)
    else:
        lines.serve_text(explain)
