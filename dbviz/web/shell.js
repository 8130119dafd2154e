// Present on every page: reports a narrow screen, passes on a clicker's keys, and offers a way out of presenting.
import { component, deliver, element } from "./dom.js";
import { onClicker } from "./keys.js";
import { line } from "./line.js";

const narrow = matchMedia("(max-width: 640px)");

class Shell {
  constructor() {
    this.scores = element("button", { type: "button", onclick: () => this.emit("scores") });
    const exit = element("button", { type: "button", onclick: () => this.emit("exit") }, "Exit (Esc)");
    this.root = element("div", { class: "dbviz shell" }, this.scores, exit);
    line.onData = deliver;
    narrow.onchange = () => this.emit("narrow", narrow.matches);
    addEventListener("keydown", ({ key }) => key === "Escape" && this.data.present && this.emit("exit"));
    onClicker(() => this.data.keys, (action) => this.emit("clicker", action));
  }

  update(data, emit) {
    [this.data, this.emit] = [data, emit];
    line.connect(data.token);
    this.root.hidden = !data.present;
    this.scores.hidden = !data.scores;
    this.scores.textContent = data.scores;
    if (data.narrow !== narrow.matches) emit("narrow", narrow.matches);
  }
}

export default component(() => new Shell());
