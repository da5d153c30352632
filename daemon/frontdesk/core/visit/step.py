"""One step of the visit machine while it is being worked out: what it says, asks and notes."""

from copy import copy
from dataclasses import replace
from datetime import date
from math import inf
from typing import Any

from frontdesk.core.commands import Commands
from frontdesk.core.context import Asking
from frontdesk.core.effects import Audit, Effect
from frontdesk.core.phrases import Line, line
from frontdesk.core.visit.frames import Calling, Clarifying, Doing, Frame, Interjecting, Question, Queued, Stack
from frontdesk.core.visit.ledger import Ledger
from frontdesk.core.visit.state import Visit
from frontdesk.core.world import World


class Step:
    """It changes only its own copy of the visit, so a step that is thrown away leaves no trace."""

    def __init__(self, visit: Visit, world: World) -> None:
        self.visit = copy(visit)
        self.world = world
        self.lines: list[Line] = []
        self.language = visit.language  # of the lines, which may outlast the visit
        self.has_told = False
        self.effects: list[Effect] = []

    @property
    def today(self) -> date:
        return self.world.now.date()

    @property
    def exact(self) -> bool:
        """Whether no voice may reword the lines: they tell a fact, or an answer's meaning hangs on their words."""
        asked = self.visit.question
        return self.has_told or bool(asked and (asked.on_yes or asked.options or asked.tasks or asked.offer))

    def say(self, *lines: Line) -> None:
        visit = self.visit
        for sentence in lines:
            uses = visit.uses.get(sentence.key, 0)
            visit.uses = {**visit.uses, sentence.key: uses + 1}
            self.lines.append(replace(sentence, wording=uses))
        self.show(*self.lines)
        self.language = visit.language

    def tell(self, *lines: Line) -> None:
        """Say, word for word."""
        self.has_told = True
        self.say(*lines)

    def show(self, *lines: Line) -> None:
        """Make these the last thing said, for the screen and for a repeat."""
        self.visit.said = lines

    def ask(self, asking: Asking, asked: Line, by: type[Frame] | None = None, **how: Any) -> None:
        """`by` the task, unless another frame is named; or where there is no task, by whatever stands in for one."""
        by = by or [type(frame) for frame in self.visit.frames if frame.LEVEL <= Doing.LEVEL][-1]
        self.pose(Question(asking, asked, **how), by)

    def interject(self, key: str | None = None, **how: Any) -> None:
        """Put everything on hold until the visitor speaks again."""
        self.pose(Question(Asking.OPEN, line(key) if key else None, passing=True, **how), Interjecting)

    def pose(self, question: Question, by: type[Frame] | None = None) -> None:
        """Make this the one open question: the top frame's, unless another is named."""
        frames = self.visit.frames
        self.visit.frames = frames.asking(replace(question, put_at=inf), by or type(frames[-1]))
        if question.line:
            self.say(question.line)

    def drop_question(self) -> None:
        """With the offer, and the frames that had nothing else to do."""
        self.close(Clarifying, Calling, Interjecting)
        self.amend(Frame, question=None)
        self.amend(Doing, offer=None)

    def open(self, frame: Frame) -> None:
        self.visit.frames = self.visit.frames.opening(frame)

    def close(self, *kinds: type[Frame]) -> None:
        self.visit.frames = self.visit.frames.closing(*kinds)

    def amend(self, kind: type[Frame], **changes: Any) -> None:
        self.visit.frames = self.visit.frames.amending(kind, **changes)

    @property
    def queue(self) -> tuple[Commands, ...]:
        return queued.requests if (queued := self.visit.frames.find(Queued)) else ()

    def set_queue(self, *requests: Commands) -> None:
        room = self.world.practice.bookings_per_visit  # one past the limit is enough to meet it
        self.open(Queued(requests[:room])) if requests else self.close(Queued)

    def note(self, **facts: object) -> None:
        self.visit.ledger = self.visit.ledger.noting(self.visit.presence.turns, **facts)

    def remind(self, reminder: object) -> None:
        if isinstance(reminder, str):
            self.visit.ledger = self.visit.ledger.reminded(self.visit.presence.turns, reminder)

    def forget(self, *kinds: str) -> None:
        self.visit.ledger = self.visit.ledger.without(*kinds)

    def reset(self, ledger: Ledger, frames: Stack) -> None:
        self.visit.ledger, self.visit.frames = ledger, frames

    def audit(self, kind: str, **fields: object) -> None:
        self.effects.append(Audit(self.visit.id or "", kind, {"turn": self.visit.presence.turns, **fields}))

    def new_key(self) -> str:
        self.visit.serial += 1
        return f"{self.world.run}-{self.visit.serial}"
