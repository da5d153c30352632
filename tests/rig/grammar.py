"""The grammars of the tests' practice, and a short way to ask them."""

from datetime import date, datetime, time
from functools import cache
from pathlib import Path

from frontdesk import languages
from frontdesk.core.context import Asking, Context
from frontdesk.core.understanding import Grammar
from frontdesk.core.wishes import Days, Times
from frontdesk.settings.file import load_settings

SETTINGS = Path(__file__).parents[1] / "desk.yaml"
PRACTICE = load_settings(SETTINGS).practice
NOW = datetime(2026, 3, 4, 9, 0, tzinfo=PRACTICE.timezone)  # a Wednesday
OFFER = {"day": date(2026, 3, 10), "time": time(11), "name": "Nora Meier"}  # a Tuesday


@cache
def grammar(language="en"):
    return Grammar(languages.load(language), PRACTICE)


def hear(text, asking="open", language="en", **context):
    return grammar(language).understand(text, Context(NOW, Asking(asking), **context))


def on(day, month=3, year=2026):
    return Days(date(year, month, day), date(year, month, day))


def at(hour, minute=0):
    return Times(time(hour, minute), time(hour, minute))


def sentences(text):
    return [" ".join(sentence.split()) for sentence in text.split("|")]
