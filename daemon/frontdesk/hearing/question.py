"""What the desk has just asked, as a help in hearing the answer."""

from dataclasses import dataclass, replace
from typing import Any

from frontdesk import languages
from frontdesk.core.context import Asking, Context
from frontdesk.core.meaning import Act, Meaning
from frontdesk.core.practice import Practice
from frontdesk.core.understanding import Grammar


@dataclass(frozen=True)
class Question:
    context: Context
    language: str
    grammar: Grammar
    practice: Practice | None

    @property
    def speech(self) -> Any:
        return languages.load(self.language)["speech"]

    @property
    def hint(self) -> str:
        """A prompt that leans Whisper toward the kind of answer that is wanted. Empty if there is none."""
        practice = self.practice
        names = [s.name for s in practice.services] + [p.name for p in practice.practitioners] if practice else []
        return str(self.speech["hints"].get(self.context.asking, "")).format(names=", ".join(names))

    def meaning(self, text: str) -> Meaning:
        return self.grammar.understand(text, self.context)

    def affirmed_by(self, text: str) -> bool:
        return Act.YES in self.meaning(text).acts

    def answered_by(self, text: str) -> bool:
        meaning = self.meaning(text)
        match self.context.asking:
            case Asking.DATE | Asking.TIME | Asking.CHOICE:
                return any([meaning.days, meaning.day_readings, meaning.times, meaning.option is not None])
            case Asking.SERVICE | Asking.PRACTITIONER | Asking.NAME | Asking.PHONE | Asking.CODE as detail:
                return getattr(meaning, detail) is not None
            case _:
                return self.places(text)

    def places(self, text: str) -> bool:
        """Whether the grammar makes anything of it."""
        meaning = self.meaning(text)
        return replace(meaning, acts=meaning.acts - {Act.ASKS_UNKNOWN}) != Meaning()
