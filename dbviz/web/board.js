// The Playground's board. It reports gestures in the drawing's pixels and shows what Python makes of them.
import { component, element, isDark, setHtml } from "./dom.js";
import { line } from "./line.js";
import { flatten, saveButtons } from "./saving.js";
import { Stage } from "./stage.js";

const TOOLS = {
  grab: ["Grab", "Drag a centroid to move its cluster, its ring to resize it, or its diamond to stretch and turn it."],
  point: ["Move point", "Drag one point. It stays in its cluster."],
  add: ["Add", "Click to add a point to the chosen cluster."],
  reassign: ["Reassign", "Click or sweep over points to give them to the chosen cluster."],
  erase: ["Erase", "Click or sweep over points to delete them."],
  paint: ["Paint cluster", "Click or draw to paint a new cluster."],
};
const KEY_HELP = "Keys: Tab to a cluster, then arrows move it, + and − resize, [ and ] turn, < and > stretch.";
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS = { "+": "widen", "=": "widen", "-": "tighten", "−": "tighten", "[": "left", "]": "right", ">": "lengthen", "<": "shorten" };
const STROKES = new Set(["paint", "erase", "reassign"]); // these need the whole path, not only its ends
const MOST_STROKE_POINTS = 400;

class Board {
  #layers = new Map();
  #unanswered = []; // finished gestures that Python has not yet acknowledged
  #drag = null;
  #latest = 0;

  constructor() {
    const tool = ([name, [label]]) => element("button", { type: "button", "data-tool": name, onclick: () => this.#choose(name) }, label);
    this.tools = element("div", { class: "steps", role: "group", "aria-label": "Tools" }, ...Object.entries(TOOLS).map(tool));
    this.sheet = element("div", { class: "sheet", role: "group" });
    this.bars = new Stage(element("svg", { role: "img" }));
    this.hint = element("p", { class: "hint" });
    this.readout = element("div", { class: "readout" });
    this.story = element("div", { class: "story", "aria-live": "polite" });
    const picture = () => flatten(...[...this.sheet.children].filter((svg) => svg.dataset.layer !== "handles"));
    this.root = element(
      "div",
      { class: "dbviz board" },
      element(
        "div",
        { class: "main" },
        element("div", { class: "controls" }, this.tools),
        element("div", { class: "figure map" }, this.sheet, saveButtons("board", picture)),
        this.hint,
      ),
      element(
        "div",
        { class: "panel" },
        this.readout,
        element("div", { class: "figure bars" }, this.bars.svg, saveButtons("bars", () => flatten(this.bars.svg))),
        this.story,
        element("p", { class: "status" }, KEY_HELP),
      ),
    );
    line.onAnswer = (answer) => answer.layers && answer.id === this.#drag?.id && this.#show(answer);
    this.#choose("grab");
    this.sheet.onpointerdown = (event) => this.#begin(event);
    this.sheet.onkeydown = (event) => this.#press(event);
    // On the window, so that a drag survives a remount and leaving the board.
    addEventListener("pointermove", (event) => this.#follow(event));
    addEventListener("pointerup", (event) => this.#end(event, true));
    addEventListener("pointercancel", (event) => this.#end(event, false));
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#drag && this.#end(this.#drag, false));
  }

  update(data, _emit, setState) {
    if (data.token !== this.data?.token) this.#unanswered = [];
    [this.data, this.setState, this.dark] = [data, setState, isDark(this.root)];
    this.#latest = Math.max(this.#latest, data.answered);
    this.#unanswered = this.#unanswered.filter(({ id }) => id > data.answered);
    this.#settle();
  }

  /** Show Python's board, unless a gesture that it does not yet include is on screen. */
  #settle() {
    const picture = JSON.parse(this.data.picture);
    if (this.#drag?.moved || this.#unanswered.some(({ dragged }) => dragged)) {
      return this.#layers.get("shade")?.paint(picture.layers.shade, this.dark);
    }
    for (const [name, { svg }] of this.#layers) {
      if (name in picture.layers) continue;
      svg.remove();
      this.#layers.delete(name);
    }
    let previous = null;
    for (const name in picture.layers) {
      if (!this.#layers.has(name)) {
        const svg = element("svg", name === "handles" ? { "data-layer": name } : { "data-layer": name, "aria-hidden": true });
        this.#layers.set(name, new Stage(svg));
        previous ? previous.after(svg) : this.sheet.prepend(svg);
      }
      this.#layers.get(name).describe({ size: picture.size });
      previous = this.#layers.get(name).svg;
    }
    for (const node of this.sheet.querySelectorAll(".carried")) {
      node.classList.remove("carried");
      node.style.translate = "";
    }
    this.sheet.ariaLabel = picture.summary;
    this.#show(picture);
  }

  #show({ layers, bars, readout, story }) {
    for (const name in layers) this.#layers.get(name)?.paint(layers[name], this.dark);
    this.bars.describe(bars);
    this.bars.paint(bars.marks, this.dark);
    setHtml(this.readout, readout);
    setHtml(this.story, story);
  }

  #choose(tool) {
    this.root.dataset.tool = tool;
    this.hint.textContent = TOOLS[tool][1];
    for (const button of this.tools.children) button.ariaPressed = button.dataset.tool === tool;
  }

  #send(gesture, dragged = false) {
    this.#unanswered.push({ id: ++this.#latest, gesture, dragged });
    this.setState("gestures", this.#unanswered.map(({ id, gesture }) => ({ id, ...gesture })));
  }

  #position({ clientX, clientY }, toScreen) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
    return [x, y].map((value) => Math.round(value * 100) / 100);
  }

  #begin(event) {
    if (event.button || this.#drag) return;
    const handle = event.target.closest("[data-gesture]");
    const { tool } = this.root.dataset;
    if (!handle && tool === "grab") return;
    event.preventDefault();
    const cluster = handle ? Number(handle.dataset.cluster) : null;
    const kind = handle?.dataset.gesture ?? tool;
    const grip = handle && this.sheet.querySelector(`[data-gesture=move][data-cluster="${cluster}"]`);
    grip?.focus({ preventScroll: true, focusVisible: false });
    const toScreen = this.#layers.get("handles").svg.getScreenCTM();
    const path = [this.#position(event, toScreen)];
    const reach = grip && JSON.parse(grip.dataset.reach);
    this.#drag = { id: event.timeStamp, pointerId: event.pointerId, toScreen, reach, moved: false, gesture: { kind, cluster, path } };
    if (handle && cluster !== this.data.selected) this.#send({ kind: "select", cluster, path });
  }

  #follow(event) {
    const drag = this.#drag;
    if (event.pointerId !== drag?.pointerId) return;
    const { kind, cluster, path } = drag.gesture;
    const here = this.#position(event, drag.toScreen);
    const step = Math.hypot(here[0] - path.at(-1)[0], here[1] - path.at(-1)[1]);
    if (step < 3 && (!drag.moved || STROKES.has(kind))) return;
    if (!STROKES.has(kind)) path[1] = here;
    else if (path.length < MOST_STROKE_POINTS) path.push(here);
    drag.moved = true;
    this.root.classList.add("dragging");
    if (kind === "move") this.#carry(cluster, [0, 1].map((axis) => Math.min(Math.max(here[axis] - path[0][axis], drag.reach[axis][0]), drag.reach[axis][1])));
    line.ask({ id: drag.id, gesture: drag.gesture });
  }

  /** The points and handles follow the pointer at once; the lines and numbers follow from Python. */
  #carry(cluster, [dx, dy]) {
    const slide = (node, scale) => {
      node.classList.add("carried");
      node.style.translate = `${dx * scale}px ${dy * scale}px`;
    };
    slide(this.#layers.get(`points-${cluster}`).svg, this.#drag.toScreen.a);
    for (const node of this.#layers.get("handles").svg.querySelectorAll(`[data-cluster="${cluster}"]`)) slide(node, 1);
  }

  #end({ pointerId }, keep) {
    const drag = this.#drag;
    if (!drag || pointerId !== drag.pointerId) return;
    this.#drag = null;
    this.root.classList.remove("dragging");
    if (keep && (drag.moved || drag.gesture.cluster === null)) this.#send(drag.gesture, true);
    else if (drag.moved) this.#settle();
  }

  #press(event) {
    const cluster = Number(event.target.dataset.cluster);
    const nudge = NUDGES[event.key]?.map((sign) => sign * (event.shiftKey ? 40 : 10));
    const kind = nudge ? "move" : event.key === "Enter" || event.key === " " ? "select" : KEYS[event.key];
    if (!kind || this.#drag || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#send({ kind, cluster, path: [[0, 0], nudge ?? [0, 0]] });
  }
}

export default component(() => new Board());
