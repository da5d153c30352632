"""Each command from its start to its end, a turn in `chat`, and each MQTT request: in a small practice, and in one of
ten times the usual size. `drawing`, `staff` and `transfer` time the other interfaces, and `latency` the daemon's start.
"""

import json
import socket
import subprocess
import time
from collections import defaultdict
from contextlib import closing
from datetime import datetime, timedelta
from statistics import median

import soundfile

from frontdesk.core.bookings import Call, Reason
from frontdesk.diary import following, open_diary
from frontdesk.diary.records import Outside
from frontdesk.mqtt import Broker
from frontdesk.mqtt.operations import OPERATIONS
from frontdesk.settings.file import load_settings
from frontdesk.settings.mqtt import MqttSettings
from tests.bench.figures import figure
from tests.bench.practices import practice_of, run
from tests.rig.daemon import FRONTDESK
from tests.rig.diary import NOW
from tests.rig.mosquitto import Dashboard, mosquitto
from tests.rig.pipewire import private_pipewire
from tests.rig.process import running

# Practitioners, bookings, and the day of the first. The usual are 3 and 5,000. The large one is full for 3 weeks.
SIZES = {"small": (1, 40, 0), "large": (30, 50_000, -62)}
START, ROUNDS = 500, 3  # milliseconds, and runs of each command
FREE_DAY, HELD_DAY = NOW + timedelta(days=40), NOW + timedelta(days=41)
VISIT = [
    *("I'd like to book a check-up.", "Tomorrow.", "Any day in April.", "You pick.", "The first one.", "Nora Keane."),
    *("Yes, please.", "I'm here to check in.", "Ingrid Solberg.", "I want to cancel my appointment.", "Wen Li."),
    "One two three four.",
]


def report(what, runs, at_most=START):
    processor = 1000 * median(done.processor_seconds for done in runs)
    figure(f"  {what} ({processor:.0f} ms of CPU)", 1000 * median(done.seconds for done in runs), "ms", at_most=at_most)


def without_a_diary(practice):
    config = practice.options()[:2]
    with private_pipewire(practice.folder) as pipewire:
        report("devices", [run("devices", env=pipewire.env) for _ in range(ROUNDS)])
    for words in (["--help"], ["init", "--help"], ["run", "--help"], ["staff", "--fetch"]):
        report(" ".join(words), [run(*words) for _ in range(ROUNDS)])
    for name in ("understand", "judge", "models"):
        report(name, [run(name, *config) for _ in range(ROUNDS)])


def commands(practice):
    options, folder, runs = practice.options(), practice.folder, defaultdict(list)
    for number in range(ROUNDS):
        name, day = f"Timed Patient{'abc'[number]}", f"{FREE_DAY:%Y-%m-%d}"
        added = practice.bookings("add", "--start", f"{day}T10:00", "--name", name, "--service", "check-up")
        booking = str(json.loads(added.output)["id"])
        for what, done in {
            "bookings add": added,
            "bookings move": practice.bookings("move", booking, "--start", f"{day}T11:00"),
            "bookings cancel": practice.bookings("cancel", booking),
            "bookings day": practice.bookings("day"),
            "bookings unfollow": run("bookings", "unfollow", practice.team[0], *options),
            "audit": run("audit", booking, *options),
            "chat": run("chat", *options, "--now", NOW.isoformat()),
            "doctor --settings": run("doctor", "--settings", *options),
        }.items():
            runs[what].append(done)
    for what, each in runs.items():
        report(what, each)
    small = len(practice.team) == 1  # the rest go through the whole diary
    for what, done in {
        "bookings list": practice.bookings("list"),
        "bookings backup": run("bookings", "backup", folder / "backup", *options),
        "bookings restore": run("bookings", "restore", folder / "backup", *practice.options("restored")),
        "forget": run("forget", name, *options),
    }.items():
        report(what, [done], START if small else None)


def round_trips(command, requests):
    """Milliseconds for each line."""
    with running(FRONTDESK, *command, "--json", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for request in requests:
            began = time.perf_counter()
            print(json.dumps(request), file=process.stdin, flush=True)
            assert "error" not in (response := json.loads(process.stdout.readline())), response
            yield 1000 * (time.perf_counter() - began)


def chat(practice):
    requests = [{"new_visit": True}, *({"say": sentence} for sentence in VISIT)] * ROUNDS
    _, *turns = round_trips(["chat", *practice.options(), "--now", NOW.isoformat()], requests)
    figure(f"  a turn in chat, median of {len(turns)}", median(turns), "ms")
    figure("  a turn in chat, slowest", max(turns), "ms")


def spoken_lines(practice):
    from tests.bench.room import RATE, VISITOR_VOICE, spoken

    answers = {"service": "A check-up, please.", "date": "Next Friday.", "time": "Half past ten."}
    answers |= {"name": "Peter Walker.", "confirm": "Yes, please."}
    requests = [{"audio": f"{practice.folder}/{asking}.wav", "asking": asking} for asking in answers]
    for request in requests:
        soundfile.write(request["audio"], spoken(answers[request["asking"]], VISITOR_VOICE), RATE)
    *short, yes = requests
    first, *times = round_trips(["understand", *practice.options()], [yes, *short * 5, *[yes] * 5])
    figure("  understand: to its first transcript, with the models' loading", first / 1000, "s")
    figure("  understand: a short synthetic answer", median(times[:-5]), "ms", at_most=100)
    figure("  understand: a yes, with its second look", median(times[-5:]), "ms", at_most=700)


def hold_a_day(diary):
    start = datetime(HELD_DAY.year, HELD_DAY.month, HELD_DAY.day, tzinfo=diary.practice.timezone)
    leave = Outside(diary.practice.practitioners[0].name, start, start + timedelta(days=1), None, shown_free=True)
    with diary.transaction() as transaction:
        following.keep(transaction, leave.practitioner, {"leave": leave}, NOW, stale_at=HELD_DAY)


def staff_round(ask, diary, number):
    """Every operation once."""
    day, who, name = f"{FREE_DAY:%Y-%m-%d}", diary.practice.practitioners[0].name, f"Staff Patient{'abcdefg'[number]}"
    ask("list", **{"from": "today", "to": f"{NOW + timedelta(days=6):%Y-%m-%d}"})
    ask("search", name="Babe Daban")
    ask("free", service="check-up")
    booking = ask("book", start=f"{day}T14:00", name=name, service="check-up")["booking"]["id"]
    ask("move", booking=booking, start=f"{day}T15:00")
    ask("new_code", booking=booking)
    ask("cancel", booking=booking)
    ask("arrive", booking=next(due for due in diary.coming(NOW, 300) if due.status == "booked").id)
    ask("unlock", name=name)
    ask("unblock", block=ask("block", practitioner=who, start=f"{day}T16:00", end=f"{day}T17:00")["block"]["id"])
    diary.call_staff(Call(f"call {number}", Reason.PERSON))
    ask("calls")
    ask("acknowledge", call=f"call {number}")
    ask("calendars")
    ask("open_day", practitioner=who, day=f"{HELD_DAY:%Y-%m-%d}", opened=number % 2 == 0)
    ask("delay", minutes=number)
    ask("pause", paused=False)


def requests(practice):
    times = defaultdict(list)

    def ask(operation, **fields):
        dashboard.messages.clear()
        began = time.monotonic()
        response = dashboard.ask(operation, **fields)
        assert response["ok"], response
        [came] = [at for message, at in dashboard.messages if "/response/" in message.topic]
        times[operation].append(1000 * (came - began))
        return response["result"]

    with mosquitto(practice.folder) as server, Dashboard(server) as dashboard:
        dashboard.client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # as a browser does
        mqtt = MqttSettings(url=server.url, staff_operations=True)
        settings = load_settings(practice.folder / "settings.yaml").model_copy(update={"mqtt": mqtt})
        diary = open_diary(settings, practice.folder / "diary", lambda: NOW)
        with closing(diary), closing(Broker(settings, diary)) as broker:
            hold_a_day(diary)
            broker.start()
            dashboard.latest("agenda")
            for number in range(7):
                staff_round(ask, diary, number)
    for operation in OPERATIONS:
        figure(f"  MQTT {operation}, from request to response", median(times[operation]), "ms")


def main():
    with practice_of(1) as practice:
        print("Without a diary")
        without_a_diary(practice)
        spoken_lines(practice)
    for size, (practitioners, bookings, first_day) in SIZES.items():
        with practice_of(practitioners) as practice:
            print(f"A {size} practice: {practitioners} practitioners, {bookings:,} bookings")
            practice.bookings("import", practice.spreadsheet(bookings, first_day))
            for measure in (commands, chat, requests):
                measure(practice)


if __name__ == "__main__":
    main()
