// What each kiosk is doing, what is wrong with it, and what staff have told it.

import { act, open } from "./dialog.js";
import { $, button, capital, field, h, joined, paint } from "./dom.js";
import { canAct, kiosks, online, state } from "./store.js";

const TASKS = {
  book: "Taking a booking",
  move: "Moving a booking",
  cancel: "Cancelling a booking",
  check_in: "Checking someone in",
  look_up: "Looking up a booking",
};
const QUESTIONS = { open: "", choice: "offering a choice", confirm: "waiting for a yes" };

export function drawKiosks() {
  paint(
    $("#kiosks"),
    h("h2", null, "Kiosks"),
    kiosks().length ? h("div.list", null, kiosks().map(card)) : h("p.muted", null, "None has connected."),
  );
}

function card(kiosk) {
  const { health, summary } = kiosk.topics;
  const live = state.connected && online(kiosk);
  const [tone, words] = condition(kiosk);
  const parts = Object.entries((live && health?.parts) || {});
  const faults = parts.filter(([, part]) => !part.ok);
  const paused = Boolean(summary?.paused);
  const pause = () =>
    act("pause", { paused: !paused }, kiosk, `Kiosk ${kiosk.id} is ${paused ? "open again" : "paused"}.`);
  return h(
    "article.kiosk",
    { "data-key": kiosk.id, "aria-label": `Kiosk ${kiosk.id}` },
    h("h3", null, kiosk.id, h(`span.badge.${tone}`, null, words)),
    live && h("p", null, activity(kiosk.topics.state ?? {}, paused)),
    summary?.delay_minutes > 0 && h("p.fault", null, `Announcing a delay of ${summary.delay_minutes} min`),
    h(
      "ul",
      null,
      faults.map(([name, part]) => h("li.fault", null, `${capital(name)}: ${part.fault}`)),
    ),
    parts.length > 0 &&
      h(
        "details",
        null,
        h(
          "summary",
          null,
          faults.length ? `${parts.length - faults.length} of ${parts.length} parts working` : "All parts working",
        ),
        h(
          "ul.parts",
          null,
          parts.map(([name, part]) => h("li", null, capital(name), h("span", null, part.ok ? "working" : "at fault"))),
        ),
      ),
    canAct(kiosk) &&
      h(
        "div.buttons",
        null,
        button("Delay", () => announceDelay(kiosk)),
        button(paused ? "Resume" : "Pause", pause),
      ),
  );
}

function condition(kiosk) {
  const { state: desk, health, summary } = kiosk.topics;
  if (!state.connected) return ["grey", "Unknown"];
  if (!online(kiosk)) return ["red", "Offline"];
  if (kiosk.trouble) return ["red", "No answer"];
  if (!desk?.ready) return ["red", "Not ready"];
  if (summary?.paused) return ["amber", "Paused"];
  return health?.ok === false ? ["amber", "Fault"] : ["green", "Online"];
}

function activity({ state: phase = "IDLE", task, asking, speaking, help }, paused) {
  if (help) return "Waiting for staff";
  if (phase === "IDLE") return paused ? "Sending visitors to staff" : "No visitor";
  if (phase === "DONE") return "Finishing a visit";
  const question = asking && (QUESTIONS[asking] ?? `asking for the ${asking}`);
  return joined(TASKS[task] ?? "With a visitor", question, speaking && "speaking");
}

function announceDelay(kiosk) {
  const current = kiosk.topics.summary?.delay_minutes;
  const announce = async (minutes, send) => {
    await send("delay", { minutes }, kiosk);
    return `Kiosk ${kiosk.id} announces ${minutes ? `a delay of ${minutes} min` : "no delay"}.`;
  };
  const input = h("input", {
    name: "minutes",
    type: "number",
    min: 0,
    max: 480,
    value: current || 15,
    required: true,
    "data-first": true,
  });
  open("Announce a delay", {
    body: [
      h("p", null, `Kiosk ${kiosk.id} tells people as they check in, for the rest of today.`),
      field("Minutes", input),
    ],
    actions: [current > 0 && { label: "No delay", run: (_, send) => announce(0, send) }],
    submit: { label: "Announce", run: ({ minutes }, send) => announce(Number(minutes), send) },
  });
}
