// Choosing a time: the fields that booking and moving share, with the free slots under them.

import { button, field, h, options, paint } from "./dom.js";
import { ask, practice, today } from "./store.js";
import { clockOf, dayOf, shortDay, when } from "./time.js";

const MOST_SLOTS = 300; // more than one day has

/** `service` is a select, or a name if it is fixed. A booking that is `moving` keeps a practitioner. */
export function slotPicker({ service, practitioner = "", day, time = "", moving }) {
  const who = h("select", { name: "practitioner" });
  const date = h("input", { name: "day", type: "date", value: day, min: today(), max: "2199-12-31", required: true });
  const clock = h("input", { name: "time", type: "time", value: time, required: true });
  const free = h("div.free", { role: "group", "aria-label": "Free times" });
  const serviceName = () => service.value ?? service;
  let slots = [];
  let asked = 0;

  function choose(slot) {
    date.value = dayOf(slot.start);
    clock.value = clockOf(slot.start);
    draw();
  }

  function draw() {
    if (!slots.length) return paint(free, h("p.muted", null, "Nothing is free from this day on."));
    const first = dayOf(slots[0].start);
    const starts = new Set(slots.map((slot) => slot.start).filter((start) => dayOf(start) === first));
    const chip = (start) =>
      button(clockOf(start), () => choose({ start }), "chip", {
        "aria-pressed": String(start.startsWith(`${date.value}T${clock.value || "-"}`)),
      });
    const words = `${first === date.value ? "Free" : "Nothing is free that day. The next free times are"} on`;
    paint(free, h("p.muted", null, `${words} ${shortDay(first)}:`), h("div.chips", null, [...starts].map(chip)));
  }

  async function find() {
    const mine = ++asked;
    if (!date.validity.valid) return paint(free);
    paint(free, h("p.muted", null, "Looking for free times…"));
    const wish = { service: serviceName(), practitioner: who.value || null, from: date.value, moving };
    try {
      const answer = await ask("free", { ...wish, limit: MOST_SLOTS });
      if (mine !== asked) return;
      slots = answer.slots;
      draw();
    } catch (failure) {
      if (mine === asked) paint(free, h("p.muted", null, `Free times cannot be shown. ${failure.message}`));
    }
  }

  function listPractitioners(chosen) {
    const able = practice().practitioners.filter((person) => person.services.includes(serviceName()));
    const anyone = moving ? [] : [h("option", { value: "" }, "Anyone")];
    who.replaceChildren(
      ...anyone,
      ...options(
        able.map((person) => person.name),
        chosen,
      ),
    );
    find();
  }

  function take(slot) {
    who.value = slot.practitioner;
    choose(slot);
    find();
  }

  service.addEventListener?.("change", () => listPractitioners(who.value));
  who.onchange = date.onchange = find;
  clock.onchange = () => slots.length && draw();
  listPractitioners(practitioner);

  return {
    fields: [h("div.row", null, field("With", who), field("Day", date), field("Time", clock)), free],
    remedy: ({ nearest = [] }) =>
      h(
        "div.chips",
        null,
        nearest.map((slot) => button(`${when(slot.start)}, ${slot.practitioner}`, () => take(slot), "chip")),
      ),
  };
}

/** The picker's part of a request. */
export const chosenSlot = ({ day, time, practitioner }) => ({
  start: `${day}T${time}`,
  practitioner: practitioner || null,
});
