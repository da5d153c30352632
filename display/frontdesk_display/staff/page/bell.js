// Rings while a call is open: a chime now and then, or an alarm for an urgent one.

import { changed } from "./store.js";

const CHIME = { notes: [784, 659], length: 0.45, wave: "sine", volume: 0.35, every: 30_000 };
const ALARM = { notes: [988, 740, 988, 740, 988, 740], length: 0.22, wave: "square", volume: 0.25, every: 4000 };

const audio = new AudioContext();
let calls = [];
let heard = new Set();
let silenced = new Set();
let timer;

// A browser lets a page sound only once somebody has touched it.
for (const type of ["click", "keydown"]) addEventListener(type, () => audio.resume());
audio.onstatechange = () => {
  ring();
  changed();
};

export const audible = () => audio.state === "running";
export const ringing = () => calls.filter((call) => !silenced.has(news(call)));
export const tryBell = () => audio.resume().then(() => play(CHIME));

/** Only for the calls that are open: the next one rings. */
export function silence() {
  silenced = new Set(calls.map(news));
  changed();
}

export function ringFor(open) {
  calls = open;
  const fresh = calls.some((call) => !heard.has(news(call)));
  heard = new Set(calls.map(news));
  silenced = new Set([...silenced].filter((item) => heard.has(item)));
  if (fresh) ring();
}

const news = (call) => `${call.key} ${call.reason} ${call.has_message}`;

function ring() {
  clearTimeout(timer);
  if (!audible() || !ringing().length) return;
  const sound = ringing().some((call) => call.urgent) ? ALARM : CHIME;
  play(sound);
  timer = setTimeout(ring, sound.every);
}

function play({ notes, length, wave, volume }) {
  notes.forEach((frequency, index) => {
    const start = audio.currentTime + index * length;
    const tone = new OscillatorNode(audio, { type: wave, frequency });
    const fade = new GainNode(audio, { gain: volume });
    fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.01, start + 1.6 * length);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1.6 * length);
  });
}
