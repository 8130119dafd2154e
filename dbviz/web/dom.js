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

const mounted = new Map();

/** Streamlit calls a component again for new data, and may remount it; its view outlives both. */
export function component(create) {
  return ({ parentElement, data, setTriggerValue, setStateValue }) => {
    const entry = mounted.get(data.key) ?? { view: create() };
    const emit = (type, value = null) => setTriggerValue("event", { type, value });
    mounted.set(data.key, Object.assign(entry, { emit, setStateValue }));
    if (entry.view.root.parentNode !== parentElement) parentElement.append(entry.view.root);
    deliver(data);
  };
}

/** Show data in the view that it is for, unless newer data got there first. */
export function deliver(data) {
  const entry = mounted.get(data.key);
  if (!entry?.view.root.isConnected || data.madeAt < entry.madeAt) return;
  entry.madeAt = data.madeAt;
  entry.view.update(data, entry.emit, entry.setStateValue);
}
