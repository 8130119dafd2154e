// @ts-check
// The table of the most doubtful rows. Pointing at a row names its point on the map, and the other way round.
/** @import { DoubtfulRow, PointCard } from "./payloads.js" */
import { button, element } from "./dom.js";

const HEADINGS = ["Row", "To its centroid", "To the nearest other"];

export class DoubtfulRows {
  #toggle;
  #body = element("tbody");
  #table = element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...HEADINGS.map((words) => element("th", { scope: "col" }, words)))),
    this.#body,
  );
  #shown = "";
  #pointAt;

  /**
   * @param {(isWanted: boolean) => unknown} list
   * @param {(point: PointCard | null) => unknown} pointAt
   */
  constructor(list, pointAt) {
    this.#pointAt = pointAt;
    this.#toggle = button("Most doubtful rows", () => list(Boolean(this.#table.hidden)));
    this.root = element("div", { class: "doubtful dbviz-table" }, this.#toggle, this.#table);
  }

  /** @param {DoubtfulRow[] | null} rows */
  show(rows) {
    this.#table.hidden = !rows;
    this.#toggle.ariaExpanded = String(Boolean(rows));
    if (JSON.stringify(rows) === this.#shown) return;
    this.#shown = JSON.stringify(rows);
    this.#body.replaceChildren(...(rows ?? []).map((row) => this.#line(row)));
  }

  /** @param {number | undefined} row */
  highlight(row) {
    for (const line of this.#body.rows) line.classList.toggle("pointed", line.dataset.row === String(row));
  }

  /** @param {DoubtfulRow} row */
  #line({ point, cells: [name, ...rest] }) {
    const [enter, leave] = [() => this.#pointAt(point), () => this.#pointAt(null)];
    return element(
      "tr",
      { tabindex: 0, "data-row": point.row, onmouseenter: enter, onfocus: enter, onmouseleave: leave, onblur: leave },
      element("th", { scope: "row" }, name),
      ...rest.map((words) => element("td", {}, words)),
    );
  }
}
