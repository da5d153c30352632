"""The grammars of the tests' practice, and a short way to ask them."""

from datetime import date, datetime, time
from functools import cache
from pathlib import Path

from frontdesk import languages
from frontdesk.classifier import Classifier
from frontdesk.cli.understand import fields_of
from frontdesk.core.context import Asking, Context
from frontdesk.core.understanding import Grammar, interpret
from frontdesk.core.understanding.keywords import acts_of
from frontdesk.core.wishes import Days, Times
from frontdesk.settings.file import load_settings

SETTINGS = Path(__file__).parents[1] / "desk.yaml"
PRACTICE = load_settings(SETTINGS).practice
CLASSIFIER = cache(Classifier(PRACTICE).__call__)
FIELDS = {"task", "tasks", "count", "further", "service", "likely_service", "practitioner", "days", "day_readings"}
FIELDS |= {"times", "option", "name", "phone", "phone_start", "code", "preference", "reminder", "wrong", "unclear"}
FIELDS |= {"recall", "answer", "language"}
NOW = datetime(2026, 3, 4, 9, 0, tzinfo=PRACTICE.timezone)  # a Wednesday
OFFER = {"day": date(2026, 3, 10), "time": time(11), "name": "Nora Meier"}  # a Tuesday


@cache
def grammar(language="en"):
    return Grammar(languages.load(language), PRACTICE)


def hear(text, asking="open", language="en", **context):
    """By the grammar alone, with its commands laid out as `frontdesk understand` gives them."""
    return Reading(grammar(language).understand(text, Context(NOW, Asking(asking), **context)))


def understand(text, asking="open", language="en", **context):
    """By both readers."""
    asked = Context(NOW, Asking(asking), **context)
    return Reading(interpret(grammar(language).understand(text, asked), CLASSIFIER(text), asked, [language]))


class Reading:
    def __init__(self, understood):
        self.commands, self.unfinished = understood.commands, understood.unfinished
        self.acts = set(acts_of(self.commands))
        self._fields = {key: value for command in self.commands for key, value in fields_of(command).items()}

    def __getattr__(self, field):
        if field not in FIELDS:
            raise AttributeError(field)
        return self._fields.get(field, () if field in ("further", "day_readings") else None)


def on(day, month=3, year=2026):
    return Days(date(year, month, day), date(year, month, day))


def at(hour, minute=0):
    return Times(time(hour, minute), time(hour, minute))


def sentences(text):
    return [" ".join(sentence.split()) for sentence in text.split("|")]
