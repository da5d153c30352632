"""Importing and exporting at full size, timed as whole commands on SQLite."""

import json
import os
import subprocess
import sys
import time
from datetime import timedelta
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.rig.diary import NOW

TEAM = [f"Dr {letter}{letter.lower()}" for letter in "ABCDEFGHIJ"]
PRACTICE = {
    "name": "Large Dental",
    "timezone": "Europe/London",
    "hours": {"daily": "08:00-18:00"},
    "services": [{"name": "check-up", "minutes": 30}],
    "practitioners": [{"name": name, "services": "check-up"} for name in TEAM],
}
SYLLABLES = [a + b for a in "bdfglmnprst" for b in "aeiou"]


def table(rows):
    slots = product(range(1, 1000), range(16, 36), TEAM)
    names = (f"{a}{b} {c}{a}n".title() for a, b, c in product(SYLLABLES, repeat=3))
    lines = (
        f"{NOW + timedelta(days=day):%d/%m/%Y};{half // 2:02}:{half % 2 * 30:02};{name};Check-up;{who};07700 900123"
        for (day, half, who), name in zip(slots, names, strict=False)
    )
    return "\r\n".join(["Appointments", "Date;Time;Patient;Treatment;Dentist;Phone", *islice(lines, rows)])


def timed(what, folder, diary, *words, target=None):
    options = ["--config", folder / "settings.yaml", "--state-dir", folder / diary, "--now", NOW.isoformat(), "--json"]
    command = [Path(sys.executable).with_name("frontdesk"), "bookings", *words, *options]
    began = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    wall, cpu = time.monotonic() - began, usage.ru_utime + usage.ru_stime
    figures = f"{wall:.1f} s ({cpu:.1f} s of CPU), {usage.ru_maxrss // 1024} MB"
    print(f"  {what}: {figures}" + f" (target: under {target} s)" * bool(target), flush=True)
    return json.loads(output)


def measure(rows, target):
    print(f"{rows:,} bookings")
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "settings.yaml").write_text(json.dumps({"practice": PRACTICE}))
        (folder / "old.csv").write_text(table(rows))
        assert timed("import CSV", folder, "one", "import", folder / "old.csv", target=target)["new"] == rows
        assert timed("the same again", folder, "one", "import", folder / "old.csv", target=target)["known"] == rows
        for kind in ("csv", "ics"):
            assert timed(f"export {kind.upper()}", folder, "one", "export", folder / f"new.{kind}")["bookings"] == rows
        assert timed("import ICS", folder, "two", "import", folder / "new.ics", target=target)["new"] == rows


if __name__ == "__main__":
    measure(10_000, target=5)
    measure(100_000, target=None)
