// A tap shows at once. Its button says what it does to a number, so no rule is known here:
//
//   <button data-send="…" data-moves="head" data-by="-1" data-min="0" data-max="6">
//   <output data-number="head" data-value="6">6</output>
//
// What is shown is always the server's value with every waiting tap added. A tap that would pass
// a bound moves nothing, and marks the number as one that only the rules can settle.

import { on } from "./events.js";
import * as outbox from "./outbox.js";
import { flash } from "./redraw.js";

const SCOPE = "article, [data-view]"; // a number's name holds within one character's card or sheet

const shown = new Map(); // each number that is being guessed, to what it was last shown as

const buttonsOf = (intent) => [...document.querySelectorAll(`button[data-send="${CSS.escape(intent.url)}"]`)];
const revisionAt = (button) => Number(button?.closest("[data-revision]")?.dataset.revision);

function within(control, selector) {
  const scope = control.closest(SCOPE);
  return [...scope.querySelectorAll(selector)].filter((each) => each.closest(SCOPE) === scope);
}

function move(button, intent, guesses) {
  const { moves, takesFrom, by, min, max } = button.dataset;
  const guessesAt = (name) =>
    within(button, `[data-number="${CSS.escape(name)}"]`).map((number) => {
      if (!guesses.has(number)) guesses.set(number, { value: Number(number.dataset.value), state: "waiting" });
      return guesses.get(number);
    });
  const step = Number(by);
  const moved = guessesAt(moves);
  const sources = takesFrom ? guessesAt(takesFrom) : []; // such as free slots, which go down as marks go up
  const passesBound = ({ value }) => (step < 0 ? value + step < Number(min) : value + step > Number(max));
  // What was drawn after the tap was sent may have the tap in it already.
  const unknown = revisionAt(button) > intent.revision || moved.some(passesBound) || sources.some(({ value }) => value < step);
  if (unknown) return [...moved, ...sources].forEach((guess) => (guess.state = "unsettled"));
  for (const guess of moved) guess.value += step;
  for (const guess of sources) guess.value -= step;
}

function show(number, value) {
  if (number.firstChild.data === String(value)) return;
  number.firstChild.data = value;
  for (const bar of within(number, `[data-boxes="${CSS.escape(number.dataset.number)}"]`)) {
    bar.querySelectorAll("i").forEach((box, index) => box.classList.toggle("on", index < value));
    bar.querySelector("progress")?.setAttribute("value", value);
  }
}

function draw() {
  const guesses = new Map();
  const marks = new Map();
  for (const intent of outbox.waiting().filter((each) => !each.undo)) {
    const buttons = buttonsOf(intent);
    for (const button of buttons) marks.set(button, "waiting");
    const mover = buttons.find((button) => button.dataset.moves);
    if (mover) move(mover, intent, guesses);
  }
  for (const [number, { state }] of guesses) marks.set(number, state);
  for (const element of document.querySelectorAll("[data-waiting]")) {
    if (marks.has(element)) continue;
    element.removeAttribute("data-waiting");
    element.removeAttribute("aria-busy");
    if (element.dataset.number) show(element, Number(element.dataset.value));
  }
  for (const [element, state] of marks) {
    element.dataset.waiting = state;
    element.setAttribute("aria-busy", "true");
  }
  for (const [number, { value }] of guesses) show(number, value);
  // Only a corrected guess flashes. An animation for each tap would slow the next one.
  for (const [number, guess] of shown) if (!guesses.has(number) && number.firstChild.data !== guess) flash(number);
  shown.clear();
  for (const number of guesses.keys()) shown.set(number, number.firstChild.data);
}

on("sending", (intent) => (intent.revision = revisionAt(buttonsOf(intent)[0]) || undefined));
on("status", draw);
