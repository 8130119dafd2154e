// @ts-check
// A map's layers, each its own <svg>, so that one can be slid or repainted without the rest.
/** @import { Layers, Pair, Picture, Zoom } from "./payloads.js" */
import { element, svgElement } from "./dom.js";
import { flatten } from "./saving.js";
import { Stage } from "./stage.js";

/** @param {number} part @param {number} whole */
const percent = (part, whole) => `${(100 * part) / whole}%`;

export class LayerStack {
  #world = element("div", { class: "world" }); // all layers but the legend
  #window = element("div", { class: "window" }, this.#world);
  root = element("div", { class: "layer-stack", role: "group" }, this.#window);
  /** @type {Map<string, Stage>} */
  #layers = new Map();
  /** @type {Pair} */
  size = [1, 1];
  /** @type {Zoom} */
  #drawnAt = [1, 0, 0];
  #box = [0, 0, 1, 1]; // of the window

  /**
   * Make room for a whole picture.
   * @param {Picture} picture
   */
  arrange({ size, window: [left, top, right, bottom], zoom, summary, layers }) {
    const [width, height] = size;
    [this.size, this.#drawnAt, this.root.ariaLabel] = [size, zoom, summary];
    this.root.parentElement?.style.setProperty("--ratio", String(width / height));
    this.#box = [left, top, right, bottom];
    const edges = [top - 1, width - right - 1, height - bottom - 1, left - 1];
    this.#window.style.clipPath = `inset(${edges.map((edge, side) => percent(edge, size[1 - (side % 2)])).join(" ")})`;
    for (const [name, { svg }] of this.#layers) {
      if (name in layers) continue;
      svg.remove();
      this.#layers.delete(name);
    }
    let below = null;
    for (const name in layers) {
      let stage = this.#layers.get(name);
      if (!stage) {
        stage = new Stage(svgElement("svg", { "data-layer": name, "aria-hidden": name !== "handles" }));
        this.#layers.set(name, stage);
        if (name === "legend") this.root.append(stage.svg);
        else if (below) below.after(stage.svg);
        else this.#world.prepend(stage.svg);
      }
      stage.describe({ size, summary: "" });
      if (name !== "legend") below = stage.svg;
    }
    for (const node of this.root.querySelectorAll(".carried, [data-layer=handles] > [style]")) {
      node.classList.remove("carried");
      if (node instanceof SVGElement) node.style.translate = "";
    }
  }

  /** @param {Layers} layers @param {boolean} dark */
  paint(layers, dark, duration = 0) {
    for (const name in layers) this.#layers.get(name)?.paint(layers[name], dark, duration);
  }

  /**
   * Stretch what is drawn to look like another zoom, until Python has laid that one out.
   * @param {Zoom} zoom
   */
  preview([factor, across, down]) {
    const [drawn, drawnAcross, drawnDown] = this.#drawnAt;
    const scale = factor / drawn;
    const shift = [
      percent(across - scale * drawnAcross, this.size[0]),
      percent(down - scale * drawnDown, this.size[1]),
    ];
    this.#world.style.transform = `translate(${shift.join()}) scale(${scale})`;
  }

  /**
   * A cluster's points and handles follow the pointer at once; the lines and numbers follow from Python.
   * @param {number} cluster
   * @param {Pair} shift
   */
  carry(cluster, [across, down]) {
    const translate = `${percent(across, this.size[0])} ${percent(down, this.size[1])}`;
    for (const name of [`points-${cluster}`, "handles"]) {
      const svg = this.#layers.get(name)?.svg;
      svg?.classList.toggle("carried", true);
      svg?.style.setProperty("translate", translate);
    }
    // Sliding a whole layer takes no painting, so the other clusters' handles go along, unseen.
    for (const node of this.#layers.get("handles")?.svg.children ?? []) {
      node.classList.toggle("carried", node.getAttribute("data-cluster") === String(cluster));
    }
  }

  /** The carried handles stay where they were let go, and the others can be grabbed again. */
  setDown() {
    const svg = this.#layers.get("handles")?.svg;
    if (!svg?.classList.contains("carried")) return;
    for (const node of svg.querySelectorAll(".carried")) node.setAttribute("style", svg.style.cssText);
    svg.classList.remove("carried");
    svg.style.translate = "";
  }

  /**
   * From the screen to the drawing's pixels.
   * @param {{ clientX: number, clientY: number }} event
   * @param {DOMRect} box Where the stack is. Asking for it in the middle of a frame has the page laid out twice.
   * @returns {Pair}
   */
  position({ clientX, clientY }, { left, top, width } = this.root.getBoundingClientRect()) {
    /** @param {number} offset */
    const scaled = (offset) => Math.round((100 * offset * this.size[0]) / width) / 100;
    return [scaled(clientX - left), scaled(clientY - top)];
  }

  toSvg() {
    return flatten(
      [...this.root.querySelectorAll("svg")].filter(({ dataset }) => dataset.layer !== "handles"),
      this.#box,
    );
  }
}
