// Who has arrived, and is not yet past the end of their booking.

import { bookingRow } from "./booking.js";
import { $, h, joined, paint } from "./dom.js";
import { named, source } from "./store.js";
import { clockOf, duration, minutesSince } from "./time.js";

export function drawWaiting() {
  const waiting = (source()?.topics.summary?.waiting ?? []).map(named);
  paint(
    $("#waiting"),
    h("h2", null, "Waiting", waiting.length > 0 && h("span.badge.green", null, `${waiting.length}`)),
    waiting.length ? h("ul", null, waiting.map(row)) : h("p.muted", null, "Nobody is waiting."),
  );
}

function row(booking) {
  const over = minutesSince(booking.start);
  const due = over < 0 ? `due in ${duration(-over)}` : over ? `due ${duration(over)} ago` : "due now";
  const detail = joined(clockOf(booking.start), booking.practitioner);
  return bookingRow(booking, detail, h(over > 0 ? "span.badge" : "span.badge.green", null, due));
}
