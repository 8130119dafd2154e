// @ts-check
// The map of the player and of the board: Python's picture, with grabbing, zooming and points that name their rows.
/** @import { Gesture, Host, Layers, Pair, Picture, PointCard, Question } from "./payloads.js" */
import { dataOf, element, setHtml } from "./dom.js";
import { Grab } from "./grab.js";
import { LayerStack } from "./layer-stack.js";
import { saveButtons } from "./saving.js";
import { Zoomer } from "./zoom.js";

const ZOOM_REST = 300; // milliseconds without zooming, after which the host is told
/** @type {Record<string, number>} */
const ROW_KEYS = { ".": 1, ",": -1 };
const KEY_HELP = "Keys: + and − zoom, arrows pan, 0 resets the view; comma and full stop go through the points.";

/**
 * @typedef {object} Listener
 * @property {(answer: Partial<Picture>) => unknown} answered Gets the numbers in the middle of a gesture.
 * @property {() => unknown} idle The map can be shown again.
 * @property {(cluster: number) => unknown} chosen
 * @property {() => number} [selected] The cluster that a tool acts on.
 * @property {(row: number | undefined) => unknown} [pointed] A point's card is on show, or none is.
 * @property {(pair: number[]) => unknown} [paired] A line was clicked.
 */

export class MapView {
  #stack = new LayerStack();
  #ring = element("div", { class: "point-ring" });
  #card = element("div", { class: "point-card", role: "status" });
  #flags = element("div", { class: "probe flags" });
  #probe = element("div", { class: "probe", hidden: "" }, this.#ring, this.#card);
  /** @type {PointCard | null} */
  #point = null;
  /** @type {PointCard | null} */
  #marked = null;
  #unanswered = 0; // gestures and zooms that are on screen, but not yet in the host's data
  #zoomTimer = 0;
  #dark = false;
  #isFinished = true; // showing the picture itself, not a frame of its build-up
  #host;
  #listener;
  #zoomer;

  /** @param {Host} host @param {Listener} listener */
  constructor(host, listener) {
    this.#host = host;
    this.#listener = listener;
    const [stack, { signal }] = [this.#stack, host];
    this.grab = new Grab(
      stack,
      {
        during: (gesture) => this.#during(gesture),
        done: (gesture) => this.#done(gesture),
        cancelled: () => this.#settle(),
        chosen: listener.chosen,
      },
      signal,
    );
    this.#zoomer = new Zoomer(stack, { zoomed: () => this.#zoomed(), tapped: (event) => this.#tapped(event) }, signal);
    const buttons = element(
      "div",
      { class: "map-buttons" },
      saveButtons("map", () => stack.toSvg()),
      this.#zoomer.buttons,
    );
    this.root = element("div", { class: "figure map" }, element("div", { class: "canvas" }, stack.root), buttons);
    stack.root.append(this.#flags, this.#probe);
    stack.root.onpointermove = (event) => this.#hover(event);
    stack.root.onpointerleave = () => this.#showPoint(this.#marked);
    stack.root.onkeydown = ({ key }) => ROW_KEYS[key] && this.#askPoint({ step: ROW_KEYS[key], row: this.#point?.row });
    stack.root.onblur = () => this.#showPoint(this.#marked);
  }

  /** Whether the host can answer questions about this map. @param {boolean} isLive */
  set isLive(isLive) {
    this.#zoomer.enabled = isLive;
    this.root.classList.toggle("live", isLive);
    this.#stack.root.tabIndex = isLive ? 0 : -1;
  }

  /** While this holds, the host's data is older than what is on screen. */
  get isBusy() {
    return Boolean(this.grab.gesture || this.#unanswered || this.#zoomTimer);
  }

  /**
   * @param {Picture} picture
   * @param {boolean} dark
   * @param {Layers | null} frame Layers to show in place of the picture's own.
   */
  show(picture, dark, frame = null, duration = 0) {
    [this.#dark, this.#isFinished] = [dark, !frame];
    this.#stack.root.ariaDescription = [picture.description, this.#zoomer.enabled ? KEY_HELP : ""].join(" ");
    this.#stack.arrange(picture);
    this.#stack.paint({ ...picture.layers, ...frame }, dark, duration);
    this.#zoomer.zoom = picture.zoom;
  }

  /** @param {PointCard | null} point It stays named while the pointer is on no other. */
  mark(point) {
    this.#marked = point;
    this.#showPoint(point);
  }

  /** @param {PointCard[]} points They are ringed. */
  flag(points) {
    this.#flags.replaceChildren(...points.map((point) => this.#place(element("div", { class: "point-ring" }), point)));
  }

  /** @param {HTMLElement} node @param {PointCard} point */
  #place(node, { at }) {
    node.style.setProperty("--across", String(at[0] / this.#stack.size[0]));
    node.style.setProperty("--down", String(at[1] / this.#stack.size[1]));
    return node;
  }

  /** Pixels are of the picture as it is drawn now, so whatever holds any says how that is. */
  get #picture() {
    return { zoom: this.#zoomer.zoom, size: this.#stack.size };
  }

  /** @param {Omit<Question, "zoom">} question */
  #ask(question) {
    return this.#host.ask({ ...this.#picture, ...question });
  }

  /** @param {string} type @param {unknown} value */
  async #report(type, value) {
    this.#unanswered += 1;
    this.root.ariaBusy = "true";
    await this.#host.emit(type, value);
    this.#unanswered -= 1;
    this.#settle();
  }

  #settle() {
    if (!this.#unanswered) this.root.ariaBusy = null;
    this.root.classList.toggle("dragging", Boolean(this.grab.gesture));
    if (!this.isBusy) this.#listener.idle();
  }

  /** @param {Gesture} gesture */
  async #during(gesture) {
    this.root.classList.add("dragging");
    const answer = await this.#ask({ gesture });
    if (!answer.layers || gesture !== this.grab.gesture) return;
    this.#stack.paint(answer.layers, this.#dark);
    this.#listener.answered(answer);
  }

  /** @param {Gesture} gesture */
  #done(gesture) {
    this.root.classList.remove("dragging");
    this.#stack.setDown();
    this.#reportZoom();
    const cluster = gesture.cluster ?? this.#listener.selected?.() ?? null;
    this.#report("gesture", { ...this.#picture, gesture: { ...gesture, cluster } });
  }

  async #zoomed() {
    clearTimeout(this.#zoomTimer);
    this.#zoomTimer = setTimeout(() => this.#reportZoom(), ZOOM_REST);
    this.#showPoint(null);
    this.flag([]);
    const answer = this.#isFinished ? await this.#ask({}) : {};
    if (!answer.layers || !this.isBusy || this.grab.gesture) return;
    this.#stack.arrange(/** @type {Picture} */ (answer));
    this.#stack.paint(answer.layers, this.#dark);
    this.#stack.preview(this.#zoomer.zoom);
  }

  #reportZoom() {
    if (!this.#zoomTimer) return;
    clearTimeout(this.#zoomTimer);
    this.#zoomTimer = 0;
    this.#report("zoom", this.#zoomer.zoom);
  }

  /** @param {PointerEvent} event */
  #tapped(event) {
    const { cluster, pair } = dataOf(event);
    if (cluster) this.#listener.chosen(Number(cluster));
    else if (pair && this.#listener.paired) this.#listener.paired(pair.split("-").map(Number));
    else if (this.#zoomer.enabled) this.#askPoint({ at: this.#stack.position(event) }, true);
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    if (event.pointerType === "touch") return;
    const { cluster, pair } = dataOf(event);
    const isFree = !(cluster || pair || event.buttons || this.isBusy) && this.grab.tool === "grab";
    if (isFree) this.#askPoint({ at: this.#stack.position(event) });
    else if (this.#point) this.#showPoint(null);
  }

  /** @param {{ at?: Pair, step?: number, row?: number }} where */
  async #askPoint(where, mark = false) {
    if (!this.#zoomer.enabled) return;
    if (mark) this.#host.emit("pin", { ...this.#picture, at: where.at });
    const { point } = await this.#ask(where);
    if (point !== undefined && this.#stack.root.matches(":hover, :focus")) this.#showPoint(point ?? this.#marked);
  }

  /** @param {PointCard | null} point */
  #showPoint(point) {
    this.#point = point;
    this.#listener.pointed?.(point?.row);
    this.#probe.hidden = !point;
    if (!point) return;
    this.#place(this.#probe, point);
    this.#card.classList.toggle("leftward", point.at[0] > this.#stack.size[0] / 2);
    setHtml(this.#card, point.html);
  }
}
