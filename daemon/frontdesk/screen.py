"""From the desk's state to what the monitor shows."""

from collections.abc import Collection
from datetime import UTC
from math import ceil

from frontdesk.core import panel, snapshot
from frontdesk.core.bookings import Booking, DiaryUnavailableError
from frontdesk.core.commands import Detail
from frontdesk.core.desk import Desk
from frontdesk.core.names import initials
from frontdesk.core.phrases import Dated, Phrases, Treatment, line
from frontdesk.core.visit import presence
from frontdesk.core.visit.state import Phase, Visit
from frontdesk.core.world import World
from frontdesk_display.view import Activity, Button, Keypad, Mood, Row, View

COUNTDOWN_FROM = 15  # seconds, where the visitor has not been asked whether they are still there
MOODS: dict[Phase, Mood] = {
    Phase.IDLE: "idle",
    Phase.COLLECTING: "collecting",
    Phase.CONFIRM: "confirm",
    Phase.DONE: "done",
}
FAULT_NOTICES = {
    "diary": "notice_diary",
    "microphone": "notice_deaf",
    "recogniser": "notice_deaf",
    "speaker": "notice_mute",
    "broker": "notice_no_staff",
    "disk": "notice_attention",
    "clock": "notice_clock",
}


def view(desk: Desk, world: World, answers: list[panel.Button], faults: Collection[str] = ()) -> View:
    """`faults` names the parts that are out of order."""
    visit = desk.visit
    say = world.phrases[visit.language]
    lines = snapshot.frame_lines(visit, world)
    activity = _activity(desk, faults)
    spoken = (desk.worded or " ".join(desk.reply.phrases)) if desk.floor.speaking else ""
    rows = tuple(_buttons(row, say) for row in panel.keys(visit, world))
    booking = visit.code_shown
    return View(
        lines,
        mood="help" if visit.calling_staff else MOODS[visit.phase],
        title=world.practice.name,
        clock=say("button_slot", day=Dated(world.now.date(), "short"), time=world.now.time()),
        activity=activity,
        activity_label=say(f"activity_{activity}"),
        caption=desk.caption if visit.id else "",  # talk in the lobby is nobody's business
        spoken="" if spoken == " ".join(lines) else spoken,
        details=_details(visit, say),
        code=Row(say("label_code"), booking.code) if booking else None,
        qr=Row(say("label_qr"), calendar_entry(booking, world, say)) if booking else None,
        buttons=_buttons(answers, say),
        keypad=Keypad(desk.panel.entry, rows) if rows else None,
        tools=_buttons(panel.tools(visit, world), say),
        notice=_notice(visit, world, faults),
    )


def answers(desk: Desk, world: World) -> list[panel.Button]:
    """The buttons under the open question. Finding days and times for them reads the diary."""
    try:
        return panel.buttons(desk.visit, desk.panel, world)
    except DiaryUnavailableError:
        return []


def calendar_entry(booking: Booking, world: World, say: Phrases) -> str:
    """It has no name or code, since anybody in the lobby could scan it."""
    from icalendar import Calendar, Event

    calendar, entry = Calendar(version="2.0"), Event()
    entry.add("summary", say("calendar_entry", service=Treatment(booking.slot.service), practice=world.practice.name))
    entry.add("dtstart", booking.slot.start.astimezone(UTC))
    entry.add("dtend", booking.end.astimezone(UTC))
    calendar.add_component(entry)
    return str(calendar.to_ical().decode())


def _details(visit: Visit, say: Phrases) -> tuple[Row, ...]:
    def shown(detail: Detail, value: object) -> str | None:
        return None if value is None else say.word(value) if detail is Detail.NAME else say("verbatim", text=value)

    rows = [
        Row(say(f"label_{detail}"), shown(detail, value), asked=detail.value == visit.asking)
        for detail, value in snapshot.details(visit).items()
    ]
    earlier = [booking for booking in visit.outcome.made if booking != visit.code_shown]
    gone = visit.put_away or visit.presence.parted  # a code with its name would open the booking
    whose = [initials(booking.name) if gone else booking.name.split()[0] for booking in earlier]
    codes = [Row(say("label_code_for", name=name), booking.code) for name, booking in zip(whose, earlier, strict=True)]
    return (*rows[: 6 - len(codes)], *codes)


def _activity(desk: Desk, faults: Collection[str]) -> Activity:
    turn, speaking = desk.floor.listening, desk.floor.speaking
    if speaking and not speaking.paused and "speaker" not in faults:
        return "speaking"
    if "microphone" in faults or "recogniser" in faults:
        return "deaf"
    if turn and turn.ended is None:
        return "hearing"
    if desk.visit.writing or desk.consulting or (turn and desk.visit.id):
        return "thinking"
    return "listening" if desk.visit.id else "idle"


def _notice(visit: Visit, world: World, faults: Collection[str]) -> str:
    left = presence.seconds_left(visit, world.patience, world.seconds)
    delay = world.notices().delay_minutes if visit.id is None else 0
    most_pressing_first = [
        left is not None
        and (visit.presence.nudged or left <= COUNTDOWN_FROM)
        and line("notice_countdown", seconds=max(0, ceil(left))),
        *(part in faults and line(key) for part, key in FAULT_NOTICES.items()),
        visit.calling_staff and line("notice_calling" if world.reaches_staff else "notice_no_staff"),
        bool(delay) and line("running_late", minutes=delay),
    ]
    return next((world.phrases[visit.language].render(notice) for notice in most_pressing_first if notice), "")


def _buttons(buttons: list[panel.Button], say: Phrases) -> tuple[Button, ...]:
    return tuple(Button(button.id, say("verbatim", text=button.label), button.style) for button in buttons)
