// @ts-check
// The browser's end of app/drag_socket.py. One question is in flight, and only the newest waits.
// One that is overtaken, or has no connection to go by, gets an empty answer.
/** @import { Picture, Question } from "./payloads.js" */
/** @typedef {(answer: Partial<Picture>) => void} Reply */

const RETRY = 2000; // milliseconds between attempts to connect

export class DragSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {{ text: string, reply: Reply } | null} */
  #waiting = null;
  /** @type {Reply | null} */
  #inFlight = null;
  #triedAt = -Infinity;
  #address;

  /** @param {string} token */
  constructor(token) {
    this.#address = new URL(`../drag?token=${token}`, import.meta.url).href.replace(/^http/, "ws");
    this.#connect();
  }

  /**
   * @param {Question} question
   * @returns {Promise<Partial<Picture>>}
   */
  ask(question) {
    this.#connect();
    this.#dropWaiting();
    if (!this.#socket) return Promise.resolve({});
    return new Promise((reply) => {
      this.#waiting = { text: JSON.stringify(question), reply };
      this.#next();
    });
  }

  close() {
    this.#socket?.close();
  }

  #connect() {
    if (this.#socket || performance.now() - this.#triedAt < RETRY) return;
    this.#triedAt = performance.now();
    this.#socket = new WebSocket(this.#address);
    this.#socket.onopen = () => this.#next();
    this.#socket.onmessage = ({ data }) => this.#answered(data);
    this.#socket.onclose = () => {
      this.#socket = null;
      this.#dropWaiting();
      this.#answered("{}");
    };
  }

  #dropWaiting() {
    this.#waiting?.reply({});
    this.#waiting = null;
  }

  /** @param {string} text */
  #answered(text) {
    const reply = this.#inFlight;
    this.#inFlight = null;
    this.#next(); // Python works on the next while this one is painted
    reply?.(JSON.parse(text));
  }

  #next() {
    if (this.#inFlight || !this.#waiting || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(this.#waiting.text);
    [this.#inFlight, this.#waiting] = [this.#waiting.reply, null];
  }
}
