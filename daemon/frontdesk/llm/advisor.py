"""Masks a sentence, asks the model, and waits no longer than the time-out."""

import time
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import CancelledError

from frontdesk import languages
from frontdesk.core import advice
from frontdesk.core.commands import NOTHING, Commands
from frontdesk.core.context import Context
from frontdesk.core.effects import Consult
from frontdesk.core.facts import Facts
from frontdesk.core.masking import Masker
from frontdesk.core.practice import Practice
from frontdesk.core.understanding import Grammar
from frontdesk.llm.server import NoAnswerError, Server
from frontdesk.settings.llm import LlmSettings

LONGEST_SENTENCE = 600  # characters


class Advisor:
    """Any thread may ask."""

    def __init__(self, settings: LlmSettings, practice: Practice, grammars: Mapping[str, Grammar]) -> None:
        self._settings, self._practice, self._grammars = settings, practice, grammars
        self._mask = Masker(map(languages.load, grammars))
        self._wishes = advice.wishes_form(practice)
        self._failure: str | None = None
        self._counts = Counter(answered=0, failed=0)
        self._server = Server(settings)

    @property
    def fault(self) -> str | None:
        return self._server.fault or self._failure

    @property
    def figures(self) -> Mapping[str, object]:
        return {"model": self._settings.model, **self._counts}

    def propose(self, consult: Consult) -> Commands:
        """Empty when the model makes nothing of the sentence, or fails."""
        if len(consult.text) > LONGEST_SENTENCE:
            return NOTHING
        deadline, context = self._deadline(), consult.context
        sentence = self._mask(consult.text, self._grammars[consult.language], context)
        choices = self._ask(self._wishes, advice.visitor_said(sentence, context.asking, consult.known), deadline)
        return advice.commands_of(choices, self._practice, context)

    def drifted(self, words: str, facts: Facts) -> bool:
        """Whether a turn of the talking model left the subject of the frame's lines. False when the model fails."""
        if len(words) > LONGEST_SENTENCE:
            return False
        deadline, grammar, context = self._deadline(), self._grammars[facts.language], Context(facts.now)
        said, *lines = (self._mask(text, grammar, context) for text in (words, *dict.fromkeys(facts.lines)))
        return self._ask(advice.SUBJECT_FORM, advice.desk_said(said, lines), deadline) == advice.OFF_SUBJECT

    def close(self) -> None:
        self._server.close()

    def _deadline(self) -> float:
        return time.monotonic() + self._settings.timeout_seconds

    def _ask(self, form: advice.Form, message: str, deadline: float) -> advice.Choices:
        if self._server.fault:
            return {}
        choices = None
        try:
            choices = form.read(self._server.ask(form, message, deadline).result(deadline - time.monotonic()))
            self._failure = None if choices else "the model's answer does not fit the schema"
        except (TimeoutError, CancelledError):
            self._failure = f"no answer within {self._settings.timeout_seconds:g} s"
        except NoAnswerError as error:
            self._failure = str(error)
        self._counts["answered" if choices else "failed"] += 1
        return choices or {}
