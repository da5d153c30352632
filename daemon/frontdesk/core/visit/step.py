"""One step of the visit machine while it is being worked out."""

from copy import copy
from dataclasses import replace
from datetime import date
from math import inf
from typing import Any

from frontdesk.core.context import Asking
from frontdesk.core.effects import Audit, Effect
from frontdesk.core.phrases import Line, line
from frontdesk.core.visit.state import Done, Job, Question, Visit
from frontdesk.core.world import World

SLOT_FACTS = ("service", "practitioner", "days", "times")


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
        question = self.visit.question
        return self.has_told or bool(question and (question.on_yes or question.options or question.offer))

    def say(self, *lines: Line) -> None:
        visit = self.visit
        for sentence in lines:
            uses = visit.uses.get(sentence.key, 0)
            visit.uses = {**visit.uses, sentence.key: uses + 1}
            self.lines.append(replace(sentence, wording=uses))
        visit.said, self.language = tuple(self.lines), visit.language

    def tell(self, *lines: Line) -> None:
        """Say, word for word."""
        self.has_told = True
        self.say(*lines)

    def ask(self, asking: Asking, asked: Line, **how: Any) -> None:
        self.pose(Question(asking, asked, **how))

    def pose(self, question: Question) -> None:
        """Make this the one open question."""
        self.visit.question = replace(question, put_at=inf)
        if question.line:
            self.say(question.line)

    def interject(self, key: str | None = None, **how: Any) -> None:
        """Put the task on hold until the visitor speaks again."""
        held = self.visit.question if self.visit.task else None
        behind, options = (held.behind or held.asking, held.options) if held else (None, ())
        self.pose(Question(Asking.OPEN, line(key) if key else None, options, behind=behind, passing=True, **how))

    def note(self, **facts: object) -> None:
        self.visit.ledger = self.visit.ledger.noting(self.visit.turns, **facts)

    def forget(self, *kinds: str) -> None:
        self.visit.ledger = self.visit.ledger.without(*kinds)

    def forget_person(self) -> None:
        self.visit.opened = None
        self.forget("name", "phone", "phone_start", "code", "reminders", "preference")

    def drop_task(self) -> None:
        visit = self.visit
        visit.job, visit.queue, visit.offer, visit.done = Job(), (), None, Done()
        visit.put_away = None
        self.forget(*SLOT_FACTS, "code", "phone_start")

    def audit(self, kind: str, **fields: object) -> None:
        self.effects.append(Audit(self.visit.id or "", kind, {"turn": self.visit.turns, **fields}))

    def new_key(self) -> str:
        self.visit.serial += 1
        return f"{self.world.run}-{self.visit.serial}"
