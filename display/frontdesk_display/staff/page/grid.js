// The diary: a lane for each practitioner on each day, with time running down.

import { showBlock } from "./blocks.js";
import { book, showBooking } from "./booking.js";
import { showHeldDay } from "./calendars.js";
import { $, button, capital, count, h, joined, paint } from "./dom.js";
import { canAct, comparison, nameOf, now, practice, show, shownDay, shownWeek, state } from "./store.js";
import { addDays, clock, clockOf, dayOf, minutes, monday, period, shortDay, weekday } from "./time.js";

const MIDNIGHT = 1440;
const HUES = ["teal", "blue", "violet", "amber"];
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const grid = $("#grid");
let centred; // on a day, or on a week
let drawn;

grid.onkeydown = stepBetweenItems;

export function drawGrid() {
  const week = shownWeek();
  // Most changes are a kiosk's state, and a full week is slow to draw.
  const inputs = JSON.stringify([week, state.view, now(), canAct(), practice(), comparison().clashes]);
  if (inputs === drawn) return;
  drawn = inputs;
  const dates = state.view.week ? [0, 1, 2, 3, 4, 5, 6].map((n) => addDays(monday(shownDay()), n)) : [shownDay()];
  const days = dates.map((day) => ({ day, lanes: lanesOf(day, week) })).filter(({ lanes }) => lanes.length);
  const range = hoursShown(days.flatMap(({ lanes }) => lanes));
  const hours = Array.from({ length: (range.to - range.from) / 60 }, (_, n) => range.from + 60 * n);
  const clashing = new Set(comparison().clashes.map(({ booking }) => booking.id));
  const context = { range, now: now(), week, clashing };
  grid.ariaBusy = week.loading ? "true" : null;
  paint(
    grid,
    !days.length && h("p.empty", null, "Nobody is working this week."),
    days.length > 0 &&
      h(
        `div.sheet.${state.view.week ? "week" : "day"}`,
        { vars: { first: range.from, span: range.to - range.from } },
        h(
          "div.hours",
          { "aria-hidden": "true" },
          h("header"),
          hours.map((hour) => h("span", null, clock(hour))),
        ),
        days.map((day) => drawDay(day, context)),
      ),
  );
  if (centred !== state.view.week && !week.loading) {
    centred = state.view.week;
    centreOnNow();
  }
}

/** Unlike `scrollIntoView`, this leaves the page where it is. */
function centreOnNow() {
  const [line, view] = [$(".now")?.getBoundingClientRect(), grid.getBoundingClientRect()];
  if (line) grid.scrollBy(line.left - view.left - $(".hours").offsetWidth, line.top - view.top - view.height / 2);
}

/** A week leaves out the lanes that have neither hours nor bookings. */
function lanesOf(day, { bookings, blocks, outside }) {
  const { practitioners, closed } = practice();
  const booked = bookings.filter((booking) => dayOf(booking.start) === day);
  // Someone who has left the settings may still have bookings.
  const names = [...new Set([...practitioners.map(({ name }) => name), ...booked.map((b) => b.practitioner)])];
  const lane = (name, index) => {
    const person = practitioners[index];
    const leave = person?.leave.includes(day);
    const hours = (!closed.includes(day) && !leave && person?.hours[weekday(day)]) || [];
    const theirs = (items) =>
      items
        .filter((item) => item.practitioner === name)
        .map((item) => onDay(item, day))
        .filter(({ from, to }) => from < to);
    return {
      name,
      day,
      hue: HUES[index % HUES.length],
      absence: closed.includes(day) ? "Closed" : leave ? "On leave" : "Not working",
      hours: hours.map(([opens, closes]) => ({ from: minutes(opens), to: minutes(closes) })),
      bookings: theirs(booked),
      blocks: theirs(blocks),
      outside: theirs(outside),
    };
  };
  return names
    .map(lane)
    .filter(({ name }) => [name, ""].includes(state.view.practitioner))
    .filter(({ hours, bookings }) => !state.view.week || hours.length || bookings.length);
}

/** The minutes of a day that something takes up. */
function onDay(item, day) {
  const minute = (instant) =>
    dayOf(instant) === day ? minutes(clockOf(instant)) : dayOf(instant) < day ? 0 : MIDNIGHT;
  return { item, from: minute(item.start), to: minute(item.end) };
}

function hoursShown(lanes) {
  const spans = lanes.flatMap(({ hours, bookings }) => [...hours, ...bookings]);
  if (!spans.length) return { from: 9 * 60, to: 17 * 60 };
  return {
    from: 60 * Math.floor(spans.reduce((least, { from }) => Math.min(least, from), MIDNIGHT) / 60),
    to: 60 * Math.ceil(spans.reduce((most, { to }) => Math.max(most, to), 0) / 60),
  };
}

function drawDay({ day, lanes }, context) {
  const current = day === dayOf(context.now);
  return h(
    "div.date",
    { "data-key": day, vars: { lanes: lanes.length } },
    state.view.week &&
      h(
        "h3",
        null,
        button(shortDay(day), () => show({ day, week: false }), "link", { "aria-current": current && "date" }),
      ),
    lanes.map((lane) => drawLane(lane, context)),
  );
}

function drawLane(lane, context) {
  const { range, now, week } = context;
  const { name, day, hours, bookings, blocks, outside } = lane;
  const minute = minutes(clockOf(now));
  const place = ({ from, to }) => {
    const top = Math.max(from, range.from);
    return { from: top, length: Math.max(0, Math.min(to, range.to) - top) };
  };
  const bookHere = (span) => (event) => {
    const along = (event.offsetY / event.target.offsetHeight) * (span.to - span.from);
    const step = practice().slot_minutes;
    book({ practitioner: name, day, time: clock(span.from + step * Math.floor(along / step)) });
  };
  const visible = (spans) => spans.filter((span) => place(span).length);
  const covers = (span) => [...blocks, ...outside].some(({ from, to }) => from < span.to && span.from < to);
  const bookable = canAct() && day >= dayOf(now);
  const tally = week.loading || week.partial ? "" : count(bookings.length, "booking");
  return h(
    `div.lane.${lane.hue}`,
    { "data-key": name, role: "group", "aria-label": `${name}, ${shortDay(day)}` },
    h(
      "header",
      { title: name },
      h("b", null, state.view.week && !state.view.practitioner ? name.split(" ").at(-1) : name),
      h("small", null, hours.length ? tally : lane.absence),
    ),
    h(
      "div.track",
      null,
      hours.map((span) =>
        h(bookable ? "div.open.bookable" : "div.open", {
          vars: place(span),
          onclick: bookable ? bookHere(span) : null,
        }),
      ),
      visible(outside).map((span) => drawOutside(span.item, place(span))),
      visible(blocks).map((span) => drawBlock(span.item, place(span))),
      bookings.map((span) => drawBooking(span.item, place(span), covers(span), context)),
      day === dayOf(now) && range.from <= minute && minute < range.to && h("div.now", { vars: { from: minute } }),
    ),
  );
}

/** One that `covers` a block or an outside event stands aside, so that both show. */
function drawBooking(booking, vars, covers, { now, clashing }) {
  const mark = clashing.has(booking.id) ? "clash" : booking.status === "arrived" && "arrived";
  const over = booking.end.slice(0, 16) <= now;
  const details = joined(clockOf(booking.start), booking.service);
  const label = joined(nameOf(booking), details, mark);
  return button(
    [h("b", null, nameOf(booking)), " ", h("small", null, details), " ", mark && h("span.mark", null, capital(mark))],
    () => showBooking(booking),
    ["item.booking", mark, over && "over", covers && "aside"].filter(Boolean).join("."),
    { "data-key": `booking ${booking.id}`, vars, title: label },
  );
}

function drawBlock(block, vars) {
  return button(
    [h("b", null, block.note ?? "Blocked"), " ", h("small", null, block.note && "Blocked")],
    () => showBlock(block),
    "item.block",
    { "data-key": `block ${block.id}`, vars },
  );
}

function drawOutside(event, vars) {
  if (event.shown_free)
    return button(
      [h("b", null, "Day held"), " ", h("small", null, "All-day event in own calendar")],
      () => showHeldDay({ practitioner: event.practitioner, day: dayOf(event.start) }),
      "item.outside.held",
      { vars },
    );
  const words = event.copy_of ? "Old copy" : "Busy";
  const title = `${words} in their own calendar: ${period(event)}`;
  return h("div.item.outside", { vars, title }, h("b", null, words), " ", h("small", null, "Own calendar"));
}

/** Up and down within a lane, and sideways to the nearest item of the next lane that has any. */
function stepBetweenItems(event) {
  const from = event.target.closest("button.item");
  if (!from || !STEPS[event.key]) return;
  event.preventDefault();
  const [across, down] = STEPS[event.key];
  const lanes = [...grid.querySelectorAll(".track:has(button)")];
  const items = [...(lanes[lanes.indexOf(from.parentNode) + across]?.querySelectorAll("button") ?? [])];
  const below = (item) => item.offsetTop - from.offsetTop;
  const candidates = items.filter((item) => !down || below(item) * down > 0);
  candidates.sort((a, b) => Math.abs(below(a)) - Math.abs(below(b)))[0]?.focus();
}
