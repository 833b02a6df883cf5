// The GM's one-letter shortcuts on the dashboard.

import * as storage from "./storage.js";
import { hint } from "./taps.js";

const shortcuts = document.getElementById("shortcuts");
shortcuts.checked = storage.read("tableside-shortcuts") !== false;
shortcuts.addEventListener("change", () => storage.write("tableside-shortcuts", shortcuts.checked));
document.addEventListener("keydown", (event) => {
  const elsewhere = event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
  if (!shortcuts.checked || elsewhere || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const selector = `[aria-keyshortcuts="${CSS.escape(event.key.toUpperCase())}"]`;
  const button = event.target.closest("article")?.querySelector(selector) ?? document.querySelector(selector); // a card's own, if one has focus
  const isListed = [...document.querySelectorAll("kbd")].some((key) => key.textContent === event.key.toUpperCase());
  if (!button) return isListed && hint("That shortcut has nothing to do just now.");
  event.preventDefault();
  button.click();
});
