// The dashboard and the TV in a fight: which combatant is acting, and whose card is open.

import { delegate, on } from "./events.js";

const find = (selector) => document.querySelector(selector);

let acting; // this and `opened` are the fragments of cards' addresses
let opened;

// Marked here, so that a new turn redraws no card.
function markCards() {
  const current = find(".order [aria-current] .who")?.hash;
  const rows = [...document.querySelectorAll(".order .who")];
  if (current !== acting || !rows.some((row) => row.hash === opened)) opened = current ?? rows[0]?.hash;
  acting = current;
  for (const row of rows) row.parentElement.classList.toggle("opened", row.hash === opened);
  for (const card of document.querySelectorAll(".party-card")) {
    card.classList.toggle("acting", acting === `#${card.id}`);
    card.classList.toggle("opened", opened === `#${card.id}`);
    card.querySelector(".card-attack button")?.setAttribute("aria-keyshortcuts", opened === `#${card.id}` ? "W" : "");
  }
}
on("drawn", markCards);
markCards();

delegate("click", ".gm .order .who", (row, event) => {
  event.preventDefault();
  opened = row.hash;
  markCards();
  find(opened)?.scrollIntoView({ block: "nearest" });
  if (!event.detail) find(`${opened} .card-attack button`)?.focus();
});

delegate("click", "#unfold", (button) => button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") === "false"));
