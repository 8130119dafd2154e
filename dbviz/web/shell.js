// @ts-check
// On every page of the app: reports a narrow screen, and offers a way out of presenting.
/** @import { Host, ShellData } from "./payloads.js" */
import { button, element } from "./dom.js";

export class Shell {
  #narrow = matchMedia("(max-width: 640px)");
  #host;

  /** @param {Host} host */
  constructor(host) {
    const { emit, signal } = host;
    this.#host = host;
    this.root = element(
      "div",
      { class: "dbviz shell" },
      button("Exit (Esc)", () => emit("present", false)),
    );
    this.#narrow.addEventListener("change", ({ matches }) => emit("narrow", matches), { signal });
    /** @param {KeyboardEvent} event */
    const leave = ({ key, defaultPrevented }) =>
      key === "Escape" && !defaultPrevented && !this.root.hidden && emit("present", false);
    addEventListener("keydown", leave, { signal });
  }

  /** @param {ShellData} data */
  update({ present, bare, narrow, title }) {
    document.body.dataset.title = title; // for a figure that is saved
    this.root.hidden = !present || bare;
    document.documentElement.classList.toggle("dbviz-bare", bare);
    if (narrow !== this.#narrow.matches) this.#host.emit("narrow", this.#narrow.matches);
  }
}
