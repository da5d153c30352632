"""`frontdesk models`: fetch the models that the settings need."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from frontdesk import languages, models
from frontdesk.cli.options import Config
from frontdesk.errors import InputError
from frontdesk.settings.file import PLACES, load_settings
from frontdesk.settings.recogniser import RecogniserSettings
from frontdesk.settings.voice import VoiceSettings

app = typer.Typer()

Languages = Annotated[
    list[str] | None, typer.Option("--language", metavar="CODE", help="Also what this language needs. Repeatable.")
]
Voices = Annotated[list[str] | None, typer.Option("--voice", metavar="NAME", help="Also this Piper voice. Repeatable.")]


@app.command("models")
def fetch(config: Config = None, language: Languages = None, voice: Voices = None) -> None:
    """Download the models that the settings need and build the classifier, unless they are there already."""
    from frontdesk.classifier import building

    recogniser, voices, served = _needs(config)
    if unknown := sorted(set(language or ()) - set(languages.available())):
        raise InputError(f"--language: {', '.join(unknown)} is not one of {', '.join(languages.available())}.")
    wanted = dict.fromkeys([*served, *(language or ())])
    whispers = [*models.whisper_names(recogniser, served), *models.whisper_names(recogniser, wanted)]
    for name in dict.fromkeys([*whispers, models.LANGUAGE_SPOTTER]):
        _ensure(name, models.has_whisper, models.fetch_whisper)
        print(f"Whisper: {name}")
    for name in voice or ():
        _ensure(name, models.has_voice, models.fetch_voice)
        print(f"Voice: {name}")
    for code in wanted:
        print(f"Voice for {code}: {_ensure_voice(*models.voice_names(voices, code))}")
    if not building.is_built():
        print(f"Building the classifier in {models.cache()}. This takes several minutes, once.", flush=True)
        marks = ", ".join(f"{head} {mark:.0%}" for head, mark in building.build().items())
        print(f"Right on the examples that were kept back: {marks}")
    print(f"Classifier: {building.folder().name}")


def _needs(config: Path | None) -> tuple[RecogniserSettings, VoiceSettings, tuple[str, ...]]:
    """Set-up may come before the practice has written any settings."""
    if not config and not any(place.exists() for place in PLACES):
        return RecogniserSettings(), VoiceSettings(), ("en",)
    settings = load_settings(config)
    return settings.recogniser, settings.voice, settings.practice.languages


def _ensure(name: str, has: Callable[[str], bool], get: Callable[[str], None]) -> None:
    if not has(name):
        print(f"Fetching {name} into {models.cache()}", flush=True)
        get(name)


def _ensure_voice(name: str, stand_in: str | None) -> str:
    """Says which voice was taken."""
    if not (stand_in and models.passed_over(name).exists()):
        try:
            _ensure(name, models.has_voice, models.fetch_voice)
        except InputError as error:
            if not stand_in:
                raise
            print(error)
    if models.has_voice(name) or not stand_in:
        return name
    models.passed_over(name).touch()
    return f"espeak-ng, which is robotic. To try for a natural one again: frontdesk models --voice {name}"
