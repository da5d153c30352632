"""`frontdesk judge`: may the talking model say this?"""

import datetime as dt
from functools import cache

import typer

from frontdesk import languages
from frontdesk.cli import lines, options, understand
from frontdesk.core.context import Option, Task
from frontdesk.core.facts import Facts
from frontdesk.core.judge import Fault, Gate, Judge
from frontdesk.core.practice import Practice
from frontdesk.settings.file import load_settings

app = typer.Typer()

REASONS = {
    None: "the facts bear out all that it claims",
    Fault.FALSE_WRITE: "it tells of a write that has not been made",
    Fault.FALSE_SLOT: "the facts do not bear out what it says of a day or a time",
    Fault.FALSE_FIGURE: "it gives a price, a code or some other figure",
    Fault.FALSE_STAFF: "nobody is known to be coming",
    Fault.UNVOUCHED: "it states something that the facts do not cover",
    Fault.OFF_SUBJECT: "it has words that do not belong at the desk",
    Fault.OTHER_LANGUAGE: "it is not in the visit's language",
    Fault.REPEATING: "it repeats a sentence or the greeting",
    Fault.RAMBLING: "a sentence is too long",
}


class Request(understand.Request):
    """Here `offer` is the only slot known to be free."""

    text: str
    written: bool = False  # the offer has been booked
    screen: tuple[str, ...] = ()  # the operator frame's sentences


class Referee:
    def __init__(self, practice: Practice) -> None:
        self._practice = practice
        self._judge = cache(lambda language: Judge(languages.load(language), practice))

    def respond(self, request: Request) -> dict[str, object]:
        language = request.language or self._practice.languages[0]
        facts = _facts(request, request.local_now(self._practice.timezone), language)
        return _verdict(self._judge(language), request.text, facts)


@app.command()
def judge(config: options.Config = None, state_dir: options.StateDir = None, json: options.Json = False) -> None:
    """Tell whether the talking model may say each line."""
    referee = Referee(load_settings(config).practice)

    def for_a_person(text: str) -> str:
        verdict = referee.respond(Request(text=text))
        return f"{'Allowed' if verdict['allowed'] else 'Refused'}: {verdict['reason']}."

    if json:
        lines.serve_json(Request, referee.respond)
    else:
        lines.serve_text(for_a_person)


def _facts(request: Request, now: dt.datetime, language: str) -> Facts:
    offer = Option(request.offer.date, request.offer.time) if request.offer and request.offer.date else None
    if request.written:
        return Facts(now, language, request.screen, committed=(Task.BOOK, offer or Option(dt.date.min)))
    return Facts(now, language, request.screen, free=(offer,) if offer else ())


def _verdict(judge: Judge, text: str, facts: Facts) -> dict[str, object]:
    gate = Gate(judge, facts)
    gate.feed(text, last=True)
    return {
        "allowed": gate.fault is None,
        "reason": REASONS[gate.fault],
        "fault": gate.fault,
        "cleared": " ".join(gate.sentences),
        "owed": facts.lines[judge.conveyed(gate.sentences, facts.lines, facts) :],
    }
