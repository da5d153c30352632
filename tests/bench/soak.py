"""Whether anything grows with use: `python -m tests.bench.soak [MINUTES [VISITS]]`; 0 leaves that half out."""

import gc
import os
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from datetime import timedelta
from itertools import cycle
from pathlib import Path
from statistics import median

import psutil

from frontdesk.voices.piper import Piper
from tests.rig.daemon import live_desk
from tests.rig.lobby import Lobby, open_lobby
from tests.rig.rambler import Rambler
from tests.rig.stage import NOW
from tests.rig.visitor import ANSWERS, MOST_TURNS, VOICE

MINUTES, VISITS = 30, 10_000
# The visits take two months, and must end before the strangers' appointments, for which a name alone checks in.
OPENING = NOW - timedelta(days=90)
SAMPLE_EVERY = 50  # simulated visits
# From the second third to the last: the first holds the warming of caches.
MOST_GROWTH = {"memory, MB": 1.05, "threads": 1, "descriptors": 1.05, "reply gap, ms": 1.25, "a turn, ms": 1.25}


class Thirds:
    def __init__(self):
        self._figures = defaultdict(lambda: ([], [], []))

    def note(self, progress, name, value):
        self._figures[name][min(2, int(3 * progress))].append(value)

    def weigh(self, progress, processes):
        sizes = []
        for process in processes:
            with suppress(psutil.Error):  # a short-lived child
                sizes.append((process.memory_info().rss / 1e6, process.num_threads(), process.num_fds()))
        for name, values in zip(("memory, MB", "threads", "descriptors"), zip(*sizes, strict=True), strict=True):
            self.note(progress, name, sum(values))
        self.note(progress, "load average", os.getloadavg()[0])

    def show(self):
        """Gives whether all stayed flat."""
        print(f"{'median of each third':22}{'first':>9}{'second':>9}{'last':>9}")
        flat = True
        for name, thirds in self._figures.items():
            medians = [median(third) if third else float("nan") for third in thirds]
            verdict = ""
            if most := MOST_GROWTH.get(name):
                flat &= (held := medians[2] <= most * medians[1])
                verdict = f"  {'flat' if held else 'GROWS'} (target: the last at most {most} times the second)"
            print(f"{name:22}{''.join(f'{value:9.1f}' for value in medians)}{verdict}", flush=True)
        return flat


class Watched(Lobby):
    """The screen is worked out once for each state, as in the daemon, however often the visitor looks."""

    _shown = None, None

    @property
    def view(self):
        if self._shown[0] is not self.rehearsal.desk:
            self._shown = self.rehearsal.desk, super().view
        return self._shown[1]


def simulated(visits):
    thirds, faults = Thirds(), []
    with open_lobby(OPENING, language=["en", "it"]) as opened:
        lobby = Watched(opened.diary)
        rambler, rehearsal = Rambler(lobby, 0), lobby.rehearsal
        began = rehearsal.now
        lobby.diary._clock = lambda: rehearsal.now
        for visit in range(visits):
            turns, seconds = rambler.turns, time.process_time()
            faults += rambler.visit()
            thirds.note(visit / visits, "a turn, ms", 1000 * (time.process_time() - seconds) / (rambler.turns - turns))
            rehearsal.said.clear()  # the rehearsal's transcript, which the daemon does not keep
            if visit % SAMPLE_EVERY == 0:
                gc.collect()
                thirds.weigh(visit / visits, [psutil.Process()])
            if visit % 1000 == 999:
                print(f"{visit + 1} visits, {psutil.Process().memory_info().rss / 1e6:.1f} MB", flush=True)
        days = (rehearsal.now - began).days
    print(f"{visits} visits in text, on a simulated clock, in one process and one diary: {days} days,", end=" ")
    print(f"{rambler.turns} turns (timed in CPU), {rambler.writes} writes, {len(faults)} faults (target: 0)")
    print(*faults[:5], sep="\n")
    return thirds.show() and not faults


def live(minutes):
    piper, thirds = Piper(VOICE), Thirds()
    visits = turns = booked = unanswered = 0
    days = cycle(f"{day} next week." for day in ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday"))
    with tempfile.TemporaryDirectory() as folder, live_desk(Path(folder)) as desk:
        daemon, began = psutil.Process(desk.process.pid), time.monotonic()

        def progress():
            return (time.monotonic() - began) / (60 * minutes)

        def say(text):
            nonlocal turns, unanswered
            turns += 1
            try:
                thirds.note(progress(), "reply gap, ms", 1000 * desk.exchange(piper.render(text), piper.rate)[1])
            except TimeoutError:
                unanswered += 1
            thirds.weigh(progress(), [daemon, *daemon.children(recursive=True)])

        while progress() < 1:
            answers = ANSWERS | {"date": next(days), "time": "You pick."}
            for _ in range(MOST_TURNS):
                say(answers.get(desk.state["asking"], answers["open"]))
                if desk.state["state"] == "DONE":
                    booked += 1
                    break
            say("Goodbye.")
            visits += 1
        trouble = [line for line in desk.log.read_text().splitlines() if "Restarting" in line or "stuck" in line]
        faults = [name for name, part in desk.published("health")[-1]["parts"].items() if not part["ok"]]
    print(f"{minutes:g} minutes of a synthetic visitor with the real daemon, counting its child processes:", end=" ")
    print(f"{visits} visits, {booked} bookings, {turns} turns, {unanswered} unanswered")
    print(f"restarts or a stuck recogniser: {trouble or 'none'}; parts at fault at the end: {faults or 'none'}")
    return thirds.show() and not trouble and not faults


def main(minutes=MINUTES, visits=VISITS):
    return not all([not visits or simulated(int(visits)), not minutes or live(minutes)])


if __name__ == "__main__":
    sys.exit(main(*map(float, sys.argv[1:])))
