// The calendars that practitioners keep elsewhere: how fresh each is, and where it disagrees with the diary.

import { bookingRow } from "./booking.js";
import { $, capital, h, joined, paint } from "./dom.js";
import { comparison, named } from "./store.js";
import { ago, clockOf, when } from "./time.js";

const MOST_LISTED = 100;

export function drawCalendars() {
  const { calendars, clashes, outdated, uncopied } = comparison();
  if (!calendars.length) return paint($("#calendars"));
  const row = (booking, more) => bookingRow(named(booking), joined(when(booking.start), booking.practitioner, more));
  const clash = ({ booking, event }) => row(booking, `calendar busy ${clockOf(event.start)}–${clockOf(event.end)}`);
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
  );
}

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
