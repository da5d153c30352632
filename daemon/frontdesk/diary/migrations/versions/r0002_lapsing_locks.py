"""Wrong codes have a time and a booking, imports are remembered field by field, and outside events may hold a day."""

import time
from datetime import datetime
from hashlib import sha256

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Integer, Text, text

from frontdesk.core.names import sound_of

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _date_wrong_codes()
    _list_imported_blocks()
    op.add_column("bookings", Column("last_import", Text))
    for name in ("shown_free", "opened"):
        op.add_column("outside", Column(name, Boolean, nullable=False, server_default="0"))


def _list_imported_blocks() -> None:
    """Only the audit trail knows which they were, including those that staff have since unblocked."""
    table = op.create_table(
        "imported_blocks",
        Column("block", Integer, primary_key=True, autoincrement=False),
        Column("practitioner", Text, nullable=False),
        *(Column(name, BigInteger, nullable=False) for name in ("start_at", "end_at")),
        *(Column(name, Text) for name in ("reference", "series", "source")),
    )
    records = text("SELECT fields FROM audit WHERE kind = 'blocked' ORDER BY id").columns(fields=JSON)
    blocks = {fields["id"]: fields for fields in op.get_bind().scalars(records)}  # a restored diary may reuse an id
    rows = [
        {"block": number, "practitioner": block["practitioner"]}
        | {f"{edge}_at": int(datetime.fromisoformat(block[edge]).timestamp()) for edge in ("start", "end")}
        for number, block in blocks.items()
        if block.get("by") == "import"
    ]
    op.bulk_insert(table, rows)


def _date_wrong_codes() -> None:
    """The old counts had no time, so they lapse from now. Each stood under a digest of a name's consonants."""
    connection, now = op.get_bind(), int(time.time())
    counts = {row.sound: row.tries for row in connection.execute(text("SELECT sound, tries FROM wrong_codes"))}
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
