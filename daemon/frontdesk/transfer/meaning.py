"""What an entry means to this practice: a booking of a service with a practitioner, or blocked time."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import lru_cache

from frontdesk.core.bookings import Slot, Status
from frontdesk.core.names import TITLES, plain
from frontdesk.core.practice import LONGEST_MINUTES, Practice
from frontdesk.diary import staff
from frontdesk.errors import InputError
from frontdesk.references import reference
from frontdesk.transfer import words
from frontdesk.transfer.entries import Entry

LONGEST = timedelta(minutes=LONGEST_MINUTES)
LONGEST_TITLE = 300
LONGEST_NOTES = 10_000

_PHONE = re.compile(r"(?:\+?\d|\(\d+\))[\d ()./-]{6,24}\d")
_PHONE_CELL = re.compile(r"\+?[0-9 ()./-]{3,30}")  # whole or not, since staff may still make sense of it
_SEPARATOR = re.compile(r"\s[-–\N{EM DASH}/]\s|[:;|()\[\]]")
_plain = lru_cache(4096)(plain)


@dataclass(frozen=True, slots=True)
class Wanted:
    line: int
    reference: str | None
    slot: Slot
    end: datetime
    name: str
    status: Status
    phone: str | None
    notes: tuple[str, ...]
    series: str | None
    unsaid: frozenset[str]  # of length, phone and notes; the diary's are then left alone


@dataclass(frozen=True)
class Absence:
    line: int
    reference: str
    series: str | None
    practitioner: str
    start: datetime
    end: datetime
    note: str | None
    cancelled: bool
    shown_free: bool


class _Names:
    """The services, or the practitioners, by all that they are called."""

    def __init__(self, kind: str, called: Mapping[str, Iterable[str]], default: str | None) -> None:
        self.kind, self.all = kind, list(called)
        self._by_word = {_plain(word).replace(" ", ""): name for name, others in called.items() for word in others}
        spellings = (r"[\W_]*".join(map(re.escape, re.findall(r"[^\W_]+", w))) for ws in called.values() for w in ws)
        self._mention = re.compile(rf"(?i)\b(?:{'|'.join(sorted(spellings, key=len, reverse=True))})\b")
        self.default = default and (self.named(default) or self.unknown(default))

    def named(self, cell: str) -> str | None:
        """By the whole name, or by words that only one name has, such as a surname."""
        if exact := self._by_word.get(_plain(cell).replace(" ", "")):
            return exact
        given = set(_plain(cell).split()) - TITLES
        near = [name for name in self.all if given and given <= set(_plain(name).split())]
        return near[0] if len(near) == 1 and self.kind == "practitioner" else None

    def mentioned(self, text: str) -> str | None:
        found = {self.named(mention) for mention in self._mention.findall(text)}
        return found.pop() if len(found) == 1 else None

    def without(self, text: str) -> str:
        return self._mention.sub("|", text)

    def unknown(self, cell: str) -> str:
        remedy = ". If it is one of these, add it to that one's `also` in the settings" * (self.kind == "service")
        raise InputError(f"there is no {self.kind} {cell[:80]!r}; there are: {', '.join(self.all)}{remedy}")

    def given(self, cell: str, entry: Entry, strictly: bool) -> str | None:
        if cell:
            return self.named(cell) or (self.unknown(cell) if strictly else staff.clean_text(cell, self.kind, 80))
        return self.mentioned(entry.title) or self.default or self.mentioned(entry.labels)

    def only(self, possible: list[str]) -> str:
        if len(possible) != 1:
            raise InputError(
                f"it names no {self.kind} ({', '.join(possible or self.all)}): pass --{self.kind} for such"
            )
        return possible[0]


class Interpreter:
    """Its methods raise InputError."""

    def __init__(self, practice: Practice, now: datetime, service: str | None, practitioner: str | None) -> None:
        self._practice, self._now = practice, now
        called = {s.name: (s.name, *s.also, *s.called.values()) for s in practice.services}
        self._services = _Names("service", called, service)
        self._team = _Names("practitioner", {p.name: [p.name] for p in practice.practitioners}, practitioner)

    def absences(self, entry: Entry) -> list[Absence]:
        """What lasts whole days is no appointment. If it names nobody, it holds for everybody."""
        length = (entry.end or entry.start) - entry.start
        whole_days = entry.start.time() == time.min and length > LONGEST
        away = length >= timedelta(days=1) and not entry.name  # beside a patient's name, it is a mistyped end
        if not entry.end or not (entry.all_day or whole_days or away):
            return []
        who = self._team.given(entry.practitioner, entry, strictly=True)
        note = staff.clean_text(entry.title or entry.name, "title", staff.LONGEST_NOTE) or None
        key = entry.reference or reference(f"{entry.start.date()} {who} {note}")
        details = entry.start, entry.end, note, entry.status == Status.CANCELLED, entry.shown_free
        return [Absence(entry.line, key, entry.series, name, *details) for name in ([who] if who else self._team.all)]

    def booking(self, entry: Entry) -> Wanted:
        if len(entry.title) > LONGEST_TITLE or len(entry.notes) > LONGEST_NOTES:
            raise InputError(f"a title may have {LONGEST_TITLE} characters, and the notes {LONGEST_NOTES:,}")
        slot = self._slot(entry)
        service = self._practice.service(slot.service)
        end = entry.end or slot.start + timedelta(minutes=service.minutes if service else self._practice.slot_minutes)
        if not timedelta(minutes=1) <= end - slot.start <= LONGEST:
            raise InputError(f"it must end after it starts, and within {LONGEST_MINUTES // 60} hours")
        if slot.start.year not in staff.YEARS:
            raise InputError(f"the year must be from {staff.YEARS[0]} to {staff.YEARS[-1]}")
        name, phone, notes = entry.name, entry.phone, entry.notes.splitlines()
        if not name:
            name, number, more = self._parts(entry.title)
            phone, notes = phone or number, [*more, *notes]
        if phone and not _PHONE_CELL.fullmatch(phone):  # such as "ask her son", which staff still want to see
            phone, notes = "", [f"Phone: {phone}", *notes]
        kept = tuple(staff.clean_text(piece, "note", staff.LONGEST_NOTE) for note in notes for piece in _pieces(note))
        end = end.replace(second=0, microsecond=0)
        given = {"length": entry.end, "phone": phone, "notes": kept}
        unsaid = frozenset(field for field in ("length", *entry.unsaid) if not given[field])
        details = staff.clean_name(name), entry.status, phone or None, kept
        return Wanted(entry.line, entry.reference, slot, end, *details, entry.series, unsaid)

    def _slot(self, entry: Entry) -> Slot:
        """What is over or cancelled may name a service or a practitioner that the practice once had."""
        strictly = entry.status != Status.CANCELLED and (entry.end or entry.start) >= self._now
        service = self._services.given(entry.service, entry, strictly)
        who = self._team.given(entry.practitioner, entry, strictly)
        offers = [(name, person.name) for person in self._practice.practitioners for name in person.services]
        service = service or self._services.only([*dict.fromkeys(name for name, by in offers if who in (None, by))])
        who = who or self._team.only([by for name, by in offers if name == service])
        return Slot(entry.start.replace(second=0, microsecond=0), service, who)

    def _parts(self, title: str) -> tuple[str, str, list[str]]:
        """The name, the phone number and whatever else, of such as `Check-up: Zoë Meyer with Dr Amin (nervous)`."""
        phone = _PHONE.search(title)
        rest = self._team.without(self._services.without(title.replace(phone[0], "|") if phone else title))
        parts = [part for part in map(_trimmed, _SEPARATOR.split(rest)) if _is_a_name(part)]
        if not parts:
            raise InputError("it names no patient")
        name = next((part for part in parts if " " in part and part.istitle()), parts[0])
        return name, phone[0] if phone else "", [part for part in parts if part != name]


def _is_a_name(part: str) -> bool:
    return any(map(str.isalpha, part)) and plain(part) not in TITLES


def _trimmed(part: str) -> str:
    """A joining word with a capital, such as Per or Con, may be a name."""
    kept, joining = part.strip(" ,-/").split(), words.listed("joining")
    for edge in (0, -1):
        while kept and (kept[edge].strip(".,") in joining or (len(kept) == 1 and kept[0].lower() in joining)):
            del kept[edge]
    return " ".join(kept).strip(" ,")


def _pieces(note: str) -> list[str]:
    return textwrap.wrap(note, staff.LONGEST_NOTE) if len(note) > staff.LONGEST_NOTE else [note] * bool(note.strip())
