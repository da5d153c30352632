"""The staff operations. Each is the model of its request, with what it does."""

from abc import abstractmethod
from datetime import date, timedelta
from itertools import islice
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from frontdesk.core.availability import Availability
from frontdesk.core.bookings import Booking, DiaryUnavailableError, Refusal
from frontdesk.core.names import plain
from frontdesk.core.wishes import ANY_TIME, Days
from frontdesk.diary import Diary, following, staff
from frontdesk.diary.comparison import comparison
from frontdesk.diary.reader import LARGEST_ID
from frontdesk.diary.records import Json, sheet_json, slot_json, staff_block, staff_booking, staff_call
from frontdesk.diary.switchboard import Answered, Switchboard
from frontdesk.diary.transaction import RefusedError, Transaction
from frontdesk.errors import InputError

LONGEST_LIST = timedelta(days=31)
LONGEST_BLOCK = timedelta(days=366)
MOST_FOUND = 50

Key = Annotated[str, Field(pattern=r"^[ -~]{1,200}$")]
Number = Annotated[int, Field(ge=1, le=LARGEST_ID)]
RequestId = Key | int


class Operation(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)

    id: RequestId | None = None

    @abstractmethod
    def perform(self, diary: Diary) -> Json: ...

    def without_diary(self, switchboard: Switchboard) -> Json:
        """Only calls for staff can be dealt with while the diary does not answer."""
        raise DiaryUnavailableError


class OverDays(Operation):
    first: str = Field("today", alias="from")
    last: str | None = Field(None, alias="to")

    def days(self, diary: Diary) -> tuple[date, date | None]:
        first = staff.read_day(self.first, diary.now().date())
        last = staff.read_day(self.last, diary.now().date()) if self.last else None
        if last and last < first:
            raise InputError("`to` is before `from`.")
        return first, last


class List(OverDays):
    def perform(self, diary: Diary) -> Json:
        first, last = self.days(diary)
        if last and last - first >= LONGEST_LIST:
            raise InputError(f"At most {LONGEST_LIST.days} days can be listed at once.")
        return sheet_json(diary.sheet(first, last or first))


class Search(Operation):
    name: str

    def perform(self, diary: Diary) -> Json:
        name = staff.clean_name(self.name)
        part, alike = plain(name), staff.sounding_like(name)
        found = diary.named(lambda known: part in plain(known) or alike(known), diary.now(), MOST_FOUND)
        return {"bookings": [staff_booking(booking) for booking in found]}


class Calls(Operation):
    def perform(self, diary: Diary) -> Json:
        diary.switchboard.sync()
        return self.without_diary(diary.switchboard)

    def without_diary(self, switchboard: Switchboard) -> Json:
        if not switchboard.knows_calls:
            raise DiaryUnavailableError
        return {"calls": [staff_call(call) for answered in (False, True) for call in switchboard.calls(answered)]}


class Calendars(Operation):
    def perform(self, diary: Diary) -> Json:
        return comparison(diary, staff_booking)


class Free(OverDays):
    service: str
    practitioner: str | None = None
    moving: Number | None = None  # a booking, whose own time counts as free and whose length is wanted
    limit: Annotated[int, Field(ge=1, le=500)] = 50

    def perform(self, diary: Diary) -> Json:
        first, last = self.days(diary)
        service = staff.service_named(diary.practice, self.service)
        who = staff.practitioner_named(diary.practice, self.practitioner) if self.practitioner else None
        moving = diary.booking(self.moving) if self.moving else None
        availability = Availability(diary.practice, diary, diary.now(), by_staff=True, moving=moving)
        slots = availability.free(service, Days(first, last or date.max), ANY_TIME, who)
        return {"slots": [slot_json(slot) for slot in islice(slots, self.limit)]}


class Change(Operation):
    """The same request again changes nothing, and is answered with how its subject stands."""

    id: RequestId

    def perform(self, diary: Diary) -> Json:
        key = f"{diary.kiosk} {type(self).__name__} {self.model_dump_json()}"
        return self.result(diary, diary.once(key, self.make, {"by": "staff"}) or 0)

    @abstractmethod
    def make(self, transaction: Transaction) -> int | None:
        """Gives the id of its subject, if it has one."""

    def result(self, diary: Diary, subject: int) -> Json:
        return {}


class Book(Change):
    start: str
    name: str
    service: str
    practitioner: str | None = None
    phone: str | None = None
    notes: Annotated[tuple[str, ...], Field(max_length=10)] = ()

    def make(self, transaction: Transaction) -> int:
        return staff.book(transaction, **self.model_dump(exclude={"id"})).id

    def result(self, diary: Diary, subject: int) -> Json:
        return {"booking": staff_booking(staff.find(diary, subject), with_code=True)}


class OfBooking(Change):
    booking: Number
    revision: Number | None = None  # if given, the booking must not have changed since

    def make(self, transaction: Transaction) -> int:
        return self.change(transaction, staff.live(transaction, self.booking, self.revision)).id

    @abstractmethod
    def change(self, transaction: Transaction, booking: Booking) -> Booking: ...

    def result(self, diary: Diary, subject: int) -> Json:
        return {"booking": staff_booking(staff.find(diary, subject), with_code=isinstance(self, NewCode))}


class Move(OfBooking):
    start: str
    practitioner: str | None = None

    def change(self, transaction: Transaction, booking: Booking) -> Booking:
        return staff.move(transaction, booking, self.start, self.practitioner)


class Cancel(OfBooking):
    def change(self, transaction: Transaction, booking: Booking) -> Booking:
        return staff.cancel(transaction, booking)


class Arrive(OfBooking):
    def change(self, transaction: Transaction, booking: Booking) -> Booking:
        return staff.arrive(transaction, booking)


class NewCode(OfBooking):
    def change(self, transaction: Transaction, booking: Booking) -> Booking:
        return transaction.issue_code(booking)


class Unlock(Change):
    name: str

    def make(self, transaction: Transaction) -> None:
        transaction.clear_lock(staff.clean_name(self.name))


class Block(Change):
    practitioner: str
    start: str
    end: str
    note: str = ""
    despite_bookings: bool = False

    def make(self, transaction: Transaction) -> int:
        who = staff.practitioner_named(transaction.practice, self.practitioner)
        start, end = (staff.read_instant(text, transaction.practice) for text in (self.start, self.end))
        if not timedelta(minutes=1) <= end - start <= LONGEST_BLOCK:
            raise InputError("A block must end after it starts, and within a year.")
        if end <= transaction.now():
            raise RefusedError(Refusal.PAST, "That is in the past.")
        clashes = {busy.booking for busy in transaction.busy(start, end) if busy.practitioner == who and busy.booking}
        if clashes and not self.despite_bookings:
            raise RefusedError(Refusal.TAKEN, f"{who} has bookings then: {len(clashes)}.")
        return transaction.add_block(
            who, start, end, staff.clean_text(self.note, "note", staff.LONGEST_NOTE) or None
        ).id

    def result(self, diary: Diary, subject: int) -> Json:
        block = diary.block(subject)
        return {"block": block and staff_block(block)}


class Unblock(Change):
    block: Number

    def make(self, transaction: Transaction) -> None:
        if not (block := transaction.block(self.block)):
            raise InputError(f"There is no block {self.block}.")
        transaction.remove_block(block)


class OpenDay(Change):
    practitioner: str
    day: str
    opened: bool = True

    def make(self, transaction: Transaction) -> None:
        who = staff.practitioner_named(transaction.practice, self.practitioner)
        following.open_day(transaction, who, staff.read_day(self.day, transaction.now().date()), self.opened)


class Acknowledge(Change):
    call: Key

    def perform(self, diary: Diary) -> Json:
        diary.switchboard.sync()  # the call may not be in the diary yet
        return super().perform(diary)

    def without_diary(self, switchboard: Switchboard) -> Json:
        if not (logged := switchboard.find(self.call)):
            raise DiaryUnavailableError
        switchboard.add([] if logged.acknowledged else [Answered(self.call)])
        return {}

    def make(self, transaction: Transaction) -> None:
        transaction.acknowledge(self.call)


class Delay(Change):
    minutes: Annotated[int, Field(ge=0, le=480)]

    def make(self, transaction: Transaction) -> None:
        transaction.delay(self.minutes)


class Pause(Change):
    paused: bool

    def make(self, transaction: Transaction) -> None:
        transaction.pause(self.paused)


OPERATIONS: dict[str, type[Operation]] = {
    "list": List,
    "search": Search,
    "calls": Calls,
    "calendars": Calendars,
    "free": Free,
    "book": Book,
    "move": Move,
    "cancel": Cancel,
    "arrive": Arrive,
    "new_code": NewCode,
    "unlock": Unlock,
    "block": Block,
    "unblock": Unblock,
    "open_day": OpenDay,
    "acknowledge": Acknowledge,
    "delay": Delay,
    "pause": Pause,
}
