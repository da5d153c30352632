"""The retained topics that come from the settings and the diary. A wall display may read them all."""

from datetime import timedelta

from frontdesk.core.bookings import Status
from frontdesk.core.notation import WEEKDAYS
from frontdesk.core.practice import Hours
from frontdesk.diary.comparison import comparison
from frontdesk.diary.reader import Reader
from frontdesk.diary.records import Json, public_booking, public_call
from frontdesk.settings.schema import Settings

LONGEST_AGENDA = 200
MOST_CALLS = 50


def practice(settings: Settings) -> Json:
    """What a dashboard needs to draw the diary."""
    practice = settings.practice
    return {
        "name": practice.name,
        "timezone": practice.timezone.key,
        "slot_minutes": practice.slot_minutes,
        "hours": _hours(practice.hours),
        "closed": [day.isoformat() for day in practice.closed],
        "services": [service.model_dump(exclude={"also"}) for service in practice.services],
        "practitioners": [
            {
                "name": person.name,
                "services": person.services,
                "hours": _hours(practice.hours if person.hours is None else person.hours),
                "leave": [day.isoformat() for day in person.leave],
            }
            for person in practice.practitioners
        ],
        "staff_operations": bool(settings.mqtt and settings.mqtt.staff_operations),
    }


def from_diary(diary: Reader) -> dict[str, object]:
    now, notices = diary.now(), diary.notices()
    coming = diary.coming(now - timedelta(minutes=notices.delay_minutes), LONGEST_AGENDA)
    calls = diary.calls(acknowledged=False, limit=MOST_CALLS)
    return {
        "help": [public_call(call) for call in calls],  # first, so that it never queues behind a long agenda
        "agenda": [public_booking(booking) for booking in coming],
        "calendars": comparison(diary, public_booking),
        "summary": {
            "next": next((public_booking(booking) for booking in coming if booking.slot.start >= now), None),
            "waiting": [public_booking(booking) for booking in coming if booking.status == Status.ARRIVED],
            "calls": len(calls),
            "paused": notices.paused,
            "delay_minutes": notices.delay_minutes,
        },
    }


def _hours(hours: Hours) -> dict[str, list[list[str]]]:
    return {
        name[:3]: [[f"{opens:%H:%M}", f"{closes:%H:%M}"] for opens, closes in hours.get(day, ())]
        for day, name in enumerate(WEEKDAYS)
    }
