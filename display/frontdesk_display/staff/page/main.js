// Signs in, then draws the page again whenever anything changes.

import { ringFor } from "./bell.js";
import broker from "./broker.js";
import { drawCalendars } from "./calendars.js";
import { drawCalls, openCalls } from "./calls.js";
import { $, paint } from "./dom.js";
import { drawGrid } from "./grid.js";
import { drawKiosks } from "./kiosks.js";
import { drawStatus } from "./status.js";
import { changed, connect, disconnect, practice, refresh, state, watch } from "./store.js";
import { drawToolbar } from "./toolbar.js";
import { drawWaiting } from "./waiting.js";

// The tab keeps the sign-in, so that a reload does not leave the desk unwatched. Closing it forgets it.
const KEPT = "credentials";
const REFUSED = "The broker refused that user and password.";
const form = $("#door form");
let offered = null; // credentials that the broker has yet to accept

function draw() {
  if (offered && state.connected) {
    sessionStorage.setItem(KEPT, JSON.stringify(offered));
    offered = null;
    form.reset();
  }
  const inside = Boolean(sessionStorage.getItem(KEPT));
  $("#door").hidden = inside;
  $("#desk").hidden = !inside;
  form.ariaBusy = offered && "true";
  if (!inside) return;
  const calls = openCalls();
  ringFor(calls);
  drawStatus(calls, () => signOut());
  drawCalls(calls);
  drawWaiting();
  drawCalendars();
  drawKiosks();
  $("#diary").hidden = !practice();
  if (!practice()) return;
  drawToolbar();
  drawGrid();
}

/** Loading the page afresh leaves no name in it. */
function signOut(why = "") {
  sessionStorage.removeItem(KEPT);
  sessionStorage.setItem("why", why);
  location.reload();
}

function down(refused) {
  if (!offered) return refused && signOut("The broker has stopped accepting that user and password.");
  offered = null;
  disconnect();
  paint($("#refusal"), refused ? REFUSED : `No broker answers at ${broker}.`);
}

form.onsubmit = (event) => {
  event.preventDefault();
  if (offered) return;
  const { username, password } = Object.fromEntries(new FormData(form));
  offered = username.trim() ? { username: username.trim(), password } : {};
  paint($("#refusal"));
  connect(offered, down);
  changed();
};

watch(draw);
if (sessionStorage.getItem(KEPT)) connect(JSON.parse(sessionStorage.getItem(KEPT)), down);
draw();
paint($("#refusal"), sessionStorage.getItem("why"));
form.username.focus();
setInterval(changed, 5000); // for the clock and the ages
document.addEventListener("visibilitychange", refresh);

// A sleeping tablet hears no calls. The browser ends the lock whenever the tab is hidden, and may want a tap first.
let wakeLock = null;
async function stayAwake() {
  if (document.hidden || wakeLock?.released === false) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, stayAwake);
stayAwake();
