// Small conveniences: sections, filters, local times, copying, and the menu.

import { isVisible, textOf } from "./dom.js";
import { delegate, emit, on } from "./events.js";

const sheet = document.querySelector("[data-section]");
const scrolled = {};
const formats = {};

function show(section) {
  scrolled[sheet.dataset.section] = scrollY;
  sheet.dataset.section = section;
  const beside = !isVisible(document.querySelector("[data-shows=play]")) && section === "play";
  for (const tab of document.querySelectorAll("[data-shows]")) {
    tab.setAttribute("aria-pressed", tab.dataset.shows === (beside ? "skills" : section));
  }
  scrollTo(0, scrolled[section] ?? 0);
  emit("section-shown");
}

if (sheet) {
  delegate("click", "[data-shows]", (tab, event) => {
    history.replaceState(history.state, "", `#${tab.dataset.shows}`);
    show(tab.dataset.shows);
    // By keyboard, the section is otherwise a hundred stops away.
    if (!event.detail) document.getElementById(`section-${tab.dataset.shows}`).focus({ preventScroll: true });
  });
  const named = [...document.querySelectorAll("[data-shows]")].find((tab) => location.hash === `#${tab.dataset.shows}`);
  show(named?.dataset.shows ?? "play");
  matchMedia("(min-width: 1100px)").addEventListener("change", () => show(sheet.dataset.section));
}

function filter() {
  for (const input of document.querySelectorAll("[data-filter]")) {
    const wanted = input.value.trim().toLowerCase();
    for (const row of input.closest("section").querySelectorAll(".rows > li")) {
      row.hidden = Boolean(wanted) && !textOf(row.firstElementChild, ".visually-hidden").toLowerCase().includes(wanted);
    }
  }
}
delegate("input", "[data-filter]", filter);

function localTimes() {
  for (const time of document.querySelectorAll("time")) {
    const when = new Date(time.dateTime);
    const today = when.toDateString() === new Date().toDateString();
    // Making a formatter takes far longer than using one, and `toLocaleString` makes one each time.
    formats[today] ??= new Intl.DateTimeFormat([], { dateStyle: today ? undefined : "medium", timeStyle: "short" });
    const text = formats[today].format(when);
    if (time.textContent !== text) time.textContent = text;
  }
}

on("drawn", () => {
  filter();
  localTimes();
});

delegate("click", "[data-copy]", async (button) => {
  const source = document.getElementById(button.dataset.copy);
  source.select();
  // The clipboard API is missing on plain-HTTP pages.
  await (navigator.clipboard?.writeText(source.value).catch(() => document.execCommand("copy")) ?? document.execCommand("copy"));
  button.textContent = "Copied";
});

delegate("click", "[data-hides]", (button) => button.parentElement.remove());
delegate("click", "[data-print]", () => print());

const menu = document.getElementById("menu");
const opener = document.querySelector("[aria-controls=menu]");

function showMenu(open) {
  if (menu.contains(document.activeElement)) opener.focus();
  menu.hidden = !open;
  opener.setAttribute("aria-expanded", open);
}
opener.addEventListener("click", () => showMenu(menu.hidden));
delegate("click", "#menu :is(a, button)", () => showMenu(false));
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => menu.hidden || menu.parentElement.contains(target) || showMenu(false));
}
document.addEventListener("keydown", (event) => event.key === "Escape" && showMenu(false));
