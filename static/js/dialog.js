// The page's one dialog, which htmx fills: its errors, and the questions that replies ask in it.

import { create } from "./dom.js";
import { delegate, emit, on } from "./events.js";
import { csrfToken } from "./sync.js";
import { hint } from "./taps.js";

export const dialog = document.getElementById("dialog");

const questions = [];
const note = create("p", { className: "complaint" });
note.setAttribute("role", "alert");
let error = null;

function placeError() {
  if (!error || note.isConnected) return;
  const { source, field } = error;
  const input = source?.isConnected && field && source.querySelector(`[name="${CSS.escape(field)}"]`);
  const beside = input && input.closest(".mb-3");
  const anchor = source?.isConnected && (source.querySelector(".dialog-actions") ?? source.closest(".offers, .cluster") ?? source);
  if (beside) beside.append(note);
  else if (anchor) anchor.before(note);
  else dialog.querySelector(".dialog-head")?.after(note);
  return input;
}

/** Show a refusal beside the button or form that caused it, until the next one. `null` clears it. */
export function showError(refusal, source) {
  note.remove();
  error = refusal && { ...refusal, source };
  if (!error) return;
  note.textContent = refusal.message;
  const input = placeError();
  if (input) input.focus();
  note.scrollIntoView({ block: "nearest" });
}

delegate("input", "#dialog [name]", (input) => (!error?.field || input.name === error.field) && showError(null));

// A dialog that refetches itself is morphed, and the server's copy has no error in it.
document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (ctx.target === dialog) showError(null);
  else if (ctx.target?.contains?.(note)) note.remove();
});

document.addEventListener("htmx:after:settle", (event) => {
  if (event.target !== dialog) return placeError();
  if (!dialog.open) dialog.showModal();
  const first = dialog.querySelector("form[data-send]:not([data-stays]) :is(input:not([type=hidden]), select)");
  const typesFirst = first?.type === "text" && !dialog.querySelector(":scope > [data-follow]");
  (typesFirst ? first : dialog.querySelector("h2")).focus();
  if (typesFirst) first.select();
});

/** A reply's question waits for the dialog to be free, unless it follows from what is in it. */
export async function ask(question, follows) {
  if (dialog.open && !follows) return questions.push(question);
  await htmx.swap({ text: question, target: dialog, sourceElement: dialog, swap: "innerHTML" });
  dialog.querySelector("input:not([type=hidden])")?.focus();
}

dialog.addEventListener("close", () => {
  if (dialog.open) return; // it has been filled again already
  showError(null);
  dialog.replaceChildren();
  emit("dialog-closed");
  if (questions.length) ask(questions.shift());
});

// Escape and the backdrop are easily hit by mistake, so they ask before a long form is thrown away.
let unsent;
delegate("input", "#dialog form[data-send]:has(textarea)", (form) => (unsent = form));
function mayClose() {
  const isAtRisk = unsent?.isConnected;
  unsent = null;
  if (isAtRisk) hint("This is not saved. Do that again to throw it away.");
  return !isAtRisk;
}
dialog.addEventListener("cancel", (event) => event.target !== dialog || mayClose() || event.preventDefault());

// Both halves must be on the backdrop: a drag that selects text may end there too.
let pressed;
dialog.addEventListener("pointerdown", (event) => (pressed = event.target));
dialog.addEventListener("click", (event) => event.target === dialog && pressed === dialog && mayClose() && dialog.close());
delegate("click", "#dialog [data-close]", () => dialog.close());
on("done", () => dialog.close());

document.addEventListener("htmx:config:request", (event) => {
  event.detail.ctx.request.headers["X-CSRFToken"] = csrfToken();
});

const FAILURES = {
  401: "You are logged out. Log in again to do that.",
  404: "That is no longer there, or no longer yours to see.",
  413: "That file is too large. A portrait can be at most 15 MB.",
};

function report({ detail: { ctx } }) {
  // The save indicator speaks for whatever the page fetches on its own.
  if (!ctx || !["click", "submit", "change"].includes(ctx.sourceEvent?.type)) return;
  const text = FAILURES[ctx.response?.status] ?? "That needs the server, which is not answering. Taps and typing still wait safely.";
  emit("message", { text });
}
document.addEventListener("htmx:response:error", report);
document.addEventListener("htmx:error", report);
