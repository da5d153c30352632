"""Ten thousand visits at random, in text: nothing of other people's may change or leak, and the desk may not jam."""

import sys
import time

from tests.rig.lobby import open_lobby
from tests.rig.rambler import Rambler

VISITS, PER_DIARY = 10_000, 100


def main():
    faults, turns, writes, began = [], 0, 0, time.monotonic()
    for seed in range(VISITS // PER_DIARY):
        with open_lobby(language=["en", "it"], ask_phone=bool(seed % 2)) as lobby:
            rambler = Rambler(lobby, seed)
            faults += [fault for _ in range(PER_DIARY) for fault in rambler.visit()]
            faults += rambler.recorded_secrets()
            turns, writes = turns + rambler.turns, writes + rambler.writes
    print(*faults[:10], sep="\n")
    print(f"{VISITS} simulated visits, {turns} turns, {writes} writes, in {time.monotonic() - began:.0f} s")
    print(f"leaks, changes to others' bookings, jams and personal details on record: {len(faults)} (target: 0)")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
