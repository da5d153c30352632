"""Carries the core's writes to the diary."""

from frontdesk.core.bookings import DiaryUnavailableError
from frontdesk.core.effects import Audit, CallStaff, ClearWrongCodes, Commit, CountWrongCode, Record
from frontdesk.core.events import Settled
from frontdesk.diary import Diary


def commit(diary: Diary, effect: Commit) -> Settled:
    try:
        return Settled(effect.key, diary.commit(effect.key, effect.write, effect.evidence))
    except DiaryUnavailableError:
        return Settled(effect.key, None)


def record(diary: Diary, effect: Record) -> bool:
    """Whether the diary took it."""
    try:
        match effect:
            case CallStaff(call):
                diary.call_staff(call)
            case CountWrongCode(name, against, at):
                diary.count_wrong_code(name, against, at)
            case ClearWrongCodes(name, booking):
                with diary.transaction() as transaction:
                    transaction.clear_wrong_codes(name, [booking])
            case Audit(visit, kind, fields):
                diary.audit(visit, kind, fields)
    except DiaryUnavailableError:
        return False
    return True
