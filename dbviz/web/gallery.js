// A grid of figures, each a drawing or a Plotly chart, with optional words and a value to report on a click.
import { component, element, isDark } from "./dom.js";
import { Plot } from "./plot.js";
import { flatten, saveButtons } from "./saving.js";
import { Stage } from "./stage.js";

function createCard({ name, plot, choice }) {
  const figure = plot ? new Plot(element("div", { class: "plot" })) : new Stage(element("svg", { role: "img" }));
  const [title, note] = [element("span", { class: "title" }), element("span", { class: "note" })];
  const picture = figure.node ?? figure.svg;
  const root =
    choice === undefined
      ? element("div", { class: "figure" }, title, picture, note, saveButtons(name, () => figure.toSvg?.() ?? flatten(picture)))
      : element("button", { type: "button", class: "card" }, title, picture, note);
  return { root, figure, title, note };
}

class Gallery {
  root = element("div");
  #cards = new Map();

  update({ cards, style }, emit) {
    this.root.className = `dbviz gallery ${style}`;
    const dark = isDark(this.root);
    this.#cards = new Map(cards.map((card) => [card.name, this.#cards.get(card.name) ?? createCard(card)]));
    const roots = [...this.#cards.values()].map(({ root }) => root);
    if (roots.length !== this.root.children.length || roots.some((root, i) => root !== this.root.children[i])) {
      this.root.replaceChildren(...roots);
    }
    for (const card of cards) {
      const { root, figure, title, note } = this.#cards.get(card.name);
      [title.textContent, note.textContent] = [card.title ?? "", card.note ?? ""];
      if (card.choice !== undefined) {
        root.onclick = () => emit("choice", card.choice);
        root.ariaPressed = Boolean(card.chosen);
      }
      if (card.plot) figure.show(card.plot, dark, card.pickable ? (x) => emit("setting", x) : null);
      else {
        const drawing = JSON.parse(card.drawing);
        figure.describe(drawing);
        figure.paint(drawing.marks, dark);
      }
    }
  }
}

export default component(() => new Gallery());
