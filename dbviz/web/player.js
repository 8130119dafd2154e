// The map with its build-up, the readout, the bars and the curve. The app and the handout both use it.
import { component, element, isDark, setHtml } from "./dom.js";
import { onClicker } from "./keys.js";
import { Plot } from "./plot.js";
import { flatten, saveButtons } from "./saving.js";
import { Stage } from "./stage.js";

const MOTION = 900; // milliseconds at normal speed
const REST = 1500;
const SPEEDS = [0.5, 1, 2, 4];

export class Player {
  #position = 0;
  #timer = null;
  #playing = false;

  constructor() {
    const picture = () => new Stage(element("svg", { role: "img" }));
    const button = (label, name, onclick) => element("button", { type: "button", "aria-label": name, onclick }, label);
    const figure = (name, node, toSvg) => element("div", { class: `figure ${name}` }, node, saveButtons(name, toSvg));
    [this.map, this.bars] = [picture(), picture()];
    this.curve = new Plot(element("div", { class: "plot" }));
    this.playButton = element("button", { type: "button", class: "play", onclick: () => this.act("play") });
    this.steps = element("div", { class: "steps", role: "group", "aria-label": "Steps of the calculation" });
    const speeds = SPEEDS.map((speed) => new Option(`${speed}×`, speed, speed === 1, speed === 1));
    this.speed = element("select", { "aria-label": "Speed", onchange: () => this.speed.blur() }, ...speeds);
    this.caption = element("div", { class: "caption", "aria-live": "polite" });
    this.readout = element("div", { class: "readout" });
    this.title = element("p", { class: "title" });
    this.status = element("p", { class: "status" });
    const back = button("‹", "Back", () => this.act("back"));
    const next = button("›", "Next", () => this.act("next"));
    const reveal = element("button", { type: "button", class: "reveal play", onclick: () => this.act("next") }, "Reveal the scores");
    this.root = element(
      "div",
      { class: "dbviz player" },
      element(
        "div",
        { class: "main" },
        this.title,
        figure("map", this.map.svg, () => flatten(this.map.svg)),
        element("div", { class: "controls" }, back, this.playButton, next, this.steps, this.speed),
        reveal,
        this.caption,
      ),
      element(
        "div",
        { class: "panel" },
        this.readout,
        figure("bars", this.bars.svg, () => flatten(this.bars.svg)),
        figure("curve", this.curve.node, () => this.curve.toSvg()),
        this.status,
      ),
    );
    this.map.svg.onclick = ({ target }) => this.emit?.("focus", target.dataset.cluster ?? null);
    onClicker(() => this.root.isConnected && this.data.keys, (action) => this.act(action));
  }

  update(data, emit) {
    if (data.lastFrame) return this.#glimpse(data.title, JSON.parse(data.lastFrame));
    const fresh = data.script !== this.data?.script;
    [this.data, this.emit, this.dark] = [data, emit, isDark(this.root)];
    if (fresh) this.#load(JSON.parse(data.script));
    this.title.textContent = data.title;
    setHtml(this.readout, this.script.readout);
    this.status.textContent = data.status;
    this.root.classList.toggle("concealed", this.script.hidden);
    this.root.classList.toggle("no-curve", !data.curve);
    this.root.classList.toggle("interactive", Boolean(emit) && data.keys);
    this.#show(this.#position, 0);
    if (data.curve) this.curve.show(data.curve, this.dark, emit && data.keys ? (x) => emit("setting", x) : null);
  }

  /** The next scene's finished map, which can stand in for this one's until its script arrives. */
  #glimpse(title, frame) {
    if (this.#position !== this.#last || this.script.hidden) return;
    for (const name of ["map", "bars"]) {
      this[name].describe(frame[name]);
      this[name].paint(frame[name].marks, this.dark);
    }
    for (const name of ["readout", "caption"]) setHtml(this[name], frame[name]);
    [this.title.textContent, this.painted] = [title, null];
  }

  /** A new scene opens on the step that was showing, so a change of k can be watched at any stage. */
  #load(script) {
    const atEnd = !this.script || this.#position === this.#last || !this.data.keys;
    const step = this.script?.frames[this.#position].step;
    const inStep = (frame) => frame.step === step;
    const within = this.#position - this.script?.frames.findIndex(inStep);
    this.script = script;
    if (!this.#playing || script.hidden) this.#stop();
    const same = Math.min(script.frames.findIndex(inStep) + within, script.frames.findLastIndex(inStep));
    this.#position = atEnd || script.hidden ? this.#last : same;
    const names = [...new Set(script.frames.map((frame) => frame.step))];
    if (names.length === this.steps.children.length) return;
    const chip = (name) => element("button", { type: "button", onclick: () => this.#jump(name) }, name);
    this.steps.replaceChildren(...names.map(chip));
  }

  get #last() {
    return this.script.frames.length - 1;
  }

  act(action) {
    if (this.script.hidden) return action !== "back" && this.emit("reveal");
    const wasPlaying = this.#playing;
    this.#stop();
    const next = this.#position === this.#last ? 0 : this.#position + 1;
    if (action === "back") this.#show(Math.max(this.#position - 1, 0));
    if (action === "next") this.#show(next);
    if (action !== "play" || wasPlaying) return;
    this.#playing = true;
    this.#run(next, () => this.#last, REST);
  }

  #jump(step) {
    this.#stop();
    const inStep = (frame) => frame.step === step;
    this.#run(this.script.frames.findIndex(inStep), () => this.script.frames.findLastIndex(inStep), REST / 5);
  }

  #run(position, end, rest) {
    this.#show(position);
    if (position >= end()) return this.#stop();
    const carryOn = () => (this.root.isConnected ? this.#run(Math.min(this.#position + 1, this.#last), end, rest) : this.#stop());
    this.#timer = setTimeout(carryOn, (MOTION + rest) / this.speed.value);
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#playing = false;
    this.playButton.textContent = "Play";
  }

  #show(position, duration = MOTION / this.speed.value) {
    const { frames, marks } = this.script;
    const frame = frames[(this.#position = position)];
    this.playButton.textContent = this.#playing ? "Pause" : "Play";
    if (frame === this.painted?.frame && this.dark === this.painted.dark) return;
    this.painted = { frame, dark: this.dark };
    for (const name of ["map", "bars"]) {
      this[name].describe(this.script[name]);
      this[name].paint(frame[name].map((number) => marks[number]), this.dark, duration);
    }
    setHtml(this.caption, frame.caption);
    for (const chip of this.steps.children) chip.ariaCurrent = chip.textContent === frame.step ? "step" : null;
  }
}

export default component(() => new Player());
