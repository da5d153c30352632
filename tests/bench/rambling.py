"""Ten thousand visits at random, in text, on a simulated clock, in one process and one diary.

Nothing of other people's may change or leak, the desk may not jam, and nothing may grow.
"""

import gc
import sys
import tempfile
import time
from datetime import timedelta

import psutil

from tests.bench.figures import figure
from tests.bench.growth import Thirds
from tests.rig.lobby import Lobby, open_lobby
from tests.rig.rambler import STRANGERS, Rambler
from tests.rig.stage import NOW

VISITS = 10_000
# The visits take two months, and must end before the strangers' appointments, for which a name alone checks in.
OPENING = NOW - timedelta(days=90)
ROUND = 50  # visits


class Watched(Lobby):
    """The screen is worked out once for each state, as in the daemon, however often the visitor looks."""

    _shown = None, None

    @property
    def view(self):
        if self._shown[0] is not self.rehearsal.desk:
            self._shown = self.rehearsal.desk, super().view
        return self._shown[1]


def clear_locks(diary):
    """As staff would, so that guesses go on meeting the code and not only the lock."""
    with diary.transaction() as transaction:
        for name in STRANGERS.values():
            transaction.clear_lock(name)


def main(visits=VISITS):
    tempfile.tempdir = "/dev/shm"  # on a disk, most of the time would go in syncing the audit trail
    thirds, faults = Thirds(), []
    with open_lobby(OPENING, classifier=True, language=["en", "it"], ask_phone=True) as opened:
        lobby = Watched(opened.diary)
        rambler, rehearsal = Rambler(lobby, 0), lobby.rehearsal
        lobby.diary._clock = lambda: rehearsal.now
        for done in range(0, visits, ROUND):
            turns, began = rambler.turns, time.process_time()
            faults += [fault for _ in range(ROUND) for fault in rambler.visit()]
            thirds.note(done / visits, "CPU a turn, ms", 1000 * (time.process_time() - began) / (rambler.turns - turns))
            clear_locks(lobby.diary)
            rehearsal.said.clear()  # the rehearsal's transcript, which the daemon does not keep
            gc.collect()
            thirds.weigh(done / visits, [psutil.Process()])
        secrets, days = rambler.recorded_secrets(), (rehearsal.now - OPENING).days
    print(f"{visits:,} simulated visits over {days} days: {rambler.turns:,} turns, {rambler.writes:,} writes")
    print(*faults[:5], *secrets[:5], sep="\n", end="\n" * bool(faults or secrets))
    figure("leaks, changes to others' bookings, and jams", len(faults), at_most=0)
    figure("names, codes and phone numbers in the audit trail or a broadcast payload", len(secrets), at_most=0)
    thirds.show()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
