// @ts-check
// The Playground's board: the map, with tools to edit it and an account of each edit.
/** @import { BoardData, Host, Picture } from "./payloads.js" */
import { button, element, isDark, patchHtml } from "./dom.js";
import { Figure } from "./figure.js";
import { MapView } from "./map.js";
import { Player } from "./player.js";

/** @type {Record<string, [label: string, hint: string]>} */
const TOOLS = {
  grab: ["Grab", "Drag a centroid to move, a ring to resize, or a diamond to stretch and turn."],
  point: ["Move point", "Drag one point. It stays in its cluster."],
  add: ["Add", "Click to add a point to this cluster."],
  reassign: ["Reassign", "Click or sweep over points to give them to this cluster."],
  erase: ["Erase", "Click or sweep over points to delete them."],
  paint: ["Paint cluster", "Click or draw to paint a new cluster."],
};
const SHADINGS = { "": "nothing", dbi: "the DBI if it moved", rival: "its rival if it moved" };
const KEY_HELP = "Keys: Tab to a cluster, then arrows move it, + and − resize, [ and ] turn, < and > stretch.";

/** @param {(Node | string)[]} parts They stay on one line. */
const group = (...parts) => element("span", { class: "group" }, ...parts);

export class Board {
  /** @type {BoardData | null} */
  #data = null;
  #dark = false;
  #host;
  #map;
  #kmeans;
  #editing;
  #watching;
  #options;
  #bars = new Figure("bars");
  #readout = element("div", { class: "readout" });
  #story = element("div", { class: "story", "aria-live": "polite" });
  #hint = element("p", { class: "hint" });
  #tools = element(
    "div",
    { class: "steps", role: "group", "aria-label": "Tools" },
    ...Object.entries(TOOLS).map(([name, [label]]) => button(label, () => this.#choose(name), { "data-tool": name })),
  );
  #cluster = element("select", {
    "aria-label": "Chosen cluster",
    onchange: () => this.#host.emit("select", Number(this.#cluster.value)),
  });
  #into = element("select", { "aria-label": "Cluster to merge into" });
  #shading = element(
    "select",
    { onchange: () => this.#host.emit("shading", this.#shading.value || null) },
    ...Object.entries(SHADINGS).map(([name, label]) => new Option(label, name)),
  );

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#map = new MapView(host, {
      answered: (answer) => this.#numbers(answer),
      idle: () => this.#paint(),
      chosen: (cluster) => {
        this.#cluster.value = String(cluster);
        host.emit("select", cluster);
      },
      selected: () => Number(this.#cluster.value),
    });
    this.#map.isLive = true;
    this.#options = this.#makeOptions();
    const watch = button("Watch k-means", () => host.emit("watch", 1), { class: "play" });
    const actions = element(
      "div",
      { class: "controls" },
      this.#tools,
      group(
        watch,
        this.#command("Re-cluster", "recluster", "The best of ten k-means runs, on the points as they now lie"),
      ),
      group(
        this.#command("Undo", "undo", "Ctrl+Z"),
        this.#command("Redo", "redo", "Ctrl+Shift+Z"),
        this.#command("Reset", "reset"),
      ),
    );
    const options = element("div", { class: "tool-options" }, ...Object.values(this.#options), this.#hint);
    const keys = element("p", { class: "status keys" }, KEY_HELP);
    const panel = element("div", { class: "panel" }, this.#readout, this.#bars.root, this.#story, keys);
    this.#editing = element(
      "div",
      { class: "dbviz board" },
      element("div", { class: "toolbar" }, actions, options),
      element("div", { class: "main" }, this.#map.root),
      element("div", { class: "panel-place" }, panel),
    );
    this.#kmeans = new Player({ ...host, emit: async () => {} });
    const keep = () => {
      this.#obey("settle");
      host.emit("watch", null);
    };
    const choices = element(
      "div",
      { class: "controls" },
      button("‹ Back to the board", () => host.emit("watch", null), { class: "leave" }),
      button("Another start", () => host.emit("watch", (this.#data?.start ?? 0) + 1)),
      button("Keep the clusters it ends on", keep),
    );
    this.#watching = element("div", { class: "dbviz watching", hidden: "" }, choices, this.#kmeans.root);
    this.root = element("div", {}, this.#editing, this.#watching);
    this.#choose("grab");
    addEventListener("keydown", (event) => this.#shortcut(event), { signal: host.signal });
  }

  #makeOptions() {
    return {
      cluster: group("Cluster", this.#cluster),
      changes: group(this.#command("Delete", "delete"), this.#command("Merge into", "merge"), this.#into),
      shading: element("label", { class: "group" }, "Shade by", this.#shading),
    };
  }

  /** @param {string} label @param {string} name */
  #command(label, name, title = "") {
    // After these two the next cluster is chosen, which the second half of a double click must not remove.
    const removesCluster = name === "delete" || name === "merge";
    /** @param {MouseEvent} event */
    const onclick = ({ detail }) => (removesCluster && detail > 1) || this.#obey(name);
    return element("button", { type: "button", onclick, "data-command": name, title }, label);
  }

  /** @param {BoardData} data */
  update(data) {
    const old = this.#data;
    this.#data = data;
    [this.#editing.hidden, this.#watching.hidden] = [Boolean(data.kmeans), !data.kmeans];
    if (data.kmeans) this.#kmeans.update(data.kmeans);
    /** @param {BoardData | null} shown */
    const menus = (shown) => JSON.stringify([shown?.names, shown?.selected, shown?.rival]);
    if (menus(data) !== menus(old)) {
      /** @param {number} chosen */
      const options = (chosen) =>
        data.names.map((name, code) => new Option(name, String(code), false, code === chosen));
      this.#cluster.replaceChildren(...options(data.selected));
      this.#into.replaceChildren(...options(data.rival).filter((_, code) => code !== data.selected));
    }
    this.#shading.value = data.shading ?? "";
    // A disabled button would lose the focus.
    for (const node of this.root.querySelectorAll("[data-command]")) {
      node.ariaDisabled = String(data.unavailable.includes(node.getAttribute("data-command") ?? ""));
    }
    this.#showOptions();
    if (!this.#map.isBusy) this.#paint();
    if (old && !old.kmeans !== !data.kmeans) this.#bringIntoView();
  }

  /** On a phone, the map of one view is not where the other's was. */
  #bringIntoView() {
    const shown = this.#data?.kmeans ? this.#watching : this.#editing;
    for (const part of [shown.querySelector(".foot"), shown.querySelector(".map")]) {
      part?.scrollIntoView({ block: "nearest" });
    }
  }

  /** Only those that apply to the tool. A shading that is on can always be turned off. */
  #showOptions() {
    const [{ cluster, changes, shading }, { tool }] = [this.#options, this.#map.grab];
    cluster.hidden = !(["grab", "add", "reassign"].includes(tool) || this.#shading.value);
    changes.hidden = tool !== "grab";
    shading.hidden = tool !== "grab" && !this.#shading.value;
  }

  #paint() {
    if (!this.#data) return;
    /** @type {Picture} */
    const picture = JSON.parse(this.#data.picture);
    this.#dark = isDark(this.root);
    this.#map.show(picture, this.#dark);
    this.#numbers(picture);
  }

  /** @param {Partial<Picture>} picture */
  #numbers({ bars, readout = "", story = "" }) {
    if (bars) this.#bars.show(bars, this.#dark);
    patchHtml(this.#readout, readout);
    patchHtml(this.#story, story);
  }

  /** @param {string} tool */
  #choose(tool) {
    this.#map.grab.tool = tool;
    this.#editing.dataset.tool = tool;
    this.#hint.textContent = TOOLS[tool][1];
    this.#showOptions();
    for (const node of this.#tools.children) node.ariaPressed = String(node.getAttribute("data-tool") === tool);
  }

  /** @param {string} name */
  #obey(name) {
    const [cluster, into] = [Number(this.#cluster.value), Number(this.#into.value)];
    this.#host.emit("command", { name, cluster, into, start: this.#data?.start ?? 0 });
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const [key, { target }] = [event.key.toLowerCase(), event];
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || event.defaultPrevented) return;
    const owner = target instanceof Element && target.closest(".dbviz.board, textarea, input:not([type=range])");
    if (!this.root.isConnected || this.#editing.hidden || (owner && owner !== this.#editing)) return;
    event.preventDefault();
    this.#obey(key === "y" || event.shiftKey ? "redo" : "undo");
  }
}
