"""What is true just now, and so may be claimed by a voice that chooses its own words."""

from dataclasses import dataclass
from datetime import datetime

from frontdesk.core.context import Option, Task


@dataclass(frozen=True)
class Facts:
    now: datetime  # in the practice's time zone
    language: str = "en"
    lines: tuple[str, ...] = ()  # the operator frame's sentences, all of them true
    free: tuple[Option, ...] = ()  # slots known to be free
    unavailable: tuple[Option, ...] = ()  # slots or days known to be taken or closed
    mentioned: tuple[Option, ...] = ()  # days and slots under discussion, of which nothing else is known
    committed: tuple[Task, Option] | None = None  # the write that the desk has just made
    staff_coming: bool = False
