// Ordinary forms, which the browser itself submits: the guide, imports and accounts.

import { delegate } from "./events.js";

// A second click on an ordinary form would make a second character, or a second party.
const RESUBMIT_MS = 2000;
const submittedAt = new WeakMap();
delegate("submit", "form[method=post]:not([hx-post])", (form, event) => {
  if (Date.now() - (submittedAt.get(form) ?? 0) < RESUBMIT_MS) event.preventDefault();
  else submittedAt.set(form, Date.now());
});
