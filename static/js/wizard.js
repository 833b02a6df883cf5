// The guide that makes a character.

import { delegate } from "./events.js";

delegate("focusin", ".wizard [inputmode=numeric]", (number) => number.select());
// In creation, a complaint goes when its cause is being mended.
delegate("input", ".wizard .mb-3", (field) => {
  for (const input of field.querySelectorAll(".is-invalid")) input.classList.remove("is-invalid");
  for (const input of field.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
  field.querySelector(".invalid-feedback")?.remove();
});

// So that the server can tell which of a draft's saves is the newest.
document.addEventListener("input", ({ target }) => target.form?.elements.at?.setAttribute("value", Date.now()), true);
