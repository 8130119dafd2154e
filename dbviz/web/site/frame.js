// @ts-check
// Draws a page of the site: the links between pages, the sidebar and the views.
/** @import { Host, View } from "../payloads.js" */
/** @import { SitePage } from "./site.js" */
import { Board } from "../board.js";
import { Controls } from "../controls.js";
import { button, element, setHtml } from "../dom.js";
import { Player } from "../player.js";
import { Practice } from "../practice.js";
import { Shell } from "../shell.js";
import { Slide, Task } from "../slide.js";

/** @type {Record<string, new (host: Host) => View<never>>} */
const VIEWS = { board: Board, player: Player, practice: Practice, slide: Slide, task: Task };
const LEAD_ELSEWHERE = ["dataset", "unshelve", "lesson", "challenge"]; // on a phone, these put the controls away

export class Frame {
  sign = element("p", { class: "dbviz sign", role: "status" });
  #notices = element("p", { class: "dbviz-notice", role: "status", hidden: "" });
  #stage = element("div", { class: "views" });
  #below = element("div");
  /** @type {Map<string, { view: View<never>, life: AbortController }>} */
  #mounted = new Map();
  #host;
  #controls;
  #shell;
  #links;

  /** @param {Host} host @param {Host["emit"]} choose For the sidebar. @param {Record<string, URL>} places */
  constructor(host, choose, places) {
    this.#host = host;
    this.#shell = new Shell(host);
    this.#links = Object.entries(places).map(([path, href]) => {
      /** @param {MouseEvent} event */
      const onclick = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        host.emit("page", path); // in place, so that Python stays loaded
      };
      return element("a", { href, onclick, "data-path": path }, path[0].toUpperCase() + path.slice(1));
    });
    const opener = button("☰", () => opener.setAttribute("aria-expanded", String(opener.ariaExpanded !== "true")), {
      "aria-label": "Datasets, lessons and options",
      "aria-expanded": false,
    });
    /** @type {Host["emit"]} */
    const emit = (type, value) => {
      if (LEAD_ELSEWHERE.includes(type)) opener.ariaExpanded = "false";
      return choose(type, value);
    };
    this.#controls = new Controls({ ...host, emit });
    document.querySelector("header")?.append(element("nav", { "aria-label": "Pages" }, ...this.#links), opener);
    document.body.append(
      element("aside", {}, this.#controls.root),
      element("main", {}, this.#notices, this.#stage, this.#below, this.sign, this.#shell.root),
    );
    this.#shell.root.hidden = true;
  }

  /** @param {{ present: boolean, bare: boolean, narrow: boolean }} screen */
  dress({ present, bare, narrow }) {
    document.body.classList.toggle("presenting", present);
    document.getElementById("presenting")?.setAttribute("media", present ? "all" : "not all");
    this.#shell.update({ title: document.title, present, bare, narrow });
  }

  /** @param {SitePage} page */
  show({ path, notices, controls, views, below }) {
    for (const link of this.#links) link.ariaCurrent = link.dataset.path === path ? "page" : null;
    this.#notices.hidden = !notices.length;
    this.#notices.replaceChildren(...notices.map((text) => element("span", {}, text)));
    this.#showViews(views);
    this.#controls.update({ controls });
    setHtml(this.#below, below);
  }

  /** @param {SitePage["views"]} views */
  #showViews(views) {
    for (const [name, { view, life }] of this.#mounted) {
      if (name in views) continue;
      this.#mounted.delete(name);
      view.root.remove();
      life.abort();
    }
    for (const [name, data] of Object.entries(views).reverse()) {
      if (!this.#mounted.has(name)) {
        const life = new AbortController();
        const view = new VIEWS[name]({ ...this.#host, signal: life.signal });
        this.#mounted.set(name, { view, life });
        this.#stage.prepend(view.root);
      }
      this.#mounted.get(name)?.view.update(/** @type {never} */ (data));
    }
  }
}
