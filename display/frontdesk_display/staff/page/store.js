// All that the page knows. Retained topics arrive by themselves; names and blocks are asked of one kiosk.

import { Link } from "./link.js";
import { addDays, dayOf, monday, wall } from "./time.js";

const ASK_AGAIN = { well: 30_000, unwell: 3000 }; // milliseconds; asking is also how a silent kiosk is noticed

export const state = {
  user: null,
  connected: false,
  lostAt: null,
  forbidden: false, // the broker refuses this user's requests
  kiosks: new Map(), // by id: {id, topics, trouble}, where `trouble` is why it last failed to answer
  weeks: new Map(), // by Monday: the answer to `list`
  calls: [], // the answer to `calls`
  view: { day: null, week: false, practitioner: "" }, // no day: today, whichever day that becomes
};

let link;
let listener;
let telling = false;

export const watch = (draw) => (listener = draw);

/** Tells the listener once for a burst of changes. A hidden tab has no animation frames, and must still ring. */
export function changed() {
  if (telling) return;
  telling = true;
  queueMicrotask(() => {
    telling = false;
    listener();
  });
}

export const kiosks = () => [...state.kiosks.values()].sort((a, b) => a.id.localeCompare(b.id));
export const online = (kiosk) => kiosk.topics.availability === "online";
export const takesRequests = (kiosk) =>
  Boolean(state.connected && !state.forbidden && kiosk && online(kiosk) && kiosk.topics.practice?.staff_operations);

/** The kiosk through which the diary is read: they all share it, so any will do. */
export function source() {
  const merit = (kiosk) => 4 * online(kiosk) + 2 * kiosk.topics.practice.staff_operations + !kiosk.trouble;
  const described = kiosks().filter((kiosk) => kiosk.topics.practice);
  return described.sort((a, b) => merit(b) - merit(a))[0];
}

export const practice = () => source()?.topics.practice;
export const now = () => wall(practice()?.timezone);
export const today = () => dayOf(now());
export const shownDay = () => state.view.day ?? today();
export const readOnly = () => state.forbidden || practice()?.staff_operations === false;
export const canAct = () => takesRequests(source()) && state.weeks.size > 0;
export const upToDate = () => Boolean(state.connected && source() && online(source()) && !source().trouble);

/** The week on show. Without an answer for it there is only the retained agenda, which has initials and no blocks. */
export function shownWeek() {
  const week = !readOnly() && state.weeks.get(monday(shownDay()));
  if (week) return week;
  if (takesRequests(source()) && upToDate()) return { bookings: [], blocks: [], loading: true };
  return { bookings: source().topics.agenda ?? [], blocks: [], partial: true };
}

/** A booking from a retained topic, with its name if that is known. */
export const named = (booking) => ({
  ...[...state.weeks.values()].flatMap((week) => week.bookings).find(({ id }) => id === booking.id),
  ...booking,
});

export const nameOf = (person) => person.name ?? person.initials;

export function show(view) {
  Object.assign(state.view, view);
  if (state.view.day === today()) state.view.day = null;
  changed();
  if (!state.weeks.has(monday(shownDay()))) refresh();
}

export const ask = (operation, fields = {}, kiosk = source()) => link.ask(kiosk.id, operation, fields);

/** Keeps trying until `disconnect`, and calls `onDown(refused)` after each connection that fails or ends. */
export function connect(credentials, onDown) {
  state.user = credentials.username;
  link = new Link(credentials, {
    up() {
      Object.assign(state, { connected: true, lostAt: null, forbidden: false });
      // The broker may have lost its retained topics, so a kiosk is online only if it says so again.
      for (const kiosk of kiosks()) Object.assign(kiosk, { trouble: null }).topics.availability = null;
      changed();
    },
    down(refused) {
      Object.assign(state, { connected: false, lostAt: state.lostAt ?? Date.now() });
      onDown(refused);
      changed();
    },
    message: receive,
  });
}

export const disconnect = () => link.close();

function receive(id, topic, payload) {
  const kiosk = state.kiosks.get(id) ?? { id, topics: {}, trouble: null };
  if (topic !== "event") kiosk.topics[topic] = payload;
  if (Object.values(kiosk.topics).some(Boolean)) state.kiosks.set(id, kiosk);
  else state.kiosks.delete(id);
  if (topic === "availability") kiosk.trouble = null;
  if (!["state", "health", "summary"].includes(topic)) refresh();
  changed();
}

let reading = false;
let again = false;
let timer;

/** One reading at a time, and one more if anything happened during it. */
export async function refresh() {
  again = true;
  if (reading) return;
  reading = true;
  clearTimeout(timer);
  while (again) {
    again = false;
    if (takesRequests(source())) await read(source());
    changed();
  }
  reading = false;
  timer = setTimeout(refresh, upToDate() ? ASK_AGAIN.well : ASK_AGAIN.unwell);
}

async function read(kiosk) {
  const mondays = [...new Set([monday(shownDay()), monday(today())])];
  const list = async (from) => [from, await ask("list", { from, to: addDays(from, 6) }, kiosk)];
  try {
    const [{ calls }, ...weeks] = await Promise.all([ask("calls", {}, kiosk), ...mondays.map(list)]);
    Object.assign(state, { calls, weeks: new Map(weeks) });
    kiosk.trouble = null;
  } catch (failure) {
    if (failure.code === "forbidden") state.forbidden = true;
    else kiosk.trouble = failure.code === "unavailable" ? "The diary does not answer." : failure.message;
    again ||= source() !== kiosk;
  }
}
