// @ts-check
// A grid of figures, each a drawing or a Plotly chart, with optional words and a value to report on a click.
/** @import { Card, GalleryData, Host } from "./payloads.js" */
import { element, isDark } from "./dom.js";
import { Figure } from "./figure.js";
import { Plot } from "./plot.js";
import { saveButtons } from "./saving.js";

class CardView {
  #title = element("span", { class: "title" });
  #note = element("span", { class: "note" });
  #drawing = "";
  #dark = false;
  #figure;

  /** @param {Card} card @param {(value: number | string) => unknown} report */
  constructor({ name, plot, choice }, report) {
    this.report = report;
    const figure = plot ? new Plot(element("div", { class: "plot" })) : new Figure(name, report);
    this.#figure = figure;
    const picture = figure instanceof Plot ? figure.node : choice === undefined ? figure.root : figure.svg;
    const parts = [this.#title, picture, this.#note];
    if (figure instanceof Plot) parts.push(saveButtons(name, () => figure.toSvg()));
    /** @type {HTMLElement} */
    this.root =
      choice === undefined
        ? element("div", { class: "figure" }, ...parts)
        : element("button", { type: "button", class: "card" }, ...parts);
  }

  /** @param {Card} card @param {boolean} dark */
  show({ title = "", note = "", subject, drawing = "", plot, pickable, choice, chosen }, dark) {
    [this.#title.textContent, this.#note.textContent] = [title, note];
    if (subject) this.root.dataset.title = subject;
    if (choice !== undefined) {
      this.root.onclick = () => this.report(choice);
      this.root.ariaPressed = String(Boolean(chosen));
    }
    if (this.#figure instanceof Plot) this.#figure.show(plot, dark, pickable ? this.report : null);
    else if (drawing !== this.#drawing || dark !== this.#dark) this.#figure.show(JSON.parse(drawing), dark);
    [this.#drawing, this.#dark] = [drawing, dark];
    if (choice !== undefined && !title) this.root.title = this.root.querySelector("svg")?.ariaLabel ?? "";
  }
}

export class Gallery {
  root = element("div");
  /** @type {Map<string, CardView>} */
  #cards = new Map();
  #event = "";
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {GalleryData} data */
  update({ cards, style, event }) {
    this.#event = event;
    this.root.className = `dbviz gallery ${style}`;
    /** @param {Card} card */
    const viewOf = (card) =>
      this.#cards.get(card.name) ?? new CardView(card, (value) => this.#host.emit(this.#event, value));
    this.#cards = new Map(cards.map((card) => [card.name, viewOf(card)]));
    const roots = [...this.#cards.values()].map(({ root }) => root);
    if (roots.length !== this.root.children.length || roots.some((root, i) => root !== this.root.children[i])) {
      this.root.replaceChildren(...roots);
    }
    const dark = isDark(this.root);
    for (const card of cards) this.#cards.get(card.name)?.show(card, dark);
  }
}
