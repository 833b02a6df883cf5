// Small conveniences: sections, filters, local times, whose turn it is, and copying.

import { delegate, emit, on } from "./events.js";

const sheet = document.querySelector("[data-section]");
const scrolled = {};

function show(section) {
  scrolled[sheet.dataset.section] = scrollY;
  sheet.dataset.section = section;
  const beside = !document.querySelector("[data-shows=play]").checkVisibility() && section === "play";
  for (const tab of document.querySelectorAll("[data-shows]")) {
    tab.ariaPressed = tab.dataset.shows === (beside ? "skills" : section);
  }
  scrollTo(0, scrolled[section] ?? 0);
  emit("shown");
}

if (sheet) {
  delegate("click", "[data-shows]", (tab, event) => {
    history.replaceState(null, "", `#${tab.dataset.shows}`);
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
      row.hidden = !row.firstElementChild?.textContent.toLowerCase().includes(wanted);
    }
  }
}
delegate("input", "[data-filter]", filter);

function localTimes() {
  for (const time of document.querySelectorAll("time")) {
    const when = new Date(time.dateTime);
    const today = when.toDateString() === new Date().toDateString();
    time.textContent = when.toLocaleString([], { dateStyle: today ? undefined : "medium", timeStyle: "short" });
  }
}

on("drawn", () => {
  filter();
  localTimes();
  const turn = document.querySelector(".turn-strip [aria-current]");
  turn?.parentElement.scrollTo(turn.offsetLeft - 40, 0);
  // Marked here, so that a new turn redraws no card.
  const acting = document.querySelector(".order [aria-current] .who")?.hash;
  for (const card of document.querySelectorAll(".party-card")) card.classList.toggle("acting", acting === `#${card.id}`);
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
delegate("click", "[popover] :is(a, button)", (item) => item.closest("[popover]").hidePopover());
