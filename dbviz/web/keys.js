// The keys of a presentation clicker, taken wherever the focused control has no better claim to them.
const ACTIONS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", " ": "play" };
const TYPING = "textarea, [contenteditable], input:not([type=range], [type=radio], [type=checkbox], [role=combobox])";
const OPEN = "[aria-expanded=true][role=combobox], [role=dialog], [role=listbox], [role=menu], canvas";
const USES_ARROWS = "input, [role=slider], [role=tab], [role=radio], [role=region]";
const USES_SPACE = "button, summary, a, [role=tab], input:not([type=range])";

// A slider that was clicked gives the keys back. One that was reached any other way keeps its arrows.
let [byPointer, pressedAt] = [false, -Infinity];
for (const type of ["pointerdown", "pointerup"]) {
  addEventListener(type, ({ timeStamp }) => ([byPointer, pressedAt] = [true, timeStamp]), true);
}
addEventListener("keydown", ({ key }) => key === "Tab" && (pressedAt = -Infinity), true);
addEventListener("focusin", ({ timeStamp }) => (byPointer = timeStamp - pressedAt < 300), true);

export function onClicker(isListening, act) {
  const listen = (event) => {
    const { key, target } = event;
    if (!ACTIONS[key] || event.ctrlKey || event.metaKey || event.altKey || !isListening()) return;
    if (target.closest(TYPING) || target.closest(OPEN)) return;
    if (!byPointer && !key.startsWith("Page") && target.closest(key === " " ? USES_SPACE : USES_ARROWS)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "keydown") act(ACTIONS[key]);
  };
  addEventListener("keydown", listen, true);
  addEventListener("keyup", listen, true); // Space presses a focused button as it comes up
}
