// @ts-check
// A visitor's work, as their tab keeps it.

/** A browser may refuse storage, or have no room left. The work then still lasts as long as the page, in this object. */
export class TabStorage {
  /** @type {string | null} */
  #latest = null;
  #key;

  /** @param {string} key */
  constructor(key) {
    this.#key = key;
  }

  read() {
    try {
      return this.#latest ?? sessionStorage.getItem(this.#key) ?? "";
    } catch {
      return "";
    }
  }

  /** @param {string} saved */
  write(saved) {
    this.#latest = saved;
    try {
      sessionStorage.setItem(this.#key, saved);
    } catch {}
  }
}
