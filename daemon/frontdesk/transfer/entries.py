"""An appointment as a file gives it, whichever the format."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from frontdesk.core.bookings import Status
from frontdesk.files import Remark

LINES_NAMED = 5
WHOLE_FILE = 0  # the line of a remark that is about none


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    start: datetime
    end: datetime | None = None
    all_day: bool = False
    status: Status = Status.BOOKED
    reference: str | None = None
    name: str = ""
    service: str = ""
    practitioner: str = ""
    phone: str = ""
    notes: str = ""
    title: str = ""  # holds the name, and maybe the service and the practitioner, where they are not given apart
    labels: str = ""  # may mention the service or the practitioner
    series: str | None = None
    shown_free: bool = False
    exported: bool = False  # by frontdesk, so that its name is only a name
    unsaid: frozenset[str] = frozenset()  # of phone and notes, which the file has no place for


@dataclass
class Remarks:
    mistakes: list[Remark] = field(default_factory=list)  # any one of them stops the import
    warnings: list[Remark] = field(default_factory=list)


def told_once(remarks: Iterable[Remark]) -> list[str]:
    """Each message with its lines, since one cause often runs through a whole file."""
    lines = defaultdict(list)
    for line, message in remarks:
        lines[message].append(str(line))
    return [message if at == [str(WHOLE_FILE)] else f"{_lines(at)}: {message}" for message, at in lines.items()]


def _lines(numbers: list[str]) -> str:
    more = len(numbers) - LINES_NAMED
    return f"line{'s' * (len(numbers) > 1)} {', '.join(numbers[:LINES_NAMED])}" + f" and {more:,} more" * (more > 0)
