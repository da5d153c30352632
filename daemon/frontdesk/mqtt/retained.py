"""The retained topics that come from the settings and the diary. A wall display may read them all."""

from datetime import timedelta

from frontdesk.core.bookings import Status
from frontdesk.core.notation import WEEKDAYS
from frontdesk.core.practice import Hours
from frontdesk.diary.comparison import comparison
from frontdesk.diary.reader import Reader
from frontdesk.diary.records import Json, public_booking, public_call
from frontdesk.diary.switchboard import Switchboard
from frontdesk.settings.schema import Settings

LONGEST_AGENDA = 200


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


def from_diary(diary: Reader) -> Json:
    now, notices = diary.now(), diary.notices()
    coming = diary.coming(now - timedelta(minutes=notices.delay_minutes), LONGEST_AGENDA)
    return {
        "agenda": [public_booking(booking) for booking in coming],
        "calendars": comparison(diary, public_booking),
        "summary": {
            "next": next((public_booking(booking) for booking in coming if booking.slot.start >= now), None),
            "waiting": [public_booking(booking) for booking in coming if booking.status == Status.ARRIVED],
            "paused": notices.paused,
            "delay_minutes": notices.delay_minutes,
        },
    }


def with_calls(topics: Json, switchboard: Switchboard) -> Json:
    """Adds the open calls, which need no diary. They come first, so as never to queue behind a long agenda."""
    if not switchboard.knows_calls:
        return topics
    calls = [public_call(call) for call in switchboard.calls(acknowledged=False)]
    summary = {"summary": topics["summary"] | {"calls": len(calls)}} if topics else {}
    return {"help": calls} | topics | summary


def _hours(hours: Hours) -> dict[str, list[list[str]]]:
    return {
        name[:3]: [[f"{opens:%H:%M}", f"{closes:%H:%M}"] for opens, closes in hours.get(day, ())]
        for day, name in enumerate(WEEKDAYS)
    }
