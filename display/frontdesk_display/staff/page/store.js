// All that the page knows. Retained topics arrive by themselves; names and blocks are asked of one kiosk.

import { Failure, Link } from "./link.js";
import { addDays, dayOf, monday, wall } from "./time.js";

const ASK_AGAIN = { well: 30_000, unwell: 3000 }; // milliseconds; asking is also how a silent kiosk is noticed
const EMPTY_WEEK = { bookings: [], blocks: [], outside: [] };

export const state = {
  user: null,
  connected: false,
  lostAt: null,
  permitted: null, // whether the broker takes this user's requests, once that is known
  kiosks: new Map(), // by id: {id, topics, trouble}, where `trouble` is why it last failed to answer
  calls: [], // the answer to `calls`
  weeks: new Map(), // by Monday: the answer to `list`
  details: new Map(), // by id: the bookings of those weeks and of the answer to `calendars`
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
const worthAsking = (kiosk) =>
  state.connected && state.permitted !== false && kiosk?.topics.practice?.staff_operations && online(kiosk);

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
export const readOnly = () => state.permitted === false || practice()?.staff_operations === false;
export const canAct = (kiosk = source()) => Boolean(state.permitted && worthAsking(kiosk));
export const comparison = () =>
  source()?.topics.calendars ?? { calendars: [], clashes: [], outdated: [], uncopied: [] };
export const upToDate = () => Boolean(state.connected && source() && online(source()) && !source().trouble);

/** The week on show. Without an answer for it there is only the retained agenda, which has initials and no blocks. */
export function shownWeek() {
  const week = !readOnly() && state.weeks.get(monday(shownDay()));
  if (week) return week;
  if (worthAsking(source()) && upToDate()) return { ...EMPTY_WEEK, loading: true };
  return { ...EMPTY_WEEK, bookings: source().topics.agenda ?? [], partial: true };
}

/** A booking from a retained topic, with its name if that is known. */
export const named = (booking) => ({ ...state.details.get(booking.id), ...booking });

export const nameOf = (person) => person.name ?? person.initials;

export function show(view) {
  Object.assign(state.view, view);
  if (state.view.day === today()) state.view.day = null;
  changed();
  if (!state.weeks.has(monday(shownDay()))) refresh();
}

export async function ask(operation, fields = {}, kiosk = source()) {
  if (state.connected && online(kiosk)) return link.ask(kiosk.id, operation, fields);
  const absent = state.connected ? `Kiosk ${kiosk.id} is offline` : "The broker is out of reach";
  throw new Failure({ code: "unsent", message: `${absent}, so nothing was sent.` });
}

/** Keeps trying until `disconnect`, and calls `onDown(refused)` after each connection that fails or ends. */
export function connect(credentials, onDown) {
  state.user = credentials.username;
  link = new Link(credentials, {
    up() {
      Object.assign(state, { connected: true, lostAt: null, permitted: null });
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
  if (topic === "event") return refresh(); // with no drawing for each: an import makes thousands
  const kiosk = state.kiosks.get(id) ?? { id, topics: {}, trouble: null };
  kiosk.topics[topic] = payload;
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
    if (worthAsking(source())) await read(source());
    changed();
  }
  reading = false;
  timer = setTimeout(refresh, upToDate() ? ASK_AGAIN.well : ASK_AGAIN.unwell);
}

async function read(kiosk) {
  try {
    // Calls come first, so that none waits for a long list.
    Object.assign(state, { calls: (await ask("calls", {}, kiosk)).calls, permitted: true });
    changed();
    if (!document.hidden) await readDiary(kiosk);
    kiosk.trouble = null;
  } catch (failure) {
    if (failure.code === "forbidden") state.permitted = false;
    else kiosk.trouble = failure.code === "unavailable" ? "The diary does not answer." : failure.message;
    again ||= source() !== kiosk;
  }
}

async function readDiary(kiosk) {
  const mondays = [...new Set([monday(shownDay()), monday(today())])];
  const list = async (from) => [from, await ask("list", { from, to: addDays(from, 6) }, kiosk)];
  const [compared, ...weeks] = await Promise.all([ask("calendars", {}, kiosk), ...mondays.map(list)]);
  const disputed = [...compared.clashes, ...compared.outdated].map(({ booking }) => booking);
  const bookings = [...weeks.flatMap(([, week]) => week.bookings), ...disputed, ...compared.uncopied];
  Object.assign(state, { weeks: new Map(weeks), details: new Map(bookings.map((one) => [one.id, one])) });
}
