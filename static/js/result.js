// The card above the dock: a roll and its offers, or a message.

import { delegate, on } from "./events.js";

const ARRIVING_MS = 450;

const card = document.getElementById("result");
let byKeyboard = false;
let cameFrom = null; // where a keyboard's focus was, before the card took it

export function close() {
  if (card.contains(document.activeElement)) cameFrom?.focus();
  card.hidden = true;
}

export function showMessage(text) {
  card.replaceChildren(document.getElementById("message").content.cloneNode(true));
  card.querySelector("p").textContent = text;
  card.hidden = false;
}

/** Someone on a keyboard should not have to cross the page to reach what is now on offer. */
export function offerFocus() {
  const focusIsLost = document.activeElement === document.body;
  if (byKeyboard && (focusIsLost || card.querySelector(".offers"))) card.focus();
}

delegate("click", "button", (button, event) => {
  byKeyboard = !event.detail;
  if (!button.closest("#result, #targets, dialog")) cameFrom = button;
});

// A card that has only just appeared lets taps through, since they were aimed at what is beneath it.
let wasHidden;
document.addEventListener("htmx:before:swap", () => (wasHidden = card.hidden));
document.addEventListener("htmx:after:settle", ({ target }) => {
  if (target !== card || !wasHidden) return;
  card.dataset.arriving = "";
  setTimeout(() => delete card.dataset.arriving, ARRIVING_MS);
});

// A class, since with `body:has(…)` the browser would restyle the whole page at every tap.
new MutationObserver(() => document.body.classList.toggle("offering", !card.hidden && Boolean(card.querySelector(".offers"))))
  .observe(card, { childList: true, subtree: true, attributeFilter: ["hidden"] });

// A roll that someone else has undone must not stay on show as if it stood.
on("drawn", () => {
  const entry = card.querySelector("[data-entry]")?.dataset.entry;
  if (document.querySelector(`#entry-${entry}.undone, [data-undid="${entry}"]`)) close();
});

delegate("click", "#result [data-close], [data-shows]", close);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) close();
});
