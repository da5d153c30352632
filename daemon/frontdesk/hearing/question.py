"""What the desk has just asked, as a help in hearing the answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from frontdesk import languages
from frontdesk.core import commands as say
from frontdesk.core.commands import Commands, Detail
from frontdesk.core.context import Asking, Context
from frontdesk.core.gist import Gist
from frontdesk.core.practice import Practice
from frontdesk.core.understanding import Grammar, interpret

FEWEST_WORDS = 4

Classify = Callable[[str], Gist | None]


@dataclass(frozen=True)
class Question:
    context: Context
    language: str
    grammar: Grammar
    practice: Practice | None
    classify: Classify = lambda _: None

    @property
    def speech(self) -> Any:
        return languages.load(self.language)["speech"]

    @property
    def hint(self) -> str:
        """A prompt that leans Whisper toward the kind of answer that is wanted. Empty if there is none."""
        practice = self.practice
        names = [s.name for s in practice.services] + [p.name for p in practice.practitioners] if practice else []
        return str(self.speech["hints"].get(self.context.asking, "")).format(names=", ".join(names))

    def said(self, text: str) -> Commands:
        """As the grammar alone reads it."""
        return self.grammar.understand(text, self.context).commands

    def affirmed_by(self, text: str) -> bool:
        return self.said(text).has(say.Yes)

    def answered_by(self, text: str) -> bool:
        said = self.said(text)
        match self.context.asking:
            case Asking.DATE | Asking.TIME | Asking.CHOICE if not self.context.tasks:
                return bool(said.days or said.times) or said.has(say.Unclear, say.Choose)
            case Asking.SERVICE | Asking.PRACTITIONER | Asking.NAME | Asking.PHONE | Asking.CODE as detail:
                return said.value(Detail(detail)) is not None
            case Asking.CONFIRM:
                return self.places(text)
            case _:
                return self.is_understood(text)

    def places(self, text: str) -> bool:
        """Whether the grammar makes anything of it."""
        plain = self.grammar.understand(text, self.context)
        return plain.unfinished or bool(plain.commands.without(say.UNANSWERABLE))

    def is_understood(self, text: str) -> bool:
        """By either reader. The classifier has a view on any words at all, so a scrap of them is not left to it."""
        if (placed := self.places(text)) or len(text.split()) < FEWEST_WORDS:
            return placed
        plain = self.grammar.understand(text, self.context)
        said = interpret(plain, self.classify(text), self.context, [self.language]).commands
        return bool(said.without(say.UNANSWERABLE, say.Hint, say.WhichTask))
