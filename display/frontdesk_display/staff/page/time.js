// Payloads carry the practice's own offset, so their text is its wall clock. The browser's zone is never used.

const DAY = 86_400_000;
const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];

export const dayOf = (instant) => instant.slice(0, 10);
export const clockOf = (instant) => instant.slice(11, 16);
export const minutes = (clock) => 60 * clock.slice(0, 2) + Number(clock.slice(3, 5));
export const clock = (minute) =>
  [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, "0")).join(":");

export const addDays = (day, days) => dayOf(new Date(Date.parse(day) + days * DAY).toISOString());
export const weekday = (day) => WEEKDAYS[new Date(day).getUTCDay()];
export const monday = (day) => addDays(day, -((new Date(day).getUTCDay() + 6) % 7));

/** A moment as the practice's clock shows it, such as 2027-01-12T10:00. */
export function wall(timeZone, moment = Date.now()) {
  const format = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "short" });
  return format.format(moment).replace(" ", "T");
}

const format = (parts) => new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...parts });
const LONG = format({ weekday: "long", day: "numeric", month: "long", year: "numeric" });
const SHORT = format({ weekday: "short", day: "numeric", month: "short" });
const RANGE = format({ day: "numeric", month: "long", year: "numeric" });

export const longDay = (day) => LONG.format(new Date(day)).replace(",", "");
export const shortDay = (day) => SHORT.format(new Date(day)).replace(",", "");
export const dayRange = (first, last) => RANGE.formatRange(new Date(first), new Date(last));
export const when = (instant) => `${shortDay(dayOf(instant))}, ${clockOf(instant)}`;
export const period = ({ start, end }) => `${when(start)}–${dayOf(start) === dayOf(end) ? clockOf(end) : when(end)}`;

export const minutesSince = (instant) => Math.floor((Date.now() - Date.parse(instant)) / 60_000);

export function duration(length) {
  if (length < 120) return `${length} min`;
  return length < 2880 ? `${Math.floor(length / 60)} h` : `${Math.floor(length / 1440)} days`;
}

export const ago = (instant) => (minutesSince(instant) < 1 ? "just now" : `${duration(minutesSince(instant))} ago`);
