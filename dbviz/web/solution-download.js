// Saves the Calculator's solution, once for each press of its button.

/** @param {{ data: { id: string, text: string } }} component */
export default function save({ data }) {
  if (sessionStorage.getItem("dbviz-solution") === data.id) return;
  sessionStorage.setItem("dbviz-solution", data.id);
  const href = URL.createObjectURL(new Blob([data.text], { type: "text/markdown" }));
  Object.assign(document.createElement("a"), { href, download: "dbviz-solution.md" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
