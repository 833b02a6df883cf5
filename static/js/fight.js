// A fight: whose turn it is, what a screen reader is told, and where the focus goes next.

import { isVisible, textOf } from "./dom.js";
import { delegate, on } from "./events.js";
import * as outbox from "./outbox.js";
import * as result from "./result.js";
import * as storage from "./storage.js";
import { announce, handFocusTo } from "./taps.js";

const READING_MS = 6000;
const DISMISSED = "tableside-dismissed";

const find = (selector) => document.querySelector(selector);
const isBusy = () => document.activeElement.matches("input:not([type=checkbox]), textarea, select") || find("dialog[open]");

const calls = find(".calls");
const seen = new Set();
let question = null; // the latest that was put to this viewer
let missed; // one that came while a dialog was open
let dismissed = storage.read(DISMISSED); // the id of a finished exchange
let turnText;
let dismissTimer;

function fold(folded) {
  calls?.classList.toggle("folded", folded);
  for (const button of document.querySelectorAll("[data-folds]")) button.setAttribute("aria-expanded", !folded);
}
delegate("click", "[data-folds]", () => fold(!calls.matches(".folded")));

// A roll's card rests on top of whatever waits for an answer, and does not hide it.
function liftResult() {
  const isOwed = calls?.querySelector(".prompt, .question.owed:not(.aside)") && getComputedStyle(calls).position === "fixed";
  find(".dock-cards").style.marginBottom = isOwed ? `${calls.offsetHeight}px` : "";
}
if (calls) new ResizeObserver(liftResult).observe(calls);

function focusNextDecision() {
  const next = find("#targets .targets") ?? find(".question.owed:not(.aside)");
  if (next === question) return;
  question = next;
  const focused = document.activeElement;
  if (next) {
    result.close();
    fold(false);
  }
  missed = find("dialog[open]") && next;
  if (isBusy()) return;
  // Enter is pressed again and again on − and +, and the next press must not answer.
  if (next) (focused.matches(".step") ? next : next.querySelector(".offers button"))?.focus({ preventScroll: true });
  else if (focused === document.body || !isVisible(focused)) handFocusTo(find("#next-turn"));
  // An offer of Luck stands below the question, and would be missed past the card's edge.
  for (const each of [next?.parentElement.querySelector(".question.owed ~ .question:not(.aside)"), next]) each?.scrollIntoView({ block: "nearest" });
}

on("dialog-closed", () => {
  missed?.focus();
  missed = null;
});

function dismiss(card) {
  storage.write(DISMISSED, (dismissed = card.id));
  draw();
}

// On a sheet the card lies over the trackers, so a finished one goes soon after the turn has passed.
function dismissWhenTheTurnPasses() {
  const text = find(".turn-strip p")?.textContent;
  const finished = find(".sheet .contest:not(.open)");
  if (finished && turnText && text !== turnText) {
    clearTimeout(dismissTimer);
    dismissTimer = setTimeout(dismiss, READING_MS, finished);
  }
  turnText = text;
}

const newOnes = (selector) => [...document.querySelectorAll(selector)].filter(({ id }) => !seen.has(id) && seen.add(id));
newOnes(".contest, .prompt");

// A screen reader follows an exchange's lines as they are added, but not those that it came with.
function introduce(card) {
  const [title, lines] = card.querySelectorAll("h2, [aria-live]");
  announce(`${title.textContent.replace("▸", "targets")}. ${lines.innerText}`);
}

// After one's own attack, an offer that need not be taken, such as Destiny on a miss, is a Tab away.
let hasAimed = false;
delegate("click", ".sheet .targets [data-send*='target=']", () => (hasAimed = true));
function focusOffers() {
  if (!hasAimed || question?.matches(".targets")) return;
  hasAimed = false;
  if (!question && !isBusy()) find(".contest .question:not(.aside)")?.focus({ preventScroll: true });
}

function bringForward(prompt) {
  result.close();
  if (!question && !isBusy()) prompt.querySelector("button").focus({ preventScroll: true });
}

function draw() {
  dismissWhenTheTurnPasses();
  const turn = find(".turn-strip [aria-current]");
  turn?.parentElement.scrollTo(turn.offsetLeft - 40, 0);
  for (const card of document.querySelectorAll(".contest")) card.hidden = card.id === dismissed && !card.matches(".open");
  fold(Boolean(find(".folded .contest.open")));
  focusNextDecision();
  focusOffers();
  newOnes(".contest").forEach(introduce);
  newOnes(":is(.sheet, .anywhere) .prompt[role=alert]").slice(0, 1).forEach(bringForward);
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

// The sheet's own "Roll Evade" would be a loose roll, so it gives way to an "Evade" that is asked for.
addEventListener("click", (event) => {
  const button = event.target.closest?.(".kit-arms [data-send]");
  const answers = button ? [...document.querySelectorAll(".question.owed [data-send]")] : [];
  const answer = answers.find((each) => `Roll ${textOf(each)}` === textOf(button));
  if (!answer) return;
  event.stopPropagation();
  answer.click();
}, true);

delegate("click", "[data-dismisses-card]", (button) => dismiss(button.parentElement));

// Escape puts away one thing at a time. It captures, to see the result card before that closes.
addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape" || find("dialog[open]")) return;
  if (!find(".targets, :is(#result, #menu):not([hidden])") && !target.matches("[aria-invalid]")) find(".sheet [data-dismisses-card]")?.click();
  find("#targets")?.replaceChildren();
}, true);
