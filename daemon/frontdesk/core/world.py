"""All that the machines may read besides their own state."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from frontdesk.core.bookings import DiaryUnavailableError, DiaryView, Notices
from frontdesk.core.phrases import Phrases
from frontdesk.core.practice import Patience, Practice
from frontdesk.core.understanding import Grammar


@dataclass(frozen=True)
class World:
    practice: Practice
    patience: Patience
    grammars: Mapping[str, Grammar]
    phrases: Mapping[str, Phrases]
    diary: DiaryView
    run: str  # unique to this process, so that no two visits or writes anywhere share a key
    now: datetime  # in the practice's time zone
    seconds: float = 0  # on the monotonic clock, which times everything within a visit
    has_llm: bool = False
    speaker_works: bool = True
    reaches_staff: bool = True  # as far as the desk can tell, a call shows on somebody's screen

    def notices(self) -> Notices:
        """What staff have told the desk; nothing, while the diary is out of reach."""
        try:
            return self.diary.notices()
        except DiaryUnavailableError:
            return Notices()
