// A double tap does no more than a single one. For a moment after a tap on any button but − and +,
// a small shield lies over that spot. It takes the second tap, whatever has slid under the finger.

import { create } from "./dom.js";
import { delegate } from "./events.js";

const DOUBLE_TAP_MS = 350;
const HINT_MS = 2500;
const FINGER_PX = 30;
const MOUSE_PX = 5;

const dialog = document.getElementById("dialog");
const shield = create("div", { className: "tap-shield", hidden: true });
const toast = document.getElementById("hint");
const announcement = document.getElementById("announcement");
let reach = FINGER_PX;
let shieldTimer;
let hintTimer;

/** Say in passing why a tap did nothing. */
export function hint(text) {
  toast.textContent = text;
  clearTimeout(hintTimer);
  hintTimer = setTimeout(() => (toast.textContent = ""), HINT_MS);
}

/** Tell a screen reader alone. */
export const announce = (text) => (announcement.textContent = text);

// All that is outside an open dialog is covered and silent, so these must be inside it.
function rehome() {
  const home = dialog.open ? dialog : document.body;
  if (shield.parentElement === home) return;
  if (dialog.open) toast.textContent = announcement.textContent = "";
  home.append(shield, toast, announcement);
}
new MutationObserver(rehome).observe(dialog, { childList: true, attributeFilter: ["open"] });
rehome();

function hold() {
  shield.hidden = false;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => (shield.hidden = true), DOUBLE_TAP_MS);
}

addEventListener("pointerdown", (event) => (reach = event.pointerType === "mouse" ? MOUSE_PX : FINGER_PX), true);

// In the capturing phase, while the button is still where it was tapped.
addEventListener("click", ({ target, detail, clientX: x, clientY: y }) => {
  const box = detail && target.closest?.("button:not(.step)")?.getBoundingClientRect();
  if (!box) return;
  // Within the button's own box, so that a quick tap on its neighbour counts.
  const left = Math.max(box.left, x - reach);
  const top = Math.max(box.top, y - reach);
  const width = Math.min(box.right, x + reach) - left;
  const height = Math.min(box.bottom, y + reach) - top;
  for (const [name, pixels] of Object.entries({ left, top, width, height })) shield.style[name] = `${pixels}px`;
  hold();
}, true);

shield.addEventListener("pointerdown", hold);
shield.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays where it is
shield.addEventListener("click", () => hint("A double tap counts once."));

/** Give the focus to a button that was already there, but not to the second half of a double tap. */
export function handFocusTo(button) {
  button?.focus({ preventScroll: true });
  button?.animate(null, { id: "arriving", duration: DOUBLE_TAP_MS });
}

// The keyboard's double tap is a held key, or one on a choice that has only just taken the focus.
delegate("keydown", "button:not(.step)", (button, event) => {
  const isArriving = button.closest(".targets, .question, .prompt")?.getAnimations().length
    || button.getAnimations().some(({ id }) => id === "arriving");
  if (["Enter", " "].includes(event.key) && (event.repeat || isArriving)) event.preventDefault();
});
