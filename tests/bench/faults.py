"""How long the real daemon takes to notice each fault, and to recover once its cause has gone. About four minutes."""

import os
import sys
import tempfile
import time
from pathlib import Path

from tests.rig.postgres import postgres
from tests.service.box import open_box
from tests.service.faults import FAULTS, accident, between, full_disk, say_yes, unplugged

AUDIO_BACK = 3  # seconds after the device


def measure(box, name, part, fault):
    """By STATUS=, which is a quarter of a second apart. Recovery counts the time taken to put the cause right."""
    began = time.monotonic()
    with fault:
        box.has_fault(part)
        noticed = time.monotonic() - began
        box.shows_fault(part)
        mended, since = time.monotonic(), len(box.notifications)
    recovered = box.told_at[box.told("all parts are working", since) - 1] - mended
    audio = part in ("microphone", "speaker")
    target = f" (target: {AUDIO_BACK} s)" * audio
    print(f"{name:32} shown after {noticed:4.1f} s, cleared after {recovered:4.1f} s{target}", flush=True)
    box.shows_no_fault()
    return not audio or recovered <= AUDIO_BACK


def restart(box, name, cause):
    began = time.monotonic()
    with box.restarting():
        cause()
    print(f"{name:32} ready again after {time.monotonic() - began:4.1f} s", flush=True)
    box.shows_no_fault()


def main():
    with tempfile.TemporaryDirectory() as folder, postgres() as server, open_box(Path(folder), hurried=False) as box:
        with unplugged(box, "mic"), unplugged(box, "speaker"):
            box.start()
            began = time.monotonic()
        box.has_no_fault()
        met = [(seconds := time.monotonic() - began) <= AUDIO_BACK]
        print(f"{'both devices missing at boot':32} cleared after {seconds:4.1f} s (target: {AUDIO_BACK} s)")
        met += [measure(box, name, part, fault(box)) for name, (part, fault) in FAULTS.items()]
        if box.has_own_disk:
            measure(box, "disk full", "disk", full_disk(box))
        else:
            print("disk full: skipped, since it takes the right to mount a tmpfs")
        with accident(box, "stuck recogniser"):
            restart(box, "recogniser stuck", lambda: say_yes(box))
        box.configure(diary={"url": server.new_database()})
        restart(box, "reload", box.reload)
        measure(box, "PostgreSQL hung", "diary", server.hung())
        measure(box, "PostgreSQL stopped", "diary", between(server.stop, server.start))
    print(f"load average: {os.getloadavg()[1]:.1f}")
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
