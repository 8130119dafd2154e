// @ts-check
// One drawing of Python's, with buttons to save it.
/** @import { PackedDrawing } from "./payloads.js" */
import { dataOf, element, svgElement } from "./dom.js";
import { flatten, saveButtons } from "./saving.js";
import { Stage } from "./stage.js";

export class Figure {
  #stage = new Stage(svgElement("svg", { role: "img" }));

  /**
   * @param {string} name
   * @param {(setting: number) => unknown} [onPick] Gets the setting of a clicked column of a curve.
   */
  constructor(name, onPick) {
    this.svg = this.#stage.svg;
    this.root = element(
      "div",
      { class: `figure ${name}` },
      this.svg,
      saveButtons(name, () => flatten([this.svg])),
    );
    this.root.onclick = (event) => dataOf(event).setting && onPick?.(Number(dataOf(event).setting));
  }

  /**
   * @param {PackedDrawing} drawing
   * @param {boolean} dark
   */
  show(drawing, dark, duration = 0) {
    this.#stage.describe(drawing);
    this.#stage.paint(drawing.marks, dark, duration);
  }
}
