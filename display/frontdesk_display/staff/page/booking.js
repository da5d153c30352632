// The dialogs for bookings: find, look at, make, move and cancel.

import { close, open } from "./dialog.js";
import { button, capital, field, h, joined, options, paint } from "./dom.js";
import { chosenSlot, slotPicker } from "./slots.js";
import { ask, canAct, comparison, nameOf, practice, show, shownDay, today } from "./store.js";
import { dayOf, period, when } from "./time.js";

const MOST_FOUND = 50;

const summary = (booking) => `${when(booking.start)} with ${booking.practitioner}`;
const subject = ({ id, revision }) => ({ booking: id, revision });
const notBeforeToday = (day) => (day < today() ? today() : day);

export const phoneLink = (phone) => h("a", { href: `tel:${phone.replace(/[^+\d]/g, "")}` }, phone);

export function facts(rows) {
  const given = Object.entries(rows).filter(([, value]) => value);
  return h(
    "dl",
    null,
    given.map(([name, value]) => [h("dt", null, name), h("dd", null, value)]),
  );
}

/** A line of a list, which opens its booking. */
export const bookingRow = (booking, detail, aside) =>
  h(
    "li",
    { "data-key": booking.id },
    button(
      [h("span", null, h("b", null, nameOf(booking)), " ", h("small", null, detail)), aside],
      () => showBooking(booking),
      "entry",
    ),
  );

export function showBooking(booking) {
  const name = nameOf(booking);
  const arrive = async (_, send) => {
    await send("arrive", subject(booking));
    return `${name} has arrived.`;
  };
  const followed = comparison().calendars.some(({ practitioner }) => practitioner === booking.practitioner);
  const actions = [
    { label: "Cancel booking", style: "warning", run: () => confirmCancel(booking) },
    booking.name && { label: "Clear lock", run: (_, send) => unlock(name, send) },
    { label: "New code", run: () => confirmNewCode(booking) },
    { label: "Move", run: () => move(booking) },
    booking.status === "booked" &&
      dayOf(booking.start) === today() && { label: "Mark arrived", style: "primary", run: arrive },
  ];
  open(name, {
    body: facts({
      When: period(booking),
      For: capital(booking.service),
      With: booking.practitioner,
      Status: capital(booking.status),
      Phone: booking.phone && phoneLink(booking.phone),
      Notes: booking.notes?.join("\n"),
      Calendar: followed && `Write FD-${booking.id} in its copy, and the two are matched.`,
    }),
    actions: canAct() && booking.status !== "cancelled" ? actions : [],
  });
}

export async function unlock(name, send) {
  await send("unlock", { name });
  return `${name} can try a code again.`;
}

export function book({ practitioner, day = shownDay(), time } = {}) {
  const offered = practice().services.map(({ name }) => name);
  const usual = practice().practitioners.find(({ name }) => name === practitioner)?.services[0];
  const service = h("select", { name: "service" }, options(offered, usual));
  const picker = slotPicker({ service, practitioner, day: notBeforeToday(day), time });
  async function run(values, send) {
    const { name, phone, note, service } = values;
    const details = { name, service, phone: phone || null, notes: note ? [note] : [] };
    const { booking } = await send("book", { ...details, ...chosenSlot(values) });
    show({ day: dayOf(booking.start) });
    showCode("Booked", booking);
  }
  open("New booking", {
    body: [
      h(
        "div.row",
        null,
        field("Name", h("input", { name: "name", required: true, maxlength: 100, "data-first": true })),
        field("Phone (optional)", h("input", { name: "phone", type: "tel", maxlength: 30 })),
      ),
      h(
        "div.row",
        null,
        field("Service", service),
        field("Note (optional)", h("input", { name: "note", maxlength: 500 })),
      ),
      picker.fields,
    ],
    submit: { label: "Book", run },
    remedy: picker.remedy,
  });
}

function move(booking) {
  const { id, service, practitioner, start } = booking;
  const picker = slotPicker({ service, practitioner, day: notBeforeToday(dayOf(start)), moving: id });
  async function run(values, send) {
    const moved = (await send("move", { ...subject(booking), ...chosenSlot(values) })).booking;
    show({ day: dayOf(moved.start) });
    return `${moved.name} is moved to ${summary(moved)}.`;
  }
  open(`Move ${nameOf(booking)}`, {
    body: [h("p", null, `${capital(service)}, at present on ${summary(booking)}.`), picker.fields],
    submit: { label: "Move", run },
    remedy: picker.remedy,
  });
}

function confirmCancel(booking) {
  async function run(_, send) {
    await send("cancel", subject(booking));
    return `The booking for ${nameOf(booking)} is cancelled.`;
  }
  open("Cancel this booking?", {
    body: h("p", null, `${nameOf(booking)}: ${booking.service} on ${summary(booking)}. This cannot be undone.`),
    actions: [
      { label: "Keep it", run: () => showBooking(booking) },
      { label: "Yes, cancel it", style: "danger", run },
    ],
  });
}

function confirmNewCode(booking) {
  const run = async (_, send) => showCode("New code", (await send("new_code", subject(booking))).booking);
  open("Issue a new code?", {
    body: h("p", null, `The old one stops working, and any lock is cleared. Be sure that this is ${nameOf(booking)}.`),
    actions: [{ label: "Back", run: () => showBooking(booking) }],
    submit: { label: "Issue a new code", run },
  });
}

function showCode(title, booking) {
  open(title, {
    body: [
      h("p", null, `${booking.name}: ${booking.service} on ${summary(booking)}.`),
      h("p.code", null, booking.code),
      h("p.muted", null, "Give them this code, which the kiosk asks for. It is not shown again."),
    ],
    submit: { label: "Done", run: close },
  });
}

export function search(name = "") {
  const results = h("div", { role: "status" });
  async function run(values) {
    paint(results);
    const { bookings } = await ask("search", values);
    const row = (booking) => bookingRow(booking, joined(summary(booking), booking.service));
    paint(
      results,
      !bookings.length && h("p.muted", null, "No coming booking has a name like that."),
      h("ul", null, bookings.map(row)),
      bookings.length >= MOST_FOUND && h("p.muted", null, `These are the first ${MOST_FOUND}: give more of the name.`),
    );
  }
  const input = h("input", { name: "name", value: name, required: true, maxlength: 100, "data-first": true });
  const form = open("Find a booking", {
    body: [field("Name, or part of it", input), results],
    submit: { label: "Search", run },
  });
  if (name) form.requestSubmit();
}
