// Above the diary: which days are on show, and the ways to start something.

import { blockTime } from "./blocks.js";
import { book, search } from "./booking.js";
import { $, button, h, options, paint } from "./dom.js";
import { canAct, practice, readOnly, show, shownDay, state } from "./store.js";
import { addDays, dayRange, longDay, monday } from "./time.js";

export function drawToolbar() {
  const { week, practitioner } = state.view;
  const day = shownDay();
  const step = (sign, arrow, word) =>
    button(arrow, () => show({ day: addDays(day, sign * (week ? 7 : 1)) }), "plain.arrow", {
      "aria-label": `${word} ${week ? "week" : "day"}`,
    });
  const span = (label, value) =>
    button(label, () => show({ week: value }), "plain", { "aria-pressed": String(week === value) });
  const start = (label, run, style) => button(label, () => run(), style, { disabled: !canAct() });
  const date = h("input", {
    type: "date",
    value: day,
    min: "1971-01-01",
    max: "2198-12-31",
    required: true,
    "aria-label": "Go to a day",
    onchange: ({ target }) => target.validity.valid && show({ day: target.value }),
  });
  const who = h(
    "select",
    { "aria-label": "Whose diary", onchange: ({ target }) => show({ practitioner: target.value }) },
    h("option", { value: "" }, "Everyone"),
    options(
      practice().practitioners.map(({ name }) => name),
      practitioner,
    ),
  );
  paint(
    $("#toolbar"),
    h("h2", { "aria-live": "polite" }, week ? dayRange(monday(day), addDays(monday(day), 6)) : longDay(day)),
    !readOnly() &&
      h(
        "div.buttons",
        null,
        start("Search", search),
        start("Block time", blockTime),
        start("New booking", book, "primary"),
      ),
    h(
      "div.buttons.views",
      null,
      h(
        "div.joined",
        null,
        step(-1, "‹", "Previous"),
        button("Today", () => show({ day: null })),
        step(1, "›", "Next"),
      ),
      date,
      h("div.joined.spans", null, span("Day", false), span("Week", true)),
      who,
    ),
  );
}
