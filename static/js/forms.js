// Ordinary forms, which the browser itself submits: the guide, imports and accounts.

import { delegate } from "./events.js";

// A form that comes back refused starts at its first complaint, which may be far down the page.
const refused = document.querySelector("main form :is([aria-invalid=true], .is-invalid, .alert-danger)");
if (refused) {
  if (refused.tabIndex < 0) refused.tabIndex = -1;
  refused.focus({ preventScroll: true });
  refused.scrollIntoView({ block: "center" });
}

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

// A form that is stored only by its Save button asks before it is left. It is "unsaved" from the
// first keystroke, or from the start when the server has sent it back without storing it.
delegate("input", "form[data-guarded]", (form) => (form.dataset.guarded = "unsaved"));
delegate("submit", "form[data-guarded]", (form) => (form.dataset.guarded = ""));
addEventListener("beforeunload", (event) => {
  if (document.querySelector("form[data-guarded=unsaved]")) event.preventDefault();
});
