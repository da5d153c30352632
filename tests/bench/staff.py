"""How long the staff page takes to show a full week, from the kiosk's diary through mosquitto to Chromium's paint."""

import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.rig.browser import chromium, press
from tests.rig.diary import at
from tests.rig.process import eventually
from tests.staff.busy import PRACTICE, fill_week
from tests.staff.office import Office

BOOKINGS = 1500
ROUNDS = 7
LARGE = PRACTICE | {
    "practitioners": [{"name": f"Dr {letter}", "services": "check-up"} for letter in "ABCDEFGHIJKLMNOPQR"]
}

# Gives the milliseconds from a click on "Previous week" to the frame after the one that shows that many bookings.
TIME = """async (wanted) => {
  const began = performance.now();
  document.querySelector('[aria-label="Previous week"]').click();
  const shown = () => document.querySelectorAll("#grid:not([aria-busy]) .booking").length;
  while (shown() !== wanted) await new Promise(requestAnimationFrame);
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  return performance.now() - began;
}"""


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, ExitStack() as stack:
        office = Office(stack, Path(folder), browser, LARGE)
        assert len(fill_week(office.diary, share=1, most=BOOKINGS)) == BOOKINGS
        office.kiosk()
        eventually(lambda: office.diary.published() >= BOOKINGS, "the events to be published", 120)
        page = office.page(now=at(12, "10:00"))  # the page always holds the present week, so this is the one after
        times = []
        for _ in range(ROUNDS):
            press(page, "Week")
            page.locator("#grid:not([aria-busy]) .lane").first.wait_for()
            times.append(page.evaluate(TIME, BOOKINGS))
            page.reload()  # so that it has to ask again
    median, worst = statistics.median(times), max(times)
    print(
        f"A week of {BOOKINGS} bookings appears in {median:.0f} ms (median of {ROUNDS}; worst {worst:.0f}). No target."
    )


if __name__ == "__main__":
    main()
