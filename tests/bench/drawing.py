"""How long the monitor takes to draw, what its window costs when idle, and how soon it is back after X."""

import os
import statistics
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from frontdesk_display.frame import draw_frame
from frontdesk_display.monitor import draw_monitor
from frontdesk_display.typeset import fit, measure
from frontdesk_display.window import Window
from tests.display.views import VIEWS
from tests.rig.process import eventually
from tests.rig.xvfb import window_process, xvfb

SIZE = (1920, 1080)
IDLE_SECONDS = 10


def milliseconds(view):
    began = time.perf_counter()
    draw_monitor(view, SIZE)
    return (time.perf_counter() - began) * 1000


def drawing():
    first, again = [], []
    draw_monitor(VIEWS["idle"], SIZE)  # loads the fonts
    for view in VIEWS.values():
        for cached in (draw_frame, fit, measure):
            cached.cache_clear()
        first.append(milliseconds(view))
        again += [milliseconds(replace(view, caption=f"{view.caption} {word}")) for word in range(10)]
    for what, times in (("a new view", first), ("a new caption", again)):
        print(f"{what} at 1080p: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms (target: 50 ms)")


def processor_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def idle(what):
    pid = window_process(os.getpid())
    before = processor_seconds(pid)
    time.sleep(IDLE_SECONDS)
    share = (processor_seconds(pid) - before) / IDLE_SECONDS
    megabytes = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    print(f"{what}: {share:.1%} of a core (target: under 2%), {megabytes:.0f} MB")


def window():
    with closing(Window(SIZE, True, print)) as monitor:
        with xvfb(SIZE) as x:
            os.environ.update(x.env)
            monitor.show(VIEWS["idle"])
            monitor.start()
            eventually(lambda: monitor.fault is None, "the window")
            idle("the window, idle")
        eventually(lambda: "reached" in (monitor.fault or ""), "the fault")
        idle("waiting for X")
        with xvfb(SIZE, x.env["DISPLAY"]):
            began = time.monotonic()
            eventually(lambda: monitor.fault is None, "the window")
            print(f"the picture is back {time.monotonic() - began:.1f} s after X (target: 3 s)")


if __name__ == "__main__":
    drawing()
    window()
