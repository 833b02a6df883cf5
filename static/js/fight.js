// A fight: whose turn it is, which combatant's card is open, and where the focus goes next.

import { isVisible } from "./dom.js";
import { delegate, on } from "./events.js";
import * as outbox from "./outbox.js";
import * as result from "./result.js";

const READING_MS = 6000;

const find = (selector) => document.querySelector(selector);

let acting; // this and `opened` are the fragments of cards' addresses
let opened;
let question = null; // the latest that was put to this viewer
let dismissed; // the id of a finished exchange
let turnText;
let dismissTimer;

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

function focusNextDecision() {
  const next = find("#targets .targets") ?? find(".question.owed:not(.aside)");
  if (next === question) return;
  question = next;
  const focused = document.activeElement;
  if (next) result.close(); // it would lie over the question
  if (focused.matches("input:not([type=checkbox]), textarea, select") || find("dialog[open]")) return;
  if (next) next.querySelector(".offers button")?.focus({ preventScroll: true });
  else if (focused === document.body || !isVisible(focused)) find("#next-turn")?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

// On a sheet the card lies over the trackers, so a finished one goes soon after the turn has passed.
function dismissWhenTheTurnPasses() {
  const text = find(".turn-strip p")?.textContent;
  const finished = find(".sheet .contest:not(.open)");
  if (finished && turnText && text !== turnText) {
    clearTimeout(dismissTimer);
    dismissTimer = setTimeout(() => {
      dismissed = finished.id;
      draw();
    }, READING_MS);
  }
  turnText = text;
}

function draw() {
  dismissWhenTheTurnPasses();
  const turn = find(".turn-strip [aria-current]");
  turn?.parentElement.scrollTo(turn.offsetLeft - 40, 0);
  markCards();
  for (const card of document.querySelectorAll(".contest")) card.hidden = card.id === dismissed && !card.matches(".open");
  focusNextDecision();
}
on("drawn", draw);
draw();

// An answer replaces its question, so a second choice made before the reply could only be refused.
on("status", () => {
  const answering = outbox.waiting().map((intent) => intent.url.split("?")[0]);
  for (const button of document.querySelectorAll(".question [data-send]")) {
    button.setAttribute("aria-disabled", answering.includes(button.dataset.send.split("?")[0]));
  }
});

delegate("click", ".gm .order .who", (row, event) => {
  event.preventDefault();
  opened = row.hash;
  markCards();
  find(opened)?.scrollIntoView({ block: "nearest" });
  if (!event.detail) find(`${opened} .card-attack button`)?.focus();
});

delegate("click", "#unfold", (button) => button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") === "false"));

delegate("click", "[data-dismisses-card]", (button) => {
  dismissed = button.parentElement.id;
  draw();
});

document.addEventListener("keydown", (event) => event.key === "Escape" && !find("dialog[open]") && find("#targets")?.replaceChildren());
