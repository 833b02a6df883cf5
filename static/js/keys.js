// Keyboard shortcuts: the GM's letters, and undo.

import * as storage from "./storage.js";

const shortcuts = document.getElementById("shortcuts");
if (shortcuts) {
  shortcuts.checked = storage.read("tableside-shortcuts") !== false;
  shortcuts.addEventListener("change", () => storage.write("tableside-shortcuts", shortcuts.checked));
  document.addEventListener("keydown", (event) => {
    const elsewhere = event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
    if (!shortcuts.checked || elsewhere || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const selector = `[aria-keyshortcuts="${CSS.escape(event.key.toUpperCase())}"]`;
    const button = event.target.closest("article")?.querySelector(selector) ?? document.querySelector(selector); // a card's own, if one has focus
    if (!button) return;
    event.preventDefault();
    button.click();
  });
}

// Outside a field, where it means the typing. The foot's Undo is otherwise a hundred stops away.
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || event.repeat) return;
  if (event.target.closest("input, textarea, dialog")) return;
  const button = document.querySelector("#last-waiting:not([hidden]) button") ?? document.querySelector("#last-change button");
  if (button?.textContent.trim() === (event.shiftKey ? "Redo" : "Undo")) button.click();
});
