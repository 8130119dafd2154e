// @ts-check
// Hosts a player on a page with no Python behind it: the handout, or a notebook's output.
/** @import { PlayerData } from "./payloads.js" */
import { Player } from "./player.js";

/** @param {HTMLElement} place @param {PlayerData} data */
export function play(place, data) {
  const { signal } = new AbortController();
  const player = new Player({ emit: async () => {}, ask: async () => ({}), signal });
  place.append(player.root);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.update(data), { signal });
  player.update(data);
}
