"""Works out which times the slots of a phrase name."""

from datetime import time, timedelta

from frontdesk.core.context import Context
from frontdesk.core.understanding.patterns import Slots
from frontdesk.core.wishes import Times

_HALF_DAY = 12 * 60
_WHOLE_DAY = 24 * 60
_FIRST_HOUR = 8  # an hour with no am or pm falls in 08:00-19:59


def read_times(slots: Slots, context: Context) -> Times | None:
    if "hour" in slots or "clock" in slots:
        minutes = _clock(slots) + _step(slots)
    elif "from_now" in slots:
        minutes = _minutes((context.now + length(slots)).time())
    elif "step" in slots or "minute" in slots:  # "an hour later", "make it half past"
        if context.time is None:
            return None
        minutes = context.time.hour * 60 + slots.get("minute", context.time.minute) + _step(slots)
    else:
        earliest, latest = _part(slots)
        return Times(clock_time(earliest), clock_time(latest) if latest < _WHOLE_DAY - 1 else time.max)
    return Times(clock_time(minutes), clock_time(minutes))


def length(slots: Slots) -> timedelta:
    return timedelta(hours=slots.get("hours", 0), minutes=slots.get("minutes", 0))


def clock_time(minutes: int) -> time:
    return time(*divmod(minutes % _WHOLE_DAY, 60))


def just_before(start: time) -> time:
    return clock_time(max(_minutes(start) - 1, 0))


def _step(slots: Slots) -> int:
    return slots.get("step", 0) * (length(slots) // timedelta(minutes=1))


def _clock(slots: Slots) -> int:
    hour, minute = divmod(slots["clock"], 100) if "clock" in slots else (slots["hour"], slots.get("minute", 0))
    minute -= slots.get("less", 0)
    if not 1 <= hour <= 12:
        return hour * 60 + minute
    morning = hour % 12 * 60 + minute
    if "pm" in slots:
        return morning + slots["pm"] * _HALF_DAY
    usual = morning + _HALF_DAY * (hour % 12 < _FIRST_HOUR)
    return min(usual, usual + _HALF_DAY, key=lambda minutes: _distance(minutes % _WHOLE_DAY, *_part(slots)))


def _part(slots: Slots) -> tuple[int, int]:
    """The first and last minute of the part of the day."""
    return slots.get("opens", 0) * 60, slots.get("closes", 24) * 60 - 1


def _distance(minutes: int, earliest: int, latest: int) -> int:
    if earliest <= minutes <= latest:
        return 0
    return min((earliest - minutes) % _WHOLE_DAY, (minutes - latest) % _WHOLE_DAY)


def _minutes(start: time) -> int:
    return start.hour * 60 + start.minute
