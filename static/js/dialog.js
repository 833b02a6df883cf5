// The page's one dialog, which htmx fills, and what it says when a request fails.

import { delegate, emit, on } from "./events.js";
import { commitAll } from "./fields.js";
import { csrfToken } from "./sync.js";

const dialog = document.getElementById("dialog");

document.addEventListener("htmx:after:settle", (event) => {
  if (event.target !== dialog) return;
  if (!dialog.open) dialog.showModal();
  const first = dialog.querySelector("form[data-send]:not([data-stays]) :is(input:not([type=hidden]), select)");
  const typesFirst = first?.type === "text" && !dialog.querySelector("[data-follow]");
  (typesFirst ? first : dialog.querySelector("h2")).focus();
  if (typesFirst) first.select();
});

dialog.addEventListener("close", () => {
  commitAll();
  if (!dialog.open) dialog.replaceChildren();
});
dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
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
