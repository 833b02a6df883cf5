// New lines of a party's log are seen and heard, wherever it has been scrolled to.

import { textOf } from "./dom.js";
import { delegate, on } from "./events.js";
import { announce } from "./taps.js";

const numberOf = (line) => Number(line.id.replace("entry-", ""));
let newest = null; // of the lines that have been drawn
let areMissed = false;

function mark(list) {
  areMissed &&= list.scrollTop > 0;
  list.classList.toggle("behind", areMissed);
}

on("drawn", () => {
  const list = document.querySelector("#log .entries");
  if (!list) return document.querySelector("#log .box-head + .empty") && (newest ??= 0);
  const fresh = newest === null ? [] : [...list.children].filter((line) => numberOf(line) > newest);
  newest = Math.max(newest, numberOf(list.firstElementChild));
  if (fresh.length) {
    // Someone who is reading older lines keeps their place, and is told that there are newer.
    if (list.matches(":hover, :focus-within")) areMissed = true;
    else list.scrollTop = 0;
  }
  mark(list);
  // The foot tells of one's own changes, and an exchange's card of its steps.
  const others = fresh.filter((line) => line.dataset.actor !== document.body.dataset.user && !line.querySelector(".contest-lines"));
  if (others.length) announce(others.map((line) => textOf(line.firstElementChild, "small, .byline, .offers, .more")).reverse().join(" "));
});

document.addEventListener("scroll", ({ target }) => target.matches?.("#log .entries") && mark(target), true);

// The mark is drawn by the list itself, so a click on it is a click on no line.
delegate("click", "#log .behind", (list, { target }) => target === list && list.scrollTo(0, 0));
