"""Builds the core's world from the settings."""

import secrets
from datetime import datetime

from frontdesk import languages
from frontdesk.core.bookings import DiaryView
from frontdesk.core.phrases import Phrases
from frontdesk.core.understanding import Grammar
from frontdesk.core.world import World
from frontdesk.settings.schema import Settings


def make_world(settings: Settings, diary: DiaryView, now: datetime) -> World:
    practice = settings.practice
    files = {code: languages.load(code) for code in practice.languages}
    return World(
        practice,
        settings.patience,
        grammars={code: Grammar(file, practice) for code, file in files.items()},
        phrases={code: Phrases(code, file) for code, file in files.items()},
        diary=diary,
        run=secrets.token_hex(6),
        now=now.astimezone(practice.timezone),
        has_llm=settings.llm is not None,
    )
