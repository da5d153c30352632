"""The first schema."""

from typing import Any

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, CheckConstraint, Column, Double, Integer, Text

revision = "0001"
down_revision = None

SQLITE_OVERLAP = """
CREATE TRIGGER no_overlap_on_{change} AFTER {change} ON bookings
WHEN NEW.status != 'cancelled' AND EXISTS (
    SELECT 1 FROM bookings
    WHERE start_at > NEW.start_at - 86400 AND start_at < NEW.free_at AND free_at > NEW.start_at
      AND practitioner = NEW.practitioner AND status != 'cancelled' AND id != NEW.id
)
BEGIN SELECT RAISE(ABORT, 'no_overlap'); END
"""
POSTGRESQL_OVERLAP = """
ALTER TABLE bookings ADD CONSTRAINT no_overlap
EXCLUDE USING gist (int8range(start_at, free_at) WITH &&, practitioner WITH =) WHERE (status != 'cancelled')
"""


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind) for name in names]


def _numbered(table: str, *columns: Any) -> None:
    op.create_table(table, Column("id", Integer, primary_key=True), *columns, sqlite_autoincrement=True)


def upgrade() -> None:
    _numbered(
        "bookings",
        *_required(Integer, "revision"),
        *_required(BigInteger, "start_at", "end_at", "free_at"),
        *_required(Text, "service", "practitioner", "name", "code", "status"),
        *_optional(Text, "phone"),
        *_required(JSON, "notes"),
        *_required(Text, "reference"),
        *_optional(Text, "imported_as"),
        CheckConstraint("start_at < end_at AND end_at <= free_at AND free_at <= start_at + 86400", "sound_times"),
        CheckConstraint("status IN ('booked', 'arrived', 'cancelled')", "known_status"),
    )
    _numbered(
        "blocks",
        *_required(Text, "practitioner"),
        *_required(BigInteger, "start_at", "end_at"),
        *_optional(Text, "note"),
    )
    _numbered(
        "outbox",
        *_required(BigInteger, "at"),
        *_required(Text, "kiosk", "type", "subject"),
        *_required(JSON, "payload"),
    )
    _numbered(
        "audit",
        *_required(Double, "at"),
        *_required(BigInteger, "ages_from"),
        *_required(Text, "kiosk", "kind"),
        *_optional(Text, "visit"),
        *_optional(Integer, "booking"),
        *_required(JSON, "fields"),
    )
    op.create_table(
        "calls",
        Column("key", Text, primary_key=True),
        *_required(BigInteger, "at"),
        *_required(Text, "kiosk", "reason"),
        *_optional(Text, "name", "wish", "message", "phone"),
        *_required(Boolean, "acknowledged"),
    )
    op.create_table(
        "calendars",
        Column("practitioner", Text, primary_key=True),
        *_optional(BigInteger, "read_at", "stale_at"),
        *_optional(Text, "fault"),
    )
    op.create_table(
        "outside",
        Column("practitioner", Text, primary_key=True),
        Column("reference", Text, primary_key=True),
        *_required(BigInteger, "start_at", "end_at"),
        *_optional(Integer, "copy_of"),
    )
    op.create_table("wrong_codes", Column("sound", Text, primary_key=True), *_required(Integer, "tries"))
    op.create_table(
        "kiosks",
        Column("id", Text, primary_key=True),
        Column("paused", Boolean, nullable=False, server_default="0"),
        Column("delay_minutes", Integer, nullable=False, server_default="0"),
        Column("delay_until", BigInteger, nullable=False, server_default="0"),
        Column("published", BigInteger, nullable=False, server_default="0"),
    )
    op.create_table(
        "done", Column("key", Text, primary_key=True), *_required(BigInteger, "at"), *_optional(Integer, "subject")
    )
    for table, *columns in (
        ("bookings", "start_at"),
        ("bookings", "code", "end_at"),
        ("blocks", "end_at"),
        ("outside", "end_at", "start_at"),
        ("outside", "copy_of"),
        ("calls", "acknowledged", "at"),
        ("done", "at"),
        ("outbox", "at"),
        ("audit", "ages_from"),
        ("audit", "booking"),
        ("audit", "visit"),
    ):
        op.create_index(f"{table}_by_{columns[0]}", table, columns)
    if op.get_bind().dialect.name == "sqlite":
        op.execute(SQLITE_OVERLAP.format(change="insert"))
        op.execute(SQLITE_OVERLAP.format(change="update"))
    else:
        op.execute("CREATE EXTENSION IF NOT EXISTS btree_gist")
        op.execute(POSTGRESQL_OVERLAP)
