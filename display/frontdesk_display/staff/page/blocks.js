// The dialogs for blocked time.

import { facts } from "./booking.js";
import { open } from "./dialog.js";
import { button, field, h, options } from "./dom.js";
import { canAct, practice, show, shownDay, state } from "./store.js";
import { period } from "./time.js";

export function blockTime() {
  const names = practice().practitioners.map(({ name }) => name);
  const input = (name, type, value) => h("input", { name, type, value, required: true });
  const [first, last] = [input("first", "date", shownDay()), input("last", "date", shownDay())];
  first.onchange = () => last.value < first.value && (last.value = first.value);
  const block = (despite_bookings) => async (values, send) => {
    const { practitioner, note } = values;
    const times = { start: `${values.first}T${values.from}`, end: `${values.last}T${values.to}` };
    await send("block", { practitioner, note, ...times, despite_bookings });
    show({ day: values.first });
    return `${practitioner} is blocked on ${period(times)}.`;
  };
  open("Block time", {
    body: [
      field(
        "Practitioner",
        h("select", { name: "practitioner", "data-first": true }, options(names, state.view.practitioner)),
      ),
      h("div.row", null, field("First day", first), field("From", input("from", "time"))),
      h("div.row", null, field("Last day", last), field("Until", input("to", "time"))),
      field("Note (optional)", h("input", { name: "note", maxlength: 500 })),
    ],
    submit: { label: "Block", run: block(false) },
    remedy: ({ code }, attempt) => code === "taken" && button("Block it, and keep them", () => attempt(block(true))),
  });
}

export function showBlock(block) {
  async function run(_, send) {
    await send("unblock", { block: block.id });
    return `${block.practitioner} can be booked then again.`;
  }
  open("Blocked time", {
    body: facts({ Who: block.practitioner, When: period(block), Note: block.note }),
    actions: canAct() ? [{ label: "Unblock", style: "primary", run }] : [],
  });
}
