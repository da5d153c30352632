"""The tables as they are at `REVISION`. The migrations make them, with the rule against overlaps.

Instants are seconds since 1970, which both databases compare and index alike.
"""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Integer, MetaData, Table, Text

REVISION = "0002"
LONGEST_BOOKING = 86_400  # with its buffer; it bounds how far back a search for overlaps looks

metadata = MetaData()

bookings = Table(
    "bookings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("revision", Integer),
    Column("start_at", BigInteger),
    Column("end_at", BigInteger),
    Column("free_at", BigInteger),  # the end of its buffer
    Column("service", Text),
    Column("practitioner", Text),
    Column("name", Text),
    Column("code", Text),
    Column("status", Text),
    Column("phone", Text),
    Column("notes", JSON),
    Column("reference", Text),  # what files and calendars know it by
    Column("imported_as", Text),  # format 0001's digest of how the file had it, until the next import of that entry
    Column("last_import", Text),  # how the file had it, so that a later import sees which of the two has changed
)

blocks = Table(
    "blocks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("practitioner", Text),
    Column("start_at", BigInteger),
    Column("end_at", BigInteger),
    Column("note", Text),
)

# The blocks that imports have made. A row outlasts its block, so that an import does not undo an unblocking.
imported_blocks = Table(
    "imported_blocks",
    metadata,
    Column("block", Integer, primary_key=True),
    Column("practitioner", Text),
    Column("start_at", BigInteger),
    Column("end_at", BigInteger),
    Column("reference", Text),  # of its entry; format 0001 kept none
    Column("series", Text),
    Column("source", Text),
)

calendars = Table(
    "calendars",
    metadata,
    Column("practitioner", Text, primary_key=True),
    Column("read_at", BigInteger),
    Column("stale_at", BigInteger),
    Column("fault", Text),
)

# The events of the followed calendars. Their titles name patients, and so are never kept.
outside = Table(
    "outside",
    metadata,
    Column("practitioner", Text, primary_key=True),
    Column("reference", Text, primary_key=True),
    Column("start_at", BigInteger),
    Column("end_at", BigInteger),
    Column("copy_of", Integer),  # a booking
    Column("shown_free", Boolean),  # one day of an all-day event that is shown as free
    Column("opened", Boolean),  # staff say that this day may be booked
)

calls = Table(
    "calls",
    metadata,
    Column("key", Text, primary_key=True),
    Column("kiosk", Text),
    Column("at", BigInteger),
    Column("reason", Text),
    Column("name", Text),
    Column("wish", Text),
    Column("message", Text),
    Column("phone", Text),
    Column("acknowledged", Boolean),
)

# A wrong code has one row with the name that was given, and one for each booking that it might have opened.
wrong_codes = Table(
    "wrong_codes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", BigInteger),
    Column("name", Text),
    Column("booking", Integer),
)

kiosks = Table(
    "kiosks",
    metadata,
    Column("id", Text, primary_key=True),
    Column("paused", Boolean),
    Column("delay_minutes", Integer),
    Column("delay_until", BigInteger),
    Column("published", BigInteger),  # the last event that its broker took
)

# The changes that have been made, so that a repeat makes none.
done = Table(
    "done",
    metadata,
    Column("key", Text, primary_key=True),  # a digest
    Column("at", BigInteger),
    Column("subject", Integer),  # the id of what it made or changed
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", BigInteger),
    Column("kiosk", Text),
    Column("type", Text),
    Column("subject", Text),  # such as `booking:7`, by which a forgotten person's events are found
    Column("payload", JSON),
)

audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Double),
    Column("ages_from", BigInteger),  # a write is kept from its appointment, which may be months away
    Column("kiosk", Text),
    Column("visit", Text),
    Column("booking", Integer),
    Column("kind", Text),
    Column("fields", JSON),
)
