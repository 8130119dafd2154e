// @ts-check
// The map with its build-up, the readout, the bars and the curve.
/** @import { Choice, CitedFrame, Host, Picture, PlayerData, Script } from "./payloads.js" */
import { onClicker } from "./clicker.js";
import { button, element, isDark, patchHtml, setHtml } from "./dom.js";
import { DoubtfulRows } from "./doubtful.js";
import { Figure } from "./figure.js";
import { MapView } from "./map.js";

const MOTION = 900; // milliseconds at normal speed
const REST = 1500;
const FINGER = matchMedia("(any-pointer: coarse)"); // it gives no warning of where it will land
const IDLE = 200; // milliseconds without news, after which pictures are fetched for it
const SPEEDS = [0.5, 1, 2, 4];
const PURPOSE = " scores how well points are split into clusters. It is low when the clusters are tight and far apart.";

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
  #ready = new Map(); // for settings that may be chosen next
  /** @type {{ data: PlayerData } | null} */
  #ahead = null; // while one of those is on screen and the host has yet to catch up: its latest data
  /** @type {Choice | null} */
  #slider = null; // where it stands, until the host's data has caught up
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
    const { signal } = host;
    addEventListener("pointerover", (event) => this.#prepare(event.target), { signal });
    addEventListener("focusin", (event) => this.#prepare(event.target), { signal });
    addEventListener("dbviz-choice", (event) => this.#slid(/** @type {CustomEvent} */ (event).detail), { signal });
    // A slider that is let go where it began reports nothing.
    const takeBack = () => this.#slider && !this.#slider.isFinal && this.update(this.#data);
    addEventListener("pointerup", () => setTimeout(takeBack), { signal });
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
    this.root = element("div", { class: "dbviz player" }, intro, main, element("div", { class: "panel-place" }, panel));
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
    this.#slider = null;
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
    this.#bars.root.hidden = Boolean(explorer?.doubtful);
    this.#curve.root.hidden = !data.curve || Boolean(explorer?.doubtful);
    if (data.curve) this.#curve.show(data.curve, this.#dark);
    if (FINGER.matches) setTimeout(() => this.#data === data && this.#fetchEach(this.#columns), IDLE);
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

  /**
   * Fetch pictures before they are chosen: for a column of the curve and its neighbours, or for all of a slider.
   * @param {EventTarget | null} control
   */
  #prepare(control) {
    if (!(control instanceof Element && control.matches("[data-setting], [type=range]"))) return;
    const columns = this.#columns;
    const here = columns.indexOf(control);
    const wanted = here < 0 ? columns : [control, columns[here + 1], columns[here - 1]].filter(Boolean);
    this.#fetchEach(wanted, () => control.matches(":hover, :focus"));
  }

  get #columns() {
    return [...this.#curve.svg.querySelectorAll("[data-setting]")];
  }

  /** It gives way to a drag, and to the picture that the slider waits for. @param {Element[]} columns */
  async #fetchEach(columns, isWanted = () => true) {
    for (const column of columns) {
      if (!isWanted() || this.#slider || this.#map.isBusy) return;
      await this.#fetch(Number(column.getAttribute("data-setting")));
    }
  }

  /** @param {number} setting */
  async #fetch(setting) {
    const ready = this.#ready;
    if (ready.has(setting) || !this.#data.explorer?.family || !this.root.isConnected) return;
    const answer = await this.#host.ask({ zoom: [1, 0, 0], setting });
    if (answer.curve) ready.set(setting, /** @type {Picture} */ (answer));
  }

  /** False if its picture is not held, or cannot stand in for what is on screen. @param {number} setting */
  #showHeld(setting) {
    const picture = this.#ready.get(setting);
    if (!picture || this.#position !== null || this.#map.isBusy || !this.root.isConnected) return false;
    this.#map.show(picture, this.#dark);
    this.#map.flag([]);
    this.#numbers(picture);
    this.#title.textContent = picture.title ?? "";
    if (picture.curve) this.#curve.show(picture.curve, this.#dark);
    return true;
  }

  /** The map follows the slider while it is dragged. @param {Choice} choice */
  async #slid(choice) {
    if (choice.event !== "setting") return;
    const setting = Number(choice.value);
    this.#slider = choice;
    if (choice.isFinal) {
      if (this.#showHeld(setting)) choice.reported = this.#reportShown(setting);
      return;
    }
    await this.#fetch(setting);
    if (this.#slider?.value === choice.value) this.#showHeld(setting);
  }

  /** @param {number} setting */
  #choose(setting) {
    return this.#showHeld(setting) ? this.#reportShown(setting) : this.#emit("setting", setting);
  }

  /** @param {number} setting */
  async #reportShown(setting) {
    const ahead = { data: this.#ahead?.data ?? this.#data };
    this.#ahead = ahead;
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
    if (!script.frames && this.#position !== null) {
      this.#host.emit("frames"); // a host that has only just started does not know that they are being watched
      return;
    }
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
    const named = isUnderWay ? undefined : this.#data.explorer; // a card would cover the build-up
    this.#map.flag(named?.doubtful?.map(({ point }) => point) ?? []);
    this.#map.mark(named?.point ?? null);
    this.#bars.show({ ...picture.bars, marks: frame ? cited(frame.bars) : picture.bars.marks }, dark, duration);
    patchHtml(this.#readout, picture.readout);
    setHtml(this.#caption, frame?.caption ?? "");
    this.root.classList.toggle("at-rest", !frame);
    for (const chip of this.#steps.children) chip.ariaCurrent = chip.textContent === frame?.step ? "step" : null;
  }

  /** @param {Partial<Picture>} answer */
  #numbers({ bars, readout }) {
    this.#position = null; // the caption's sum is of the scene before the drag
    this.root.classList.add("at-rest");
    if (bars) this.#bars.show(bars, this.#dark);
    if (readout) patchHtml(this.#readout, readout);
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
