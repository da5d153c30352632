"""The diary: bookings, calls for staff, the audit trail and the outbox, in SQLite or PostgreSQL."""

from frontdesk.diary.diary import Diary, open_diary

__all__ = ["Diary", "open_diary"]
