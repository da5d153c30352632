"""Calendars written out by hand, as other programs write them."""

CUSTOM_ZONE = """BEGIN:VTIMEZONE
TZID:Customized Time Zone
BEGIN:STANDARD
DTSTART:16010101T000000
TZOFFSETFROM:+0300
TZOFFSETTO:+0300
END:STANDARD
END:VTIMEZONE"""


def event(uid, start, end=None, title="Tom Hale", *more):
    """Times are in March 2026, such as `06T1000`, on the practice's clocks."""
    times = [f"{name};TZID=Europe/London:202603{at}00" for name, at in (("DTSTART", start), ("DTEND", end)) if at]
    return "\r\n".join(["BEGIN:VEVENT", f"UID:{uid}", *times, f"SUMMARY:{title}", *more, "END:VEVENT"])


def all_day(uid, day, title, *more):
    return event(uid, None, None, title, f"DTSTART;VALUE=DATE:202603{day:02}", *more)


def calendar(*parts):
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *parts, "END:VCALENDAR", ""])
