"""`frontdesk doctor`: try a part of the box, and say what is wrong with it."""

from collections.abc import Iterator
from datetime import datetime
from enum import StrEnum, auto
from json import dumps
from pathlib import Path
from typing import Annotated

import typer

from frontdesk import languages
from frontdesk.cli import options
from frontdesk.core.meaning import Context
from frontdesk.settings.file import load_settings
from frontdesk.settings.schema import Settings

app = typer.Typer()


class VoiceName(StrEnum):
    MINICPM = auto()


@app.command()
def doctor(
    voice: Annotated[VoiceName, typer.Option(help="Put this voice through its paces. Stop the desk first.")],
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", exists=True, file_okay=False, help="In place of voice.model.")
    ] = None,
    config: options.Config = None,
    state_dir: options.StateDir = None,
    json: options.Json = False,
) -> None:
    """Check a part of the box. The exit status is 1 if any check fails."""
    settings = load_settings(config)
    if model:
        settings = settings.model_copy(update={"voice": settings.voice.model_copy(update={"model": model})})
    all_well = True
    for check, well, found in {VoiceName.MINICPM: _minicpm}[voice](settings):
        all_well &= well
        for_a_person = f"{'ok' if well else 'FAILED':7}{check:14}{found}"
        print(dumps({"check": check, "ok": well, "found": found}) if json else for_a_person, flush=True)
    raise typer.Exit(not all_well)


def _minicpm(settings: Settings) -> Iterator[tuple[str, bool, str]]:
    from frontdesk.core.understanding import Grammar
    from frontdesk.hearing.recogniser import Recogniser
    from frontdesk.voices.minicpm.checkup import check_minicpm

    # Loaded first, so that the GPU's memory is measured with Whisper in it.
    recogniser = Recogniser(settings.recogniser, {"en": Grammar(languages.load("en"), settings.practice)})
    context = Context(datetime.now(settings.practice.timezone))
    return check_minicpm(settings, lambda sound: recogniser.transcribe(sound, context, ("en",), final=False).text)
