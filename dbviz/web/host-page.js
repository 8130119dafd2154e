// @ts-check
// Hosts a player on a page with no Python behind it: the handout, or a notebook's output.
/** @import { Stop } from "./payloads.js" */
import { button, element, setHtml } from "./dom.js";
import { Player } from "./player.js";

/**
 * @param {HTMLElement} place
 * @param {string} packed A data URL of the stops, as gzipped JSON. The page opens on the first.
 */
export async function play(place, packed) {
  const { body } = await fetch(packed);
  /** @type {Stop[]} */
  const stops = await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).json();
  const { signal } = new AbortController();
  let here = stops[0];
  /** @param {Stop | undefined} stop */
  const show = (stop) => {
    here = stop ?? here;
    player.update(here.player);
    setHtml(notes, here.notes);
    home.hidden = here === stops[0];
  };
  /** @param {string} type @param {unknown} value */
  const emit = async (type, value) => {
    const setting = type === "setting" ? value : here.setting;
    show(stops.find((stop) => stop.setting === setting && !stop.player.chosen));
  };
  const player = new Player({ emit, ask: async () => ({}), signal });
  const [notes, home] = [element("div"), button("‹ Back to the first scene", () => show(stops[0]))];
  place.append(player.root, element("p", { class: "dbviz" }, home), notes);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => show(here), { signal });
  show(here);
  const cell = frameElement?.closest(".dbviz-build-up"); // a notebook's frame takes the player's height
  if (cell) new ResizeObserver(() => cell.setAttribute("height", `${document.body.offsetHeight}`)).observe(place);
}
