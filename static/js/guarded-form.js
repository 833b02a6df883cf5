// A form that is stored only by its Save button asks before it is left. It is "unsaved" from the
// first keystroke, or from the start when the server has sent it back without storing it.

import { delegate } from "./events.js";

delegate("input", "form[data-guarded]", (form) => (form.dataset.guarded = "unsaved"));
delegate("submit", "form[data-guarded]", (form) => (form.dataset.guarded = ""));
addEventListener("beforeunload", (event) => {
  if (document.querySelector("form[data-guarded=unsaved]")) event.preventDefault();
});
