// @ts-check
// Buttons that save a figure as SVG 1.1 or PNG, under its title and over its numbers, as figures/standalone.py does.
import { button, element, isDark, svgElement, themed } from "./dom.js";

const MARGIN = 14;
const [PAPER, INK] = ["#ffffff", "#1c2333"];
const FONT = "'Source Sans 3', 'Helvetica Neue', Arial, sans-serif";
const FOR_BROWSERS = /^(data-|aria-|role$|tabindex$|class$)/;
/** @type {Record<string, Record<string, string>>} */
const TYPE = {
  i: { "font-style": "italic" },
  b: { "font-weight": "700" },
  sub: { "baseline-shift": "sub", "font-size": "70%" },
  sup: { "baseline-shift": "super", "font-size": "70%" },
};

/**
 * One SVG from a stack of layers. All but the legend are cut to the window, if there is one.
 * @param {SVGSVGElement[]} layers
 * @param {number[]} [window] Left, top, right and bottom.
 */
export function flatten(layers, window) {
  const { width, height } = layers[0].viewBox.baseVal;
  const [x, y, right, bottom] = window ? window.map((edge, side) => edge + (side < 2 ? -1 : 1)) : [0, 0, width, height];
  const box = { x, y, width: right - x, height: bottom - y };
  const [whole, cut] = [
    { width, height },
    { ...box, viewBox: Object.values(box).join(" ") },
  ].map((shape) => svgElement("svg", shape));
  whole.append(cut);
  for (const layer of layers) {
    (layer.dataset.layer === "legend" ? whole : cut).append(...[...layer.children].map((mark) => mark.cloneNode(true)));
  }
  return whole;
}

/** @param {string} words @param {number} size */
function widthOf(words, size) {
  const pen = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));
  pen.font = `bold ${size}px Arial`; // wide enough for whichever font opens the file
  return pen.measureText(words).width;
}

/** @param {string} words @param {number} size @param {number} width */
function wrapped(words, size, width) {
  /** @type {string[]} */
  const lines = [];
  for (const word of words.split(" ").filter(Boolean)) {
    const fits = lines.length && widthOf(`${lines.at(-1)} ${word}`, size) <= width;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
  }
  return lines;
}

/** A formula's HTML as parts of an SVG text. @param {Node} node @returns {Node} */
function typeset(node) {
  if (!(node instanceof Element)) return node.cloneNode();
  const span = svgElement("tspan", TYPE[node.localName]);
  span.append(...[...node.childNodes].map(typeset));
  return span;
}

/**
 * @param {Element} picture An SVG with a width and a height.
 * @param {{ title: string, formula?: Element | null, caption: string }} words
 * @param {boolean} dark
 */
function captioned(picture, { title, formula, caption }, dark) {
  const [width, height] = ["width", "height"].map((name) => Number(picture.getAttribute(name)));
  const page = svgElement("svg", { version: "1.1", "font-family": FONT });
  page.append(svgElement("rect", { width: "100%", height: "100%", fill: themed(PAPER, dark) }));
  let y = MARGIN;
  /** @param {Node | string} line @param {number} size */
  const write = (line, size, weight = 400) => {
    const style = { "font-size": size, "font-weight": weight, fill: themed(INK, dark) };
    page.appendChild(svgElement("text", { x: MARGIN, y: y + size, ...style })).append(line);
    y += Math.round(size * (typeof line === "string" ? 1.3 : 1.7));
  };
  for (const line of wrapped(title, 16, width)) write(line, 16, 700);
  page.appendChild(svgElement("g", { transform: `translate(${MARGIN} ${y + 8})` })).append(picture);
  y += height + 16;
  if (formula) write(typeset(formula), Math.min(18, (18 * width) / widthOf(formula.textContent, 18)));
  for (const line of wrapped(caption, 13, width)) write(line, 13);
  const size = [width + 2 * MARGIN, y + MARGIN];
  for (const [name, value] of Object.entries({ width: size[0], height: size[1], viewBox: `0 0 ${size.join(" ")}` })) {
    page.setAttribute(name, String(value));
  }
  for (const node of page.querySelectorAll("*")) {
    for (const name of node.getAttributeNames()) if (FOR_BROWSERS.test(name)) node.removeAttribute(name);
  }
  return new XMLSerializer().serializeToString(page);
}

/**
 * What the page says of the figure that these buttons are in. In the middle of a build-up, that is the step's sum.
 * @param {Element} buttons
 */
function wordsAbout(buttons) {
  const [figure, player] = [buttons.closest(".figure"), buttons.closest(".player:not(.at-rest)")];
  const title = buttons.closest("[data-title]")?.getAttribute("data-title") ?? "";
  const caption = figure?.querySelector(".sheet, [role=img]")?.getAttribute("aria-label") ?? "";
  if (!player || figure?.matches(".curve")) return { title, caption, step: "" };
  const [step, gloss] = [".steps [aria-current]", ".gloss"].map((part) => player.querySelector(part)?.textContent);
  return { title, formula: player.querySelector(".formula"), caption: gloss ?? "", step };
}

/** @param {string} svg @returns {Promise<Blob>} */
async function toPng(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = element("canvas", { width: 3 * image.width, height: 3 * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob((blob) => blob && resolve(blob)));
}

/** @param {string} name @param {() => Element | Promise<Element>} toSvg */
export function saveButtons(name, toSvg) {
  const root = element("div", { class: "save" });
  for (const format of ["SVG", "PNG"]) {
    const save = async () => {
      const words = wordsAbout(root);
      const svg = captioned(await toSvg(), words, isDark(root));
      const href = URL.createObjectURL(
        format === "PNG" ? await toPng(svg) : new Blob([svg], { type: "image/svg+xml" }),
      );
      const stem = `dbviz ${words.title.slice(-80)} ${name} ${words.step}`.toLowerCase().match(/[\p{L}\p{N}]+/gu);
      element("a", { href, download: `${stem?.join("-")}.${format.toLowerCase()}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
    root.append(button(`↓ ${format}`, save, { "aria-label": `Save ${name} as ${format}` }));
  }
  return root;
}
