// Buttons that save a figure as SVG or PNG. The browser does the rendering.
import { element, isDark, svgElement, themed } from "./dom.js";

/** One standalone SVG from a stack of layers, on the page's own background. */
export function flatten(...layers) {
  const copy = svgElement("svg");
  const { width, height } = layers[0].viewBox.baseVal;
  const font = `${getComputedStyle(layers[0]).fontFamily}, Arial`.replace("sans-serif, ", "");
  const sheet = { viewBox: `0 0 ${width} ${height}`, width, height, "font-family": `${font}, sans-serif` };
  const paper = svgElement("rect");
  for (const [name, value] of Object.entries(sheet)) copy.setAttribute(name, value);
  for (const [name, value] of Object.entries({ width, height, fill: themed("#ffffff", isDark(layers[0])) })) {
    paper.setAttribute(name, value);
  }
  copy.append(paper, ...layers.flatMap((layer) => [...layer.cloneNode(true).children]));
  return new XMLSerializer().serializeToString(copy);
}

async function toPng(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = element("canvas", { width: 3 * image.width, height: 3 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

export function saveButtons(name, toSvg) {
  const button = (format) => {
    const onclick = async () => {
      const svg = await toSvg();
      const blob = format === "PNG" ? await toPng(svg) : new Blob([svg], { type: "image/svg+xml" });
      const href = URL.createObjectURL(blob);
      element("a", { href, download: `dbviz-${name.replaceAll(" ", "-")}.${format.toLowerCase()}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
    return element("button", { type: "button", "aria-label": `Save ${name} as ${format}`, onclick }, `↓ ${format}`);
  };
  return element("div", { class: "save" }, button("SVG"), button("PNG"));
}
