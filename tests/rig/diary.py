"""A small practice, and processes that write to its diary.

Run as `python -m tests.rig.diary SETTINGS FOLDER NAME COUNT`, it books the first free slot COUNT times,
and prints the id of each booking once the diary has acknowledged it.
"""

import json
import subprocess
import sys
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from zoneinfo import ZoneInfo

from frontdesk.core.availability import Availability
from frontdesk.core.bookings import Book, Booking, DiaryUnavailableError, Slot
from frontdesk.core.wishes import ANY_DAY, ANY_TIME
from frontdesk.diary import open_diary
from frontdesk.settings.schema import Settings

ZONE = ZoneInfo("Europe/London")
NOW = datetime(2026, 3, 5, 10, 0, tzinfo=ZONE)  # a Thursday
PRACTICE = {
    "name": "Mill Lane Dental",
    "timezone": "Europe/London",
    "hours": {"mon-fri": ["09:00-13:00", "14:00-17:00"]},
    "closed": ["2026-03-16"],
    "services": [
        {"name": "check-up", "minutes": 30, "also": "exam"},
        {"name": "cleaning", "minutes": 45, "buffer_minutes": 15},
        {"name": "surgery", "minutes": 60, "staff_only": True},
    ],
    "practitioners": [
        {"name": "Dr Amin", "services": ["check-up", "cleaning", "surgery"], "leave": "2026-03-18 to 2026-03-19"},
        {"name": "Dr Berg", "services": "check-up", "hours": {"wed": "09:00-12:00"}},
    ],
}


def settings(practice=None, **sections):
    return Settings.model_validate({"practice": PRACTICE | (practice or {}), **sections})


def at(day, clock):
    """A time in the month of NOW."""
    return datetime.fromisoformat(f"2026-03-{day:02}T{clock}").replace(tzinfo=ZONE)


def slot(day, clock, service="check-up", practitioner="Dr Amin"):
    return Slot(at(day, clock), service, practitioner)


def book(diary, day, clock, name="Zoë Meyer", service="check-up", visit=None, **details):
    write = Book(slot(day, clock, service), name, **details)
    return diary.commit(f"{name} {day} {clock}", write, {"visit": visit}, by_staff=True)


def first_free(diary, service="check-up"):
    return next(Availability(diary.practice, diary, diary.now()).free(service, ANY_DAY, ANY_TIME))


def overlaps(diary):
    busy = sorted(diary.busy(NOW, NOW.replace(year=2100)), key=lambda b: (b.practitioner, b.start))
    return sum(a.practitioner == b.practitioner and b.start < a.end for a, b in pairwise(busy))


def writer(sections, folder, name, count):
    """It says `ready`, then waits for a line before it opens the diary."""
    command = [sys.executable, "-m", "tests.rig.diary", json.dumps(sections), str(folder), name, str(count)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def race(sections, folder, processes, count):
    """The ids that each process was told it had booked."""
    racers = [writer(sections, folder, f"Racer {number}", count) for number in range(processes)]
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        print(file=racer.stdin, flush=True)
    return [[int(line) for line in racer.communicate()[0].split()] for racer in racers]


def keep_booking(diary, name, count, acknowledge):
    made = 0
    while made < count:
        with suppress(DiaryUnavailableError):
            wanted = first_free(diary, ("check-up", "cleaning")[made % 2])
            if isinstance(booking := diary.commit(f"{name} {made}", Book(wanted, name), {}), Booking):
                made += 1
                acknowledge(booking.id)


if __name__ == "__main__":
    _, sections, folder, name, count = sys.argv
    input("ready\n")
    diary = open_diary(settings(**json.loads(sections)), Path(folder), lambda: NOW)
    keep_booking(diary, name, int(count), lambda number: print(number, flush=True))
