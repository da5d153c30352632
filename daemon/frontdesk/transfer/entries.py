"""An appointment as a file gives it, whichever the format."""

from dataclasses import dataclass, field
from datetime import datetime

from frontdesk.core.bookings import Status
from frontdesk.files import Remark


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


@dataclass
class Remarks:
    mistakes: list[Remark] = field(default_factory=list)  # any one of them stops the import
    warnings: list[Remark] = field(default_factory=list)
