"""Wrong codes are counted one by one, with their time, and against a booking."""

import time
from hashlib import sha256

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text, text

from frontdesk.core.names import sound_of

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _date_wrong_codes()


def _date_wrong_codes() -> None:
    """The old counts had no time, so they lapse from now. Each stood under a digest of a name's consonants."""
    connection, now = op.get_bind(), int(time.time())
    counts = {sound: tries for sound, tries in connection.execute(text("SELECT sound, tries FROM wrong_codes"))}
    coming = text("SELECT id, name FROM bookings WHERE status != 'cancelled' AND end_at > :now")
    rows = [
        {"at": now, "booking": booking}
        for booking, name in (connection.execute(coming, {"now": now}) if counts else ())
        for _ in range(counts.get(sha256(sound_of(name).encode()).hexdigest(), 0))
    ]
    op.drop_table("wrong_codes")
    table = op.create_table(
        "wrong_codes",
        Column("id", Integer, primary_key=True),
        Column("at", BigInteger, nullable=False),
        Column("name", Text),
        Column("booking", Integer),
    )
    op.bulk_insert(table, rows)
