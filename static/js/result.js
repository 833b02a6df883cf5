// The card above the dock: a roll and its offers, a refusal, or changes that could not be saved.

import { delegate, emit, on } from "./events.js";
import * as outbox from "./outbox.js";

const ARRIVING_MS = 450;

const card = document.getElementById("result");
let byKeyboard = false;
let cameFrom = null; // where a keyboard's focus was, before the card took it

function close() {
  if (card.contains(document.activeElement)) cameFrom?.focus();
  card.hidden = true;
}

export function showMessages(messages) {
  const template = document.getElementById("message").content;
  card.replaceChildren(template.querySelector("button").cloneNode(true));
  for (const { text, typed } of messages) {
    const [line, area] = ["p", "textarea"].map((tag) => template.querySelector(tag).cloneNode());
    card.append(Object.assign(line, { textContent: text }));
    if (typed) card.append(Object.assign(area, { value: typed }));
  }
  card.hidden = false;
}

/** Empty the card, unless there are failures, which stay until they are dismissed. */
export function clear() {
  const failures = outbox.failed().map((intent) => ({ text: intent.failure, typed: intent.values.value }));
  if (!failures.length) return close();
  showMessages(failures);
  card.querySelector("button").dataset.dismisses = "";
}

/** Someone on a keyboard should not have to cross the page to reach what is now on offer. */
export function offerFocus() {
  const adrift = document.activeElement === document.body;
  if (byKeyboard && (adrift || card.querySelector(".offers"))) card.focus();
}

delegate("click", "button", (button, event) => {
  byKeyboard = !event.detail;
  if (!button.closest("#result, dialog")) cameFrom = button;
});

document.addEventListener("htmx:after:settle", ({ target }) => {
  if (target !== card) return;
  card.dataset.arriving = "";
  setTimeout(() => delete card.dataset.arriving, ARRIVING_MS);
});

delegate("click", "#result [data-close]", (button) => {
  if ("dismisses" in button.dataset) outbox.failed().forEach(outbox.remove);
  clear();
  emit("progress");
});
delegate("click", "[data-shows]", clear);
delegate("keydown", "body:not(:has(dialog[open]))", (_, event) => event.key === "Escape" && clear());
on("failed", clear);
clear();
