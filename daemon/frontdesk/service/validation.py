"""Whether the desk could start on a settings file. A reload and `frontdesk doctor` ask the same question."""

import shutil
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from frontdesk import models
from frontdesk.diary import open_diary
from frontdesk.diary.database import NoDiaryError
from frontdesk.diary.reassign import refuse_strays
from frontdesk.errors import InputError
from frontdesk.settings.file import load_settings
from frontdesk.settings.schema import Settings


def validate(config: Path | None, folder: Path, create: bool = False) -> Settings:
    """Raises InputError with what is wrong. Only the desk may `create` a diary: one made by root would shut it out."""
    settings = load_settings(config)
    require_models(settings)
    with suppress(NoDiaryError), closing(open_diary(settings, folder, create=create)) as diary:
        if diary.fault:
            raise InputError(f"The diary cannot be reached with these settings: {diary.fault}.")
        refuse_strays(diary)
    return settings


def require_models(settings: Settings) -> list[str]:
    """Their names."""
    needed = dict(_models(settings))
    if absent := [name for name, present in needed.items() if not present]:
        raise models.missing(", ".join(absent))
    return list(needed)


def _models(settings: Settings) -> Iterator[tuple[str, bool]]:
    for name in (*models.whisper_names(settings.recogniser, settings.practice.languages), models.LANGUAGE_SPOTTER):
        yield name, models.has_whisper(name)
    for language in settings.practice.languages:
        name, stand_in = models.voice_names(settings.voice, language)
        stands_in = stand_in and not models.has_voice(name)
        yield ("espeak-ng", bool(shutil.which("espeak-ng"))) if stands_in else (name, models.has_voice(name))
    if settings.voice.engine == "minicpm":
        from frontdesk.voices.minicpm import weights

        yield "MiniCPM-o", weights.folder(settings.voice.model).is_dir()
