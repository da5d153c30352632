"""The lines that `frontdesk chat` takes, and its answers to them."""

from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from frontdesk import screen
from frontdesk.assembly import make_advisor, make_world
from frontdesk.classifier import Classifier
from frontdesk.core.effects import Transcribe
from frontdesk.core.events import Transcript
from frontdesk.core.understanding import LONGEST_SENTENCE
from frontdesk.diary import Diary
from frontdesk.rehearsal import Rehearsal

if TYPE_CHECKING:
    from frontdesk.hearing.recogniser import Recogniser

LONGEST_WAIT = 366 * 86_400


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")

    say: str | None = Field(default=None, max_length=LONGEST_SENTENCE)
    audio: str | None = None
    tap: str | None = None
    wait: float | None = Field(default=None, ge=0, le=LONGEST_WAIT)
    new_visit: Literal[True] | None = None

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        if len(self.model_dump(exclude_none=True)) != 1:
            raise ValueError(f"give exactly one of {', '.join(Request.model_fields)}")
        return self


class Chat:
    def __init__(self, diary: Diary, stack: ExitStack) -> None:
        self._settings = diary.settings
        # Its calls go out through the diary and a running desk's broker.
        world = replace(make_world(diary.settings, diary, diary.now()), reaches_staff=diary.settings.mqtt is not None)
        advisor = make_advisor(diary.settings, world, stack)
        self.classifier = Classifier(diary.practice)
        self.rehearsal = Rehearsal(world, diary, self.classifier, advisor.propose if advisor else None)
        self.rehearsal.new_visit()

    def respond(self, request: Request) -> dict[str, object]:
        rehearsal = self.rehearsal
        rehearsal.said.clear()
        heard = self._act(request)
        visit = rehearsal.desk.visit
        view = screen.view(rehearsal.desk, rehearsal.world, screen.answers(rehearsal.desk, rehearsal.world))
        return {
            "said": " ".join(rehearsal.said),
            "heard": heard,
            "screen": view.lines,
            "state": visit.phase,
            "asking": visit.asking,
            "help": visit.calling_staff,
            "details": {row.label: row.value for row in view.details},
            "code": view.code.value if view.code else None,
            "buttons": {button.id: button.label for button in (*view.buttons, *view.tools)},
        }

    def respond_in_words(self, text: str) -> str:
        response = self.respond(Request(say=text))
        return (
            f"{response['said']}  [code on the screen: {response['code']}]"
            if response["code"]
            else str(response["said"])
        )

    def _act(self, request: Request) -> str:
        """Gives the visitor's words."""
        rehearsal = self.rehearsal
        if request.audio is not None:
            return self._play(request.audio)
        if request.say is not None:
            rehearsal.say(request.say)
        elif request.tap is not None:
            rehearsal.tap(request.tap)
        elif request.wait is not None:
            rehearsal.wait(request.wait)
        else:
            rehearsal.new_visit()
        return request.say or ""

    def _play(self, path: str) -> str:
        from frontdesk.hearing.recogniser import read_audio

        samples, recogniser, heard = read_audio(path), self._recogniser, [Transcript("")]

        def hear(wanted: Transcribe) -> Transcript:
            heard.append(recogniser.transcribe(samples, wanted.context, wanted.languages))
            return heard[-1]

        self.rehearsal.speak(hear)
        return heard[-1].text

    @cached_property
    def _recogniser(self) -> "Recogniser":
        from frontdesk.hearing.recogniser import Recogniser

        return Recogniser(
            self._settings.recogniser, self.rehearsal.world.grammars, self._settings.practice, self.classifier
        )
