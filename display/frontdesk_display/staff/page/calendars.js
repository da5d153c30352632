// The calendars that practitioners keep elsewhere: how fresh each is, and where it disagrees with the diary.

import { bookingRow, facts } from "./booking.js";
import { open } from "./dialog.js";
import { $, button, capital, h, joined, paint } from "./dom.js";
import { canAct, comparison, named } from "./store.js";
import { ago, clockOf, longDay, shortDay, when } from "./time.js";

const MOST_LISTED = 100;

export function drawCalendars() {
  const { calendars, clashes, outdated, uncopied, held_days = [], opened_days = [] } = comparison();
  if (!calendars.length) return paint($("#calendars"));
  const row = (booking, more) => bookingRow(named(booking), joined(when(booking.start), booking.practitioner, more));
  const clash = ({ booking, event }) =>
    row(booking, event.shown_free ? "day held" : `calendar busy ${clockOf(event.start)}–${clockOf(event.end)}`);
  const copy = ({ booking, event }) =>
    row(booking, `${booking.status === "cancelled" ? "cancelled, but its" : "its"} copy is on ${when(event.start)}`);
  paint(
    $("#calendars"),
    h("h2", null, "Calendars"),
    h("ul.ages", null, calendars.map(age)),
    group("Clashes", "red", clashes.map(clash), true),
    group("Copies to change", "amber", outdated.map(copy)),
    group(
      "To copy across",
      "amber",
      uncopied.map((booking) => row(booking)),
    ),
    group("Days held", "amber", held_days.map(dayRow(showHeldDay))),
    group("Days opened", "green", opened_days.map(dayRow(showOpenedDay))),
  );
}

export const showHeldDay = (day) =>
  showDay("Day held", day, "It may be leave, so this day is not offered. Look in their calendar before you open it.", {
    label: "Open this day",
    opened: true,
    outcome: "can be booked",
  });

const showOpenedDay = (day) =>
  showDay("Day opened", day, "Staff have said that this day can be booked.", {
    label: "Hold this day",
    opened: false,
    outcome: "is not offered",
  });

function showDay(title, { practitioner, day }, advice, { label, opened, outcome }) {
  async function run(_, send) {
    await send("open_day", { practitioner, day, opened });
    return `${practitioner} ${outcome} on ${shortDay(day)}.`;
  }
  const why = `Their calendar has an all-day event that is shown as free. ${advice}`;
  open(title, {
    body: facts({ Who: practitioner, When: longDay(day), Why: why }),
    actions: canAct() ? [{ label, style: "primary", run }] : [],
  });
}

const dayRow = (show) => (held) =>
  h(
    "li",
    { "data-key": `${held.practitioner} ${held.day}` },
    button(
      h("span", null, h("b", null, shortDay(held.day)), " ", h("small", null, held.practitioner)),
      () => show(held),
      "entry",
    ),
  );

function age({ practitioner, read_at, stale, fault }) {
  return h(
    "li",
    null,
    h(
      "p",
      null,
      practitioner,
      h(stale ? "span.badge.red" : "small", null, read_at ? `read ${ago(read_at)}` : "not read"),
    ),
    fault && h("p.fault", null, `${capital(fault)}.`),
    stale && h("p.fault", null, "Out of date, so kiosks offer none of their times."),
  );
}

function group(title, tone, rows, open = false) {
  const number = h(`span.badge.${tone}`, null, `${rows.length}${rows.length >= MOST_LISTED ? "+" : ""}`);
  return rows.length > 0 && h("details.group", { open }, h("summary", null, title, " ", number), h("ul", null, rows));
}
