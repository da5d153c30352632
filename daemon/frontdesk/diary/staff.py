"""Bookings as staff ask for them, on the command line or over MQTT, with refusals put into words."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta

from frontdesk.core import phones
from frontdesk.core.availability import Availability
from frontdesk.core.bookings import Arrive, Book, Booking, Cancel, Move, Refusal, Slot, Status
from frontdesk.core.names import plain, same_person, sound_of
from frontdesk.core.notation import read_date, read_time
from frontdesk.core.practice import Practice
from frontdesk.diary.reader import Reader
from frontdesk.diary.transaction import RefusedError, Transaction
from frontdesk.errors import InputError

YEARS = range(1970, 2200)
END_OF_TIME = datetime(YEARS.stop, 1, 1, tzinfo=UTC)
LONGEST_NAME = 100
LONGEST_NOTE = 500
LONGEST_PHONE = 40

CAUSES = {
    Refusal.PAST: "that is in the past",
    Refusal.TOO_SOON: "that is too soon",
    Refusal.TOO_FAR: "that is too far ahead",
    Refusal.CLOSED_DAY: "the practice is closed that day",
    Refusal.CLOSED_TIME: "that does not fit within the opening hours",
    Refusal.AWAY: "nobody who could take it works then",
    Refusal.TAKEN: "that time is taken",
}


def read_day(text: str, today: date) -> date:
    try:
        day = {"today": today, "tomorrow": today + timedelta(days=1)}.get(text.lower()) or read_date(text[:40])
    except ValueError as error:
        raise InputError(f"That is not a day: {error}.") from None
    _check_year(day)
    return day


def read_instant(text: str, practice: Practice) -> datetime:
    """A date and a time. Without an offset it is the practice's local time."""
    if not (parts := re.fullmatch(r"(.{6,30}?)(?:T|,? )(\d\d?[:.]\d\d.{0,20})", text.strip())):
        raise InputError("A date and time must look like 2027-01-12T10:00.")
    try:
        if re.match(r"\d{4}-\d\d-\d\dT\d\d:", parts[0]):
            instant = datetime.fromisoformat(parts[0])
        else:
            instant = datetime.combine(read_date(parts[1]), read_time(parts[2]))
    except ValueError as error:
        raise InputError(f"That is not a date and time: {error}.") from None
    _check_year(instant)
    return instant.astimezone(practice.timezone) if instant.tzinfo else instant.replace(tzinfo=practice.timezone)


def _check_year(day: date) -> None:
    if day.year not in YEARS:
        raise InputError(f"The year must be from {YEARS[0]} to {YEARS[-1]}.")


def clean_text(text: str, what: str, longest: int) -> str:
    """On one line, and with nothing that a terminal or a database would take for more than text."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(line) > longest or any(unicodedata.category(character) in ("Cc", "Cs") for character in line):
        raise InputError(f"The {what} must be plain text of at most {longest} characters.")
    return line


def clean_name(name: str) -> str:
    if not any(character.isalpha() for character in name):
        raise InputError("The name must have letters in it.")
    return clean_text(name, "name", LONGEST_NAME)


def clean_phone(phone: str | None, practice: Practice) -> str | None:
    """As it was typed, if it is a whole number."""
    if not (typed := clean_text(phone or "", "phone number", LONGEST_PHONE)):
        return None
    match phones.whole(typed, practice.phone_region):
        case phones.Flaw.TOO_SHORT:
            raise InputError("The phone number is too short. Give its area code too, or put it in a note.")
        case phones.Flaw.NO_NUMBER:
            raise InputError("That is not a phone number. Write one from abroad like +44 20 7946 0000.")
    return typed


def service_named(practice: Practice, name: str) -> str:
    for service in practice.services:
        if plain(name).replace(" ", "") in (plain(word).replace(" ", "") for word in (service.name, *service.also)):
            return service.name
    raise InputError(f"There is no such service. There are: {', '.join(s.name for s in practice.services)}.")


def practitioner_named(practice: Practice, name: str) -> str:
    for person in practice.practitioners:
        if plain(name) == plain(person.name):
            return person.name
    raise InputError(f"There is no such practitioner. There are: {', '.join(p.name for p in practice.practitioners)}.")


def sounding_like(name: str) -> Callable[[str], bool]:
    """`same_person`, in half the time for each of many names."""
    sound = sound_of(name)
    return lambda known: sound_of(known) == sound and same_person(name, known)


def find(diary: Reader, number: int) -> Booking:
    if booking := diary.booking(number):
        return booking
    raise InputError(f"There is no booking {number}.")


def live(diary: Reader, number: int, revision: int | None = None) -> Booking:
    """The booking, if it still stands as staff saw it."""
    booking = find(diary, number)
    if booking.status == Status.CANCELLED:
        raise RefusedError(Refusal.CHANGED, f"Booking {number} is cancelled.")
    if revision not in (None, booking.revision):
        raise RefusedError(Refusal.CHANGED, f"Booking {number} has changed since it was read.")
    return booking


def book(
    transaction: Transaction,
    start: str,
    name: str,
    service: str,
    practitioner: str | None = None,
    phone: str | None = None,
    notes: Sequence[str] = (),
) -> Booking:
    name, phone = clean_name(name), clean_phone(phone, transaction.practice)
    clean_notes = tuple(clean_text(note, "note", LONGEST_NOTE) for note in notes)
    slot = _slot(transaction, start, service_named(transaction.practice, service), practitioner)
    return transaction.apply(Book(slot, name, phone, clean_notes), by_staff=True)


def move(transaction: Transaction, booking: Booking, start: str, practitioner: str | None = None) -> Booking:
    """It stays with its practitioner unless another is named."""
    slot = _slot(transaction, start, booking.slot.service, practitioner or booking.slot.practitioner, booking)
    return transaction.apply(Move(booking, slot), by_staff=True)


def cancel(transaction: Transaction, booking: Booking) -> Booking:
    return transaction.apply(Cancel(booking), by_staff=True)


def arrive(transaction: Transaction, booking: Booking) -> Booking:
    try:
        return transaction.apply(Arrive(booking), by_staff=True)
    except RefusedError as error:
        raise RefusedError(error.refusal, f"Booking {booking.id} is not due: it is on {when(booking.slot)}.") from None


def when(slot: Slot) -> str:
    return f"{slot.start:%a %Y-%m-%d %H:%M} with {slot.practitioner}"


def _slot(diary: Reader, text: str, service: str, practitioner: str | None, moving: Booking | None = None) -> Slot:
    start = read_instant(text, diary.practice).replace(second=0, microsecond=0)
    wish = service, start.date(), start.time(), practitioner and practitioner_named(diary.practice, practitioner)
    availability = Availability(diary.practice, diary, diary.now(), by_staff=True, moving=moving)
    verdict = availability.check(*wish)
    if isinstance(verdict, Slot):
        return verdict
    nearest = availability.nearest(*wish)
    instead = f" Nearest free: {'; '.join(map(when, nearest))}." if nearest else ""
    raise RefusedError(verdict, f"No {service} on {start:%a %Y-%m-%d %H:%M}: {CAUSES[verdict]}.{instead}", nearest)
