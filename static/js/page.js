// Small conveniences: sections, filters, local times, shortcuts, copying and dropping.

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

const shortcuts = document.getElementById("shortcuts");
if (shortcuts) {
  shortcuts.checked = localStorage.getItem("tableside-shortcuts") !== "false";
  shortcuts.addEventListener("change", () => localStorage.setItem("tableside-shortcuts", shortcuts.checked));
  document.addEventListener("keydown", (event) => {
    const elsewhere = event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
    if (!shortcuts.checked || elsewhere || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const selector = `[aria-keyshortcuts="${CSS.escape(event.key.toUpperCase())}"]`;
    const button = event.target.closest("article")?.querySelector(selector) ?? document.querySelector(selector); // a card's own, if one has focus
    if (!button) return;
    event.preventDefault();
    button.click();
  });
}

// Outside a field, where it means the typing. The foot's Undo is otherwise a hundred stops away.
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || event.repeat) return;
  if (event.target.closest("input, textarea, dialog")) return;
  const button = document.querySelector("#last-change button");
  if (button?.textContent.trim() === (event.shiftKey ? "Redo" : "Undo")) button.click();
});

delegate("click", "[data-copy]", async (button) => {
  const source = document.getElementById(button.dataset.copy);
  source.select();
  // The clipboard API is missing on plain-HTTP pages.
  await (navigator.clipboard?.writeText(source.value).catch(() => document.execCommand("copy")) ?? document.execCommand("copy"));
  button.textContent = "Copied";
});

delegate("click", "[data-hides]", (button) => button.parentElement.remove());
// A form that comes back refused starts at its first complaint, which may be far down the page.
const refused = document.querySelector("main form :is([aria-invalid=true], .is-invalid, .alert-danger)");
if (refused) {
  if (refused.tabIndex < 0) refused.tabIndex = -1;
  refused.focus({ preventScroll: true });
  refused.scrollIntoView({ block: "center" });
}
delegate("focusin", ".wizard [inputmode=numeric]", (number) => number.select());
// In creation, a complaint goes when its cause is being mended.
delegate("input", ".wizard .mb-3", (field) => {
  for (const input of field.querySelectorAll(".is-invalid")) input.classList.remove("is-invalid");
  for (const input of field.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
  field.querySelector(".invalid-feedback")?.remove();
});
delegate("click", "[data-print]", () => print());
delegate("click", "[popover] :is(a, button)", (item) => item.closest("[popover]").hidePopover());

// So that the server can tell which of a draft's saves is the newest.
document.addEventListener("input", ({ target }) => target.form?.elements.at?.setAttribute("value", Date.now()), true);

const drop = document.querySelector("form[data-drop]");
if (drop) {
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    drop.elements.file.files = event.dataTransfer.files;
    drop.requestSubmit();
  });
}

// A second click on an ordinary form would make a second character, or a second party.
const RESUBMIT_MS = 2000;
const submittedAt = new WeakMap();
delegate("submit", "form[method=post]:not([hx-post])", (form, event) => {
  if (Date.now() - (submittedAt.get(form) ?? 0) < RESUBMIT_MS) event.preventDefault();
  else submittedAt.set(form, Date.now());
});
