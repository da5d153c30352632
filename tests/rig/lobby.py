"""Visits in text against a real diary, on a simulated clock."""

import tempfile
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path

import yaml

from frontdesk import screen
from frontdesk.assembly import make_world
from frontdesk.classifier import Classifier
from frontdesk.core.bookings import Book, Slot
from frontdesk.diary import open_diary
from frontdesk.rehearsal import Rehearsal
from frontdesk.settings.file import load_settings
from tests.rig.stage import NOW

SETTINGS = Path(__file__).parents[1] / "desk.yaml"


_CLASSIFIERS = {}


def _classifier(entries, practice):
    """Loading one takes longer than most tests do."""
    return _CLASSIFIERS.setdefault(entries, lru_cache(4096)(Classifier(practice).__call__))


class Lobby:
    def __init__(self, diary, classifier=True):
        entries = diary.practice.model_dump_json(include={"answers", "services"})
        self.diary, self.classify = diary, _classifier(entries, diary.practice) if classifier else lambda _: None
        self.rehearsal = Rehearsal(make_world(diary.settings, diary, diary.now()), diary, self.classify)
        self.rehearsal.new_visit()

    @property
    def visit(self):
        return self.rehearsal.desk.visit

    @property
    def view(self):
        desk, world = self.rehearsal.desk, self.rehearsal.world
        return screen.view(desk, world, screen.answers(desk, world))

    @property
    def booked(self):
        standing = self.diary.starting(NOW.replace(hour=0), NOW.replace(year=2030))
        return [f"{booking.slot.start:%d %b %H:%M} {booking.name}" for booking in standing]

    @property
    def calls(self):
        return [logged.call for logged in self.diary.calls(False, 10)]

    def cut_off(self, reaches_staff=False):
        self.rehearsal.world = replace(self.rehearsal.world, reaches_staff=reaches_staff)

    def say(self, *sentences):
        """The reply to the last."""
        return [self._reply_to(self.rehearsal.say, sentence) for sentence in sentences][-1]

    def wait(self, seconds):
        return self._reply_to(self.rehearsal.wait, seconds)

    def tap(self, *labels):
        return [self._reply_to(self.rehearsal.tap, self.button(label).id) for label in labels][-1]

    def type(self, text):
        return self.tap(*(key.strip() or "Space" for key in text.upper()), "OK")

    def button(self, label):
        view = self.view
        keys = [key for row in view.keypad.rows for key in row] if view.keypad else []
        return {button.label: button for button in (*view.buttons, *keys, *view.tools)}[label]

    def staff_book(self, start, name, service="check-up"):
        practice = self.diary.settings.practice
        who = next(person.name for person in practice.practitioners if service in person.services)
        slot = Slot(datetime.fromisoformat(start).replace(tzinfo=practice.timezone), service, who)
        return self.diary.commit(f"{start} {name}", Book(slot, name), {}, by_staff=True)

    def _reply_to(self, act, argument):
        before = len(self.rehearsal.said)
        act(argument)
        return " ".join(self.rehearsal.said[before:])


@contextmanager
def open_lobby(now=NOW, classifier=False, **practice):
    """`practice` replaces parts of the tests' practice.

    The classifier differs a little from one processor to another, so a test has it only if it is about it.
    """
    with tempfile.TemporaryDirectory() as name:
        written = yaml.safe_load(SETTINGS.read_text())
        written["practice"] |= practice
        Path(name, "desk.yaml").write_text(yaml.safe_dump(written))
        with closing(open_diary(load_settings(Path(name, "desk.yaml")), Path(name), lambda: now)) as diary:
            yield Lobby(diary, classifier)
