// Calls for help. Urgent ones lie across the top of the page; the rest are in the side panel.

import { phoneLink, search } from "./booking.js";
import { act } from "./dialog.js";
import { $, button, firstClick, h, joined, paint } from "./dom.js";
import { canAct, kiosks, nameOf, online, source, state } from "./store.js";
import { ago, clockOf } from "./time.js";

const REASONS = {
  emergency: "Emergency",
  pain: "Someone is in pain",
  person: "Asks for a person",
  misunderstood: "The kiosk did not understand",
  delivery: "A delivery",
  payment: "Wants to pay",
  question: "Has a question",
  late: "Arrived late",
  not_found: "Booking not found",
  no_code: "Has no code",
  locked: "Locked out by wrong codes",
  staff_only: "Wants a service that staff book",
  limit: "Wants more bookings",
  language: "Speaks another language",
  fault: "The kiosk has a fault",
};
const URGENT = ["pain", "emergency"]; // the most urgent last
const WISHES = {
  book: "book",
  move: "move a booking",
  cancel: "cancel",
  check_in: "check in",
  look_up: "ask about a booking",
};

/** From every kiosk that is online, so that none is missed; `through` is one that can acknowledge it. */
export function openCalls() {
  const live = kiosks().filter(online);
  const calls = new Map();
  for (const kiosk of live.length ? live : [source()].filter(Boolean)) {
    for (const call of kiosk.topics.help ?? []) {
      const details = state.calls.find(({ key }) => key === call.key);
      const earlier = calls.get(call.key)?.through;
      const through = canAct(kiosk) && (!earlier || earlier.trouble) ? kiosk : earlier;
      calls.set(call.key, { ...details, ...call, urgent: URGENT.includes(call.reason), through });
    }
  }
  const urgency = (call) => URGENT.indexOf(call.reason);
  return [...calls.values()].sort((a, b) => urgency(b) - urgency(a) || Date.parse(b.at) - Date.parse(a.at));
}

export function drawCalls(calls) {
  const ordinary = calls.filter((call) => !call.urgent);
  const answered = state.calls.filter((call) => call.acknowledged && !calls.some(({ key }) => key === call.key));
  // The alert is read out again whenever its words change, so it gives the time of day and not an age.
  paint(
    $("#urgent"),
    calls.filter((call) => call.urgent).map((call) => card(call, `at ${clockOf(call.at)}`)),
  );
  paint(
    $("#calls"),
    h("h2", null, "Calls for help", ordinary.length > 0 && h("span.badge.amber", null, `${ordinary.length}`)),
    !ordinary.length && h("p.muted", null, calls.length ? "See the top of the page." : "No open calls."),
    h(
      "div.list",
      { "aria-live": "polite", "aria-relevant": "additions" },
      ordinary.map((call) => card(call, ago(call.at))),
    ),
    answered.length > 0 &&
      h(
        "details",
        null,
        h("summary", null, "Answered calls"),
        h(
          "div.list",
          null,
          answered.map((call) => card(call, ago(call.at))),
        ),
      ),
  );
}

function card(call, time) {
  const { key, name, message, phone, through } = call;
  const acknowledge = () => act("acknowledge", { call: key }, through, "The call is acknowledged.");
  const unlock = () => act("unlock", { name }, through, `${name} can try a code again.`);
  return h(
    `article.call.${call.acknowledged ? "answered" : call.urgent ? call.reason : "open"}`,
    { "data-key": key },
    h(
      "div",
      null,
      h(call.urgent ? "h2" : "h3", null, REASONS[call.reason] ?? call.reason),
      h(
        "small",
        null,
        joined(nameOf(call), call.wish && `came to ${WISHES[call.wish] ?? call.wish}`, `kiosk ${call.kiosk}`, time),
      ),
    ),
    h(
      "div.said",
      null,
      message && h("q", null, message),
      phone && h("p", null, "Call back on ", phoneLink(phone)),
      call.has_message && !message && !phone && h("p", null, "Left a message."),
    ),
    through &&
      h(
        "div.buttons",
        null,
        button("Acknowledge", firstClick(acknowledge), "primary"),
        name && button("Find", () => search(name), "plain", { "aria-label": `Find ${name}` }),
        name && call.reason === "locked" && button("Clear lock", unlock),
      ),
  );
}
