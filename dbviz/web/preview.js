// Asks Python what a gesture in progress would do. One question is in flight, and only the newest waits.
export class Preview {
  #socket = null;
  #waiting = null;
  #busy = false;

  constructor(onAnswer) {
    this.onAnswer = onAnswer;
  }

  connect() {
    if (this.#socket?.readyState <= WebSocket.OPEN) return;
    const url = new URL("../preview", import.meta.url);
    this.#socket = new WebSocket(url.href.replace(/^http/, "ws"));
    this.#socket.onopen = () => this.#next();
    this.#socket.onmessage = ({ data }) => {
      this.#next();
      this.onAnswer(JSON.parse(data));
    };
  }

  ask(question) {
    this.#waiting = question;
    if (!this.#busy) this.#next();
  }

  #next() {
    this.#busy = Boolean(this.#waiting) && this.#socket.readyState === WebSocket.OPEN;
    if (!this.#busy) return;
    this.#socket.send(JSON.stringify(this.#waiting));
    this.#waiting = null;
  }
}
