// A keyboard keeps its place when the control that it was on is removed, and is never under a card.

import { isVisible } from "./dom.js";
import { on } from "./events.js";

const CARDS = ".calls, .dock-cards";
const CONTROLS = "a[href], button, summary";

let byKeyboard = false;
let latest = []; // the element that had the focus last, then its ancestors
let onPage; // the same, leaving out cards and the dialog, which come and go

function restore() {
  if (!byKeyboard || !latest.length || isVisible(latest[0])) return;
  const fallback = document.querySelector(".kit-arms, .encounter") ?? document.querySelector("main");
  // An exchange that has more to ask keeps the focus, on the question so that Enter answers nothing.
  const asked = latest.find((element) => element.matches(".contest"))?.querySelector(".question:not(.aside)");
  const place = document.querySelector("dialog[open]") ? latest : asked && isVisible(asked) ? [asked] : (onPage ?? [fallback]);
  const nearby = place.flatMap((element) => [...element.querySelectorAll(CONTROLS)]);
  for (const control of [place[0], ...nearby]) {
    control.focus();
    if (control === document.activeElement) return;
  }
}

document.addEventListener("focusin", (event) => {
  const { target } = event;
  latest = event.composedPath().filter((node) => node.tagName);
  if (target.closest(`${CARDS}, dialog`)) return;
  onPage = latest;
  if (byKeyboard) requestAnimationFrame(() => uncover(target));
});

function uncover(control) {
  const { left, right, bottom } = control.getBoundingClientRect();
  if (document.elementFromPoint((left + right) / 2, bottom)?.closest(CARDS)) control.scrollIntoView({ block: "start" });
}

addEventListener("pointerdown", () => (byKeyboard = false));
addEventListener("keydown", () => (byKeyboard = true));
addEventListener("keyup", () => setTimeout(restore));
document.addEventListener("htmx:finally:request", restore);
on("changed", restore);
on("dialog-closed", restore);
