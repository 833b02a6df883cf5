// A form that is stored only by its Save button asks before it is left. It is "unsaved" from the
// first keystroke, or from the start when the server has sent it back without storing it.

import { create } from "./dom.js";
import { delegate } from "./events.js";
import { csrfToken } from "./sync.js";

const PATIENCE_MS = 10_000;
const complaint = create("p", { className: "complaint" });
complaint.setAttribute("role", "alert");
let cleared = false;

/** Why the form would not arrive. The browser would then show another page, and what was typed would be gone. */
async function obstacle() {
  const options = { redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetch(location.href, options).catch(() => null);
  if (response?.type === "opaqueredirect") return "You are logged out. Log in again in another tab, and then save here.";
  if (response?.status === 404) return "This is no longer there, or no longer yours to change. Copy what you want to keep.";
  return response?.ok ? "" : "The server is not answering. Keep this page open, and save again in a moment.";
}

async function sendIfItWillArrive(form, submitter) {
  complaint.remove();
  const text = await obstacle();
  if (text) {
    complaint.textContent = `Not saved. ${text}`;
    form.append(complaint);
    return complaint.scrollIntoView({ block: "center" });
  }
  form.elements.csrfmiddlewaretoken.value = csrfToken(); // a login in another tab has changed it
  cleared = true;
  form.requestSubmit(submitter);
  cleared = false;
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-guarded]")) return;
  form.dataset.guarded = cleared ? "" : "unsaved";
  if (cleared) return;
  event.preventDefault();
  event.stopPropagation(); // or the real submission would be taken for a second click
  sendIfItWillArrive(form, event.submitter);
}, true);

delegate("input", "form[data-guarded]", (form) => (form.dataset.guarded = "unsaved"));
addEventListener("beforeunload", (event) => {
  if (document.querySelector("form[data-guarded=unsaved]")) event.preventDefault();
});
