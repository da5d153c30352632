"""Calendar arithmetic."""

from calendar import monthrange
from datetime import date, timedelta

DAY = timedelta(days=1)
WEEK = timedelta(weeks=1)


def months_on(day: date, months: int) -> date:
    """The first day of the month that many ahead."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)


def same_day_months_on(day: date, months: int) -> date:
    month = months_on(day, months)
    return in_month(month, day.day) or last_of(month)


def last_of(month: date) -> date:
    return month.replace(day=monthrange(month.year, month.month)[1])


def in_month(month: date, number: int) -> date | None:
    return month.replace(day=number) if 1 <= number <= last_of(month).day else None


def monday_of(day: date) -> date:
    return day - day.weekday() * DAY


def on_or_after(day: date, weekday: int) -> date:
    return day + (weekday - day.weekday()) % 7 * DAY
