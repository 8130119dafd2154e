// @ts-check
// The map with its build-up, the readout, the bars and the curve.
/** @import { CitedFrame, Host, Picture, PlayerData, Script } from "./payloads.js" */
import { onClicker } from "./clicker.js";
import { button, element, isDark, setHtml } from "./dom.js";
import { DoubtfulRows } from "./doubtful.js";
import { Figure } from "./figure.js";
import { MapView } from "./map.js";

const MOTION = 900; // milliseconds at normal speed
const REST = 1500;
const SPEEDS = [0.5, 1, 2, 4];
const PURPOSE = " scores how well points are split into clusters. Tight clusters, far apart, score low.";

export class Player {
  /** @type {PlayerData} */
  #data = { title: "", script: "", curve: null, keys: false, chosen: null };
  /** @type {Script | null} */
  #script = null;
  /** @type {number | null} */
  #position = null; // among the frames; null is the map at rest
  #namedStep = ""; // by the link
  #timer = 0;
  #playing = false;
  #dark = false;
  /** @type {Map<number, Picture>} */
  #ready = new Map(); // for places on the curve that the pointer has been near
  /** @type {{ data: PlayerData } | null} */
  #ahead = null; // while one of those is on screen: the host's latest data
  #host;

  #bars = new Figure("bars");
  #curve = new Figure("curve", (setting) => this.#choose(setting));
  #title = element("p", { class: "title" });
  #readout = element("div", { class: "readout" });
  #caption = element("div", { class: "caption", "aria-live": "polite" });
  #hint = element("span", { class: "hint" });
  #notice = element("p", { class: "notice" });
  #steps = element("div", { class: "steps", role: "group", "aria-label": "Steps of the calculation" });
  #play = button("Play", () => this.act("play"), { class: "play" });
  #speed = element(
    "select",
    { "aria-label": "Speed", onchange: () => this.#speed.blur() },
    ...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed), speed === 1, speed === 1)),
  );
  #leave = button("‹ All clusters", () => this.#emit("focus", null), { class: "leave" });
  #reset = button("Undo my changes", () => this.#emit("command", { name: "reset" }));
  #hide = button("Hide scores", () => this.#emit("hide_scores", true), { class: "conceal" });
  /** @type {DoubtfulRows} */
  #doubtful = new DoubtfulRows(
    (isWanted) => this.#emit("doubtful", isWanted),
    (point) => this.#map.mark(point),
  );
  #map;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#map = new MapView(host, {
      answered: (answer) => this.#numbers(answer),
      idle: () => this.#paint(),
      chosen: (cluster) => this.#emit("focus", cluster),
      pointed: (row) => this.#doubtful.highlight(row),
      paired: (pair) => this.#emit("pair", pair),
    });
    this.#curve.root.onpointerover = ({ target }) => target instanceof SVGElement && this.#prepare(target);
    const back = button("‹", () => this.act("back"), { "aria-label": "Back" });
    const next = button("›", () => this.act("next"), { "aria-label": "Next" });
    const start = button("▶ See how it is worked out", () => this.act("play"), { class: "play" });
    const main = element(
      "div",
      { class: "main" },
      element("div", { class: "heading" }, this.#leave, this.#title, this.#reset, this.#hide),
      this.#map.root,
      element(
        "div",
        { class: "foot" },
        element("div", { class: "start" }, start, this.#hint, this.#notice),
        element("div", { class: "controls" }, back, this.#play, next, this.#steps, this.#speed),
        this.#caption,
        button("Reveal the scores", () => this.act("next"), { class: "reveal play" }),
      ),
    );
    const intro = element("p", { class: "intro" }, element("b", {}, "The Davies–Bouldin index"), PURPOSE);
    const panel = element(
      "div",
      { class: "panel" },
      this.#readout,
      this.#bars.root,
      this.#curve.root,
      this.#doubtful.root,
    );
    this.root = element("div", { class: "dbviz player" }, intro, main, panel);
    onClicker(
      (target) => this.#hasKeys(target),
      (action) => this.act(action),
      host.signal,
    );
  }

  /** @param {PlayerData} data */
  update(data) {
    if (this.#ahead) {
      this.#ahead.data = data;
      return;
    }
    const old = this.#data;
    [this.#data, this.#dark] = [data, isDark(this.root)]; // first, as reading a style after a change works them all out
    if (data.explorer?.family !== old.explorer?.family) this.#ready = new Map();
    if (data.script !== old.script) this.#load(JSON.parse(data.script));
    const { explorer } = data;
    const isConcealed = this.#script?.frames?.length === 0;
    if (explorer && !isConcealed && explorer.step !== this.#namedStep) this.#openAt(explorer.step);
    this.#title.textContent = data.title;
    this.root.dataset.title = data.chosen ? `${data.title} · one ${data.chosen}` : data.title;
    this.#leave.hidden = !data.chosen;
    this.#reset.hidden = !explorer?.edited;
    this.#hide.hidden = !explorer?.present || isConcealed;
    this.#map.isLive = Boolean(explorer) && !isConcealed;
    const isGrabbable = this.#script?.picture.layers.handles?.length && explorer;
    this.#hint.textContent = explorer ? `or ${isGrabbable ? "drag a cluster, " : ""}pick a line or a k` : "";
    this.#notice.textContent = explorer?.notice ?? "";
    const flags = {
      concealed: isConcealed,
      interactive: data.keys,
      introduced: Boolean(explorer && !explorer.present),
    };
    for (const [name, isSet] of Object.entries(flags)) this.root.classList.toggle(name, isSet);
    this.#doubtful.root.hidden = !explorer || explorer.present || isConcealed;
    this.#doubtful.show(explorer?.doubtful ?? null);
    this.#curve.root.hidden = !data.curve || Boolean(explorer?.doubtful);
    if (data.curve) this.#curve.show(data.curve, this.#dark);
    if (this.#map.isBusy) return;
    this.#paint((data.chosen === "pair") === (old.chosen === "pair") ? 0 : MOTION);
  }

  /** @param {string} action "next", "back" or "play" */
  async act(action) {
    if (!this.#script?.frames) await this.#host.emit("frames");
    if (!this.#frames.length) {
      if (action !== "back") this.#emit("hide_scores", false);
      return;
    }
    const [wasPlaying, last] = [this.#playing, this.#frames.length - 1];
    const here = this.#position;
    this.#stop();
    if (action === "back" && here) this.#go(here - 1);
    if (action === "next" && here !== last) this.#go((here ?? -1) + 1);
    if (action !== "play" || wasPlaying) return;
    this.#playing = true;
    this.#run(here === null || here === last ? 0 : here + 1, () => this.#frames.length - 1, REST);
  }

  /** One frame on or back, or in from that end. False if there is none. @param {number} by */
  turn(by, isEntering = false) {
    const position = ((isEntering ? null : this.#position) ?? (by > 0 ? -1 : this.#frames.length)) + by;
    if (!this.#frames[position]) return false;
    this.#stop();
    this.#go(position);
    return true;
  }

  get #frames() {
    return this.#script?.frames ?? [];
  }

  /** @param {string} type @param {unknown} value */
  #emit(type, value) {
    if (this.#data.keys) this.#host.emit(type, value);
  }

  /** Fetch the pictures for a column of the curve and its neighbours. @param {SVGElement} column */
  async #prepare(column) {
    const [ready, columns] = [this.#ready, [...this.#curve.svg.querySelectorAll("[data-setting]")]];
    const here = columns.indexOf(column);
    for (const near of here < 0 || !this.#data.explorer?.family ? [] : [here, here + 1, here - 1]) {
      const setting = Number(columns[near]?.getAttribute("data-setting"));
      if (!setting || ready.has(setting) || !column.matches(":hover")) continue;
      const answer = await this.#host.ask({ zoom: [1, 0, 0], setting });
      if (answer.curve) ready.set(setting, /** @type {Picture} */ (answer));
    }
  }

  /** @param {number} setting */
  async #choose(setting) {
    const picture = this.#position === null && !this.#map.isBusy && this.#ready.get(setting);
    if (!picture) return this.#emit("setting", setting);
    const [ahead, dark] = [{ data: this.#ahead?.data ?? this.#data }, this.#dark];
    this.#ahead = ahead;
    this.#map.show(picture, dark);
    this.#numbers(picture);
    this.#title.textContent = picture.title ?? "";
    if (picture.curve) this.#curve.show(picture.curve, dark);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))); // telling the host takes a frame
    await this.#host.emit("setting", setting);
    if (this.#ahead !== ahead) return;
    this.#ahead = null;
    this.update(ahead.data);
  }

  /**
   * The player that has the focus has the keys. With the focus in none, it is one that is mostly in view.
   * @param {Element} target
   */
  #hasKeys(target) {
    const { top, bottom, height } = this.root.getBoundingClientRect();
    const isInView = Math.min(bottom, innerHeight) - Math.max(top, 0) > Math.min(height, innerHeight) / 2;
    const owner = target.closest(".dbviz.player");
    return isInView && (owner ? owner === this.root : this.#data.keys);
  }

  /**
   * A new scene opens on the step that was showing, so a change of k can be watched at any stage.
   * @param {Script} script
   */
  #load(script) {
    const [old, position] = [this.#frames, this.#position];
    this.#script = script;
    if (!this.#playing) this.#stop();
    if (position === null || position === old.length - 1 || !script.frames?.length || script.opens_at !== null) {
      this.#stop();
      this.#position = script.opens_at;
    } else {
      const [first, last] = span(script.frames, old[position].step);
      this.#position = first < 0 ? null : Math.min(first + position - span(old, old[position].step)[0], last);
    }
    const names = [...new Set(this.#frames.map(({ step }) => step))];
    if (names.join("") === this.#steps.textContent) return;
    this.#steps.replaceChildren(...names.map((name) => button(name, () => this.#jump(name))));
  }

  /** @param {string} name */
  #openAt(name) {
    const last = this.#frames.findLastIndex(({ step }) => step.toLowerCase() === name);
    this.#stop();
    [this.#namedStep, this.#position] = [name, last < 0 ? null : last];
  }

  /** @param {string} step */
  #jump(step) {
    this.#stop();
    this.#run(span(this.#frames, step)[0], () => span(this.#frames, step)[1], REST / 5);
  }

  /** @param {number} position @param {() => number} end @param {number} rest */
  #run(position, end, rest) {
    this.#go(position);
    if (position >= end() || !this.root.isConnected) return this.#stop();
    const carryOn = () => this.#run(Math.min((this.#position ?? 0) + 1, this.#frames.length - 1), end, rest);
    this.#timer = setTimeout(carryOn, (MOTION + rest) / Number(this.#speed.value));
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#playing = false;
    this.#play.textContent = "Play";
  }

  /** @param {number} position */
  #go(position) {
    const hadFocus = this.#position === null && this.root.matches(":has(.start :focus)");
    this.#position = position;
    this.#play.textContent = this.#playing ? "Pause" : "Play";
    this.#paint(MOTION / Number(this.#speed.value));
    if (!hadFocus) return;
    this.#play.focus(); // the button that was pressed has just made way
    this.#caption.scrollIntoView({ block: "nearest" });
  }

  #paint(duration = 0) {
    if (!this.#script) return;
    const [{ picture, marks }, frames] = [this.#script, this.#frames];
    const [frame, dark] = [this.#position === null ? null : frames[this.#position], this.#dark];
    /** @param {number[]} numbers */
    const cited = (numbers) => numbers.map((number) => marks[number]);
    const isUnderWay = frame && (frame !== frames.at(-1) || this.#script.opens_at !== null);
    const layers = frame && Object.fromEntries(Object.entries(frame.layers).map(([name, some]) => [name, cited(some)]));
    this.#map.show(picture, dark, isUnderWay ? { ...layers, handles: [] } : null, duration);
    this.#map.flag(this.#data.explorer?.doubtful?.map(({ point }) => point) ?? []);
    this.#map.mark(this.#data.explorer?.point ?? null);
    this.#bars.show({ ...picture.bars, marks: frame ? cited(frame.bars) : picture.bars.marks }, dark, duration);
    setHtml(this.#readout, picture.readout);
    setHtml(this.#caption, frame?.caption ?? "");
    this.root.classList.toggle("at-rest", !frame);
    for (const chip of this.#steps.children) chip.ariaCurrent = chip.textContent === frame?.step ? "step" : null;
  }

  /** @param {Partial<Picture>} answer */
  #numbers({ bars, readout }) {
    this.#position = null; // the caption's sum is of the scene before the drag
    this.root.classList.add("at-rest");
    if (bars) this.#bars.show(bars, this.#dark);
    if (readout) setHtml(this.#readout, readout);
  }
}

/**
 * The first and last frame of a step.
 * @param {CitedFrame[]} frames
 * @param {string} name
 */
function span(frames, name) {
  return [frames.findIndex(({ step }) => step === name), frames.findLastIndex(({ step }) => step === name)];
}
