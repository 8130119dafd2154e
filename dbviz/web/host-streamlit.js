// @ts-check
// Hosts the views on a Streamlit page. app/views.py is the other end.
/** @import { Host, View } from "./payloads.js" */
import { Board } from "./board.js";
import { Clicker } from "./clicker.js";
import { Gallery } from "./gallery.js";
import { Player } from "./player.js";
import { Shell } from "./shell.js";
import { DragSocket } from "./socket.js";

const VIEWS = { board: Board, clicker: Clicker, gallery: Gallery, player: Player, shell: Shell };
const RESEND = 2000; // milliseconds without an answer
const GRACE = 1000; // for which a view may be off the page while Streamlit remounts it

/**
 * @typedef {{ view: keyof typeof VIEWS | "mailbox", key: string, token: string, answered: number, data: never }} Envelope
 * @typedef {{ data: Envelope, parentElement: HTMLElement, setStateValue(name: string, value: unknown): void }} Component
 * @typedef {{ view: View<never>, life: AbortController, waiting: Map<number, () => void> }} Mounted
 */

/** Events wait here, in order, until a run says that it has dealt with them. */
class Mailbox {
  /** @type {Component | null} */
  component = null;
  token = "";
  /** @type {{ id: number, type: string, value: unknown }[]} */
  #events = [];
  #latest = 0;
  #attempt = 0;
  #timer = 0;

  /** @param {string} type @param {unknown} value */
  post(type, value) {
    this.#events.push({ id: ++this.#latest, type, value });
    this.#send();
    return this.#latest;
  }

  /** @param {Envelope} envelope */
  hear({ token, answered }) {
    const isNewVisit = token !== this.token;
    this.token = token;
    this.#latest = Math.max(this.#latest, answered);
    this.#events = this.#events.filter(({ id }) => id > answered);
    if (isNewVisit) this.#send();
  }

  #send() {
    clearTimeout(this.#timer);
    if (!this.#events.length) return;
    this.component?.setStateValue("mail", { token: this.token, attempt: ++this.#attempt, events: [...this.#events] });
    this.#timer = setTimeout(() => this.#send(), RESEND);
  }
}

const mailbox = new Mailbox();
/** @type {Map<string, Mounted>} */
const mounted = new Map();
/** @type {DragSocket | undefined} */
let socket;

/** @param {keyof typeof VIEWS} name @returns {Mounted} */
function create(name) {
  const [life, waiting] = [new AbortController(), new Map()];
  /** @type {Host} */
  const host = {
    emit: (type, value = null) => new Promise((resolve) => waiting.set(mailbox.post(type, value), resolve)),
    ask: async (question) => socket?.ask(question) ?? {},
    signal: life.signal,
  };
  return { view: new VIEWS[name](host), life, waiting };
}

/**
 * Streamlit calls this again for new data, and may remount a component; its view outlives both.
 * @param {Component} component
 */
export function mount(component) {
  const { data: envelope, parentElement } = component;
  if (envelope.view === "mailbox") {
    mailbox.component = component;
    return;
  }
  if (envelope.token !== mailbox.token) {
    socket?.close();
    socket = new DragSocket(envelope.token);
  }
  mailbox.hear(envelope);
  const entry = mounted.get(envelope.key) ?? create(envelope.view);
  mounted.set(envelope.key, entry);
  if (entry.view.root.parentNode !== parentElement) parentElement.append(entry.view.root);
  entry.view.update(envelope.data);
  for (const [id, resolve] of entry.waiting) {
    if (id <= envelope.answered && entry.waiting.delete(id)) resolve();
  }
}

/** Let go of the views that have left the page. */
export function tidy() {
  setTimeout(() => {
    for (const [key, { view, life }] of mounted) {
      if (!view.root.isConnected && mounted.delete(key)) life.abort();
    }
  }, GRACE);
}
