// The connection to the broker, and requests to kiosks over it.

import broker from "./broker.js";
import mqtt from "./mqtt.js";

const KEEPALIVE = 10; // seconds; a broker that falls silent is noticed after one and a half times this
const BACK_OFF = [250, 5000]; // milliseconds, like the next two
const NUDGE = 4;
const RESEND = 4000;
const TRIES = 3;
const WRONG_PASSWORD = 134;
const NOT_AUTHORISED = 135;

export const freshId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** A kiosk's error, or one of the page's own: `forbidden`, `unsent` or `unanswered`. */
export class Failure extends Error {
  constructor({ code, message, nearest = [] }) {
    super(message);
    Object.assign(this, { code, nearest });
  }
}

const unanswered = (message) => new Failure({ code: "unanswered", message });

export class Link {
  #client;
  #pending = new Map();
  #pause = BACK_OFF[0];
  #closed = false;

  /** `on` has up(), down(refused) and message(kiosk, topic, payload). */
  constructor(credentials, on) {
    Object.assign(this, { credentials, on });
    this.#open();
  }

  close() {
    this.#closed = true;
    this.#client.end(true);
  }

  /** Sends a request until it is answered, which is safe because the same request acts once. */
  ask(kiosk, operation, fields) {
    const client = this.#client;
    const request = { id: freshId(), ...fields };
    // Over websockets, mosquitto 2.0.11 sends 4 kB of a message each time that it wakes, and it naps for 100 ms.
    // A full week would take seconds, with any call stuck behind it, so pings keep it awake during the first try.
    const nudging = setInterval(() => client.sendPing(), NUDGE);
    let timer;
    return new Promise((resolve, reject) => {
      this.#pending.set(request.id, { kiosk, resolve, reject });
      const send = (left) => {
        if (left < TRIES) clearInterval(nudging);
        if (!left) return reject(unanswered(`Kiosk ${kiosk} did not answer.`));
        timer = setTimeout(send, RESEND, left - 1);
        client.publish(`frontdesk/${kiosk}/request/${operation}`, JSON.stringify(request), { qos: 1 }, (error) => {
          if (error?.code !== NOT_AUTHORISED) return;
          reject(new Failure({ code: "forbidden", message: "The broker does not let this user do that." }));
        });
      };
      send(TRIES);
    }).finally(() => {
      clearInterval(nudging);
      clearTimeout(timer);
      this.#pending.delete(request.id);
    });
  }

  // A client of its own each time, or a change that staff had given up on would be sent when the broker returned.
  #open() {
    if (this.#closed) return;
    const client = (this.#client = mqtt.connect(broker, {
      ...this.credentials,
      clientId: `frontdesk-page-${freshId()}`,
      protocolVersion: 5,
      keepalive: KEEPALIVE,
      connectTimeout: KEEPALIVE * 1000,
      reconnectPeriod: 0,
    }));
    let refused = false;
    client.on("error", (error) => (refused ||= [WRONG_PASSWORD, NOT_AUTHORISED].includes(error.code)));
    client.on("message", (topic, payload) => this.#receive(topic, payload.toString()));
    client.on("connect", () => {
      this.#pause = BACK_OFF[0];
      client.subscribe(["frontdesk/+/+", "frontdesk/+/response/+"], () => client.connected && this.on.up());
    });
    client.once("close", () => {
      client.end(true);
      this.#pending.forEach(({ reject }) => reject(unanswered("The connection was lost before an answer came.")));
      if (this.#closed) return;
      this.on.down(refused);
      setTimeout(() => this.#open(), this.#pause);
      this.#pause = Math.min(2 * this.#pause, BACK_OFF[1]);
    });
  }

  #receive(path, text) {
    const [, kiosk, topic] = path.split("/");
    const payload = topic === "availability" ? text : parsed(text);
    if (topic === "availability" && payload !== "online") {
      for (const asker of this.#pending.values()) {
        if (asker.kiosk === kiosk) asker.reject(unanswered(`Kiosk ${kiosk} went offline before it answered.`));
      }
    }
    if (topic !== "response") return this.on.message(kiosk, topic, payload);
    const asker = this.#pending.get(payload?.id);
    if (payload?.ok) asker?.resolve(payload.result);
    else asker?.reject(new Failure(payload.error));
  }
}

/** A retained topic that was cleared is empty, and holds nothing. */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
