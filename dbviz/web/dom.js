// Small helpers shared by every component.
import DARK from "./palette.js";

export function element(tag, attributes = {}, ...children) {
  const node = tag === "svg" ? svgElement(tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const svgElement = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

const shownHtml = new WeakMap();

/** Only for HTML built by dbviz.figures, which escapes all names. */
export function setHtml(node, html) {
  if (shownHtml.get(node) !== html) node.innerHTML = html;
  shownHtml.set(node, html);
}

export function isDark(node) {
  const scheme = getComputedStyle(node).colorScheme;
  return scheme === "dark" || (scheme === "light dark" && matchMedia("(prefers-color-scheme: dark)").matches);
}

export const themed = (colour, dark) => (dark && DARK[colour]) || colour;

/** Streamlit calls a component again for new data, and may remount it; its view outlives both. */
export function component(create) {
  const views = new Map();
  return ({ key, parentElement, data, setTriggerValue, setStateValue }) => {
    if (!views.has(key)) views.set(key, create());
    const view = views.get(key);
    if (view.root.parentNode !== parentElement) parentElement.append(view.root);
    view.update(data, (type, value = null) => setTriggerValue("event", { type, value }), setStateValue);
  };
}
