"""`make diagrams`: draws the state diagrams of docs/architecture.md from the transitions that the real core takes."""

import re
from collections import defaultdict, deque
from dataclasses import replace
from datetime import timedelta
from itertools import product

from frontdesk.core import effects, sorting
from frontdesk.core.bookings import Booking, Refusal, Slot, Status
from frontdesk.core.events import Settled, Tick
from frontdesk.core.visit import machine
from frontdesk.core.visit.state import Visit
from frontdesk.core.visit.turns import Heard, Speech, Turn
from tests.docs.pages import CHECKOUT
from tests.rig.stage import NOW, WHOLE_REQUEST, EmptyDiary, Stage, empty_world

PAGE = CHECKOUT / "docs/architecture.md"

DUE = NOW + timedelta(minutes=15)
BOOKING = Booking(
    1, 1, Slot(DUE, "check-up", "Dr Nair"), DUE + timedelta(minutes=30), "Nora Keane", "4821", Status.BOOKED
)
# What is tried in every state, under the word that the diagram gives it.
SENTENCES = {
    "hello": ["Hello."],
    "a request": [
        WHOLE_REQUEST,
        "I want to cancel my appointment.",
        "When is my appointment?",
        "I'm here to check in.",
    ],
    "a detail": ["On Sunday.", "At three.", "My name is Nora Keane.", "4 8 2 1"],
    "yes": ["Yes."],
    "no": ["No."],
    "never mind": ["Never mind."],
    "a call for staff": ["I want to speak to a person."],
    "goodbye": ["Goodbye."],
}
OUTCOMES = {"written": BOOKING, "slot gone": Refusal.TAKEN, "booking changed": Refusal.CHANGED, "diary failed": None}
SILENCE = 100  # seconds

FLOOR_MOVES = (
    lambda stage: stage.utter("", 0.2),
    lambda stage: stage.utter(WHOLE_REQUEST, 0.2),
    lambda stage: stage.utter("Yes.", 0.2),
    lambda stage: stage.run(0.5),
    lambda stage: stage.run(stage.world.patience.nudge_seconds),
    Stage.settle,
)
FLOOR_EFFECTS = effects.Speak | effects.Pause | effects.Resume | effects.Silence


class OneBooking(EmptyDiary):
    starting = staticmethod(lambda *_: [BOOKING])
    with_code = staticmethod(lambda code, _: [BOOKING] * (code == BOOKING.code))


def visit_transitions():
    """Breadth first, from an empty lobby. Visits that look alike to `_likeness` are followed only once."""
    world = replace(empty_world(), diary=OneBooking())
    waiting, seen = deque([(Visit("en"), 0)]), set()
    while waiting:
        visit, seconds = waiting.popleft()
        for label, event, later in _events(visit, world, seconds):
            then = replace(world, seconds=later)
            step = machine.advance(visit, event, then)
            after = machine.advance(step.visit, Heard(tuple(step.lines), later), then).visit
            yield _phase(visit), label, _phase(after)
            if _likeness(after) not in seen:
                seen.add(_likeness(after))
                waiting.append((after, later))


def _events(visit, world, seconds):
    asked, speech = sorting.context(visit, world.now), Speech(seconds + 1, quiet_after=1, sure=True, over_desk=False)
    for label, sentences in SENTENCES.items():
        for text in sentences:
            yield label, Turn(world.grammars["en"].understand(text, asked).commands, speech, text), seconds + 2
    yield "silence", Tick(), seconds + SILENCE
    if visit.writing:
        for label, outcome in OUTCOMES.items():
            yield label, Settled(visit.writing.offer.version, outcome), seconds


def _phase(visit):
    return "writing" if visit.writing else visit.phase.value


def _likeness(visit):
    return _phase(visit), visit.task, visit.asking, visit.opened is None


class WatchedStage(Stage):
    def __init__(self):
        self.transitions = []
        super().__init__()

    def post(self, event):
        before, done = _floor(self.desk.floor), len(self.effects)
        super().post(event)
        caused = [type(effect).__name__ for _, effect in self.effects[done:] if isinstance(effect, FLOOR_EFFECTS)]
        label = " / ".join(filter(None, [type(event).__name__, " ".join(caused)]))
        self.transitions.append((before, label, _floor(self.desk.floor)))


def floor_transitions():
    """In virtual time: a noise or a request, then every two moves, and then quiet until the desk has finished."""
    for moves in product(FLOOR_MOVES[:2], FLOOR_MOVES, FLOOR_MOVES):
        stage = WatchedStage()
        stage.transitions.clear()  # those of the greeting
        for move in (*moves, Stage.settle):
            move(stage)
        yield from stage.transitions


def _floor(floor):
    if floor.speaking:
        return "paused" if floor.speaking.paused else "speaking"
    return "listening" if floor.listening else "quiet"


def drawn(title, transitions):
    arrows = defaultdict(set)
    for before, label, after in transitions:
        if before != after:
            arrows[before, after].add(label)
    start = next(iter(arrows))[0]
    lines = [f"{before} --> {after}: {', '.join(sorted(arrows[before, after]))}" for before, after in sorted(arrows)]
    return "\n    ".join(["stateDiagram-v2", f"accTitle: {title}", f"[*] --> {start}", *lines]) + "\n"


def redrawn(text):
    for title, transitions in (("The visit", visit_transitions()), ("The floor", floor_transitions())):
        [old] = re.findall(rf"stateDiagram-v2\n +accTitle: {title}\n[^`]*", text)
        text = text.replace(old, drawn(title, transitions))
    return text


if __name__ == "__main__":
    PAGE.write_text(redrawn(PAGE.read_text()))
