// Draws a Plotly figure in place, without the flash of a remount, and reports clicks.
import { themed } from "./dom.js";

let loading;

function plotly() {
  loading ??= window.Plotly
    ? Promise.resolve()
    : new Promise((onload, onerror) => {
        const src = new URL("plotly.min.js", import.meta.url);
        document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
      });
  return loading.then(() => window.Plotly);
}

function recoloured(value, dark, name = "") {
  if (Array.isArray(value)) return value.map((item) => recoloured(item, dark, name));
  if (typeof value === "string") return name.endsWith("color") ? themed(value, dark) : value;
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, recoloured(item, dark, key)]));
}

const afterPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export class Plot {
  #wanted = {};
  #drawn = "";

  constructor(node) {
    this.node = node;
    node.setAttribute("role", "img");
    new ResizeObserver(() => this.#draw()).observe(node);
  }

  /** `json` is a figure from dbviz.figures.charts; `onPick` gets the x of a clicked point. */
  show(json, dark, onPick) {
    this.#wanted = { json, dark };
    this.onPick = onPick;
    this.node.classList.toggle("pickable", Boolean(onPick));
    this.node.setAttribute("aria-label", JSON.parse(json).layout.meta.summary);
    this.#draw();
  }

  async #draw() {
    if (!this.#wanted.json) return;
    await afterPaint(); // the map goes first
    const Plotly = await plotly();
    const { node } = this;
    const { json, dark } = this.#wanted;
    const size = { width: node.clientWidth, height: node.clientHeight };
    const type = Math.round(parseFloat(getComputedStyle(node).fontSize));
    const state = JSON.stringify([size, dark, type]) + json;
    if (!size.width || !size.height || state === this.#drawn) return;
    this.#drawn = state;
    const { data, layout } = recoloured(JSON.parse(json), dark);
    enlarge(layout, type / layout.font.size);
    const config = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };
    await Plotly.react(node, data, { ...layout, ...size }, config);
    node.removeAllListeners("plotly_click");
    node.on("plotly_click", ({ points }) => this.onPick?.(Number(points[0].x)));
  }

  async toSvg() {
    const url = await (await plotly()).toImage(this.node, { format: "svg", width: null, height: null });
    const svg = decodeURIComponent(url.slice(url.indexOf(",") + 1));
    return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  }
}

/** Type follows the page's, which grows for presenting. */
function enlarge(layout, factor) {
  for (const font of [layout.font, layout.title.font, layout.xaxis.tickfont, layout.yaxis.tickfont]) font.size *= factor;
  layout.margin.t *= factor;
}
