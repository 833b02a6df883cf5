// Parts with `data-follow`, such as the log, refetch themselves after every change that did not bring them.

import { isVisible } from "./dom.js";
import { on } from "./events.js";

let changedAt = 0;

function follow(change) {
  for (const part of document.querySelectorAll("[data-follow]")) {
    if (isVisible(part) && !change?.parts.getElementById(part.id)) htmx.trigger(part, "follow", {}, false);
  }
}
on("section-shown", follow);
on("changed", (change) => {
  changedAt = performance.now();
  follow(change);
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.startedAt = performance.now();
  // A part follows a new filter or page from the moment it is asked for. Otherwise a refetch that
  // waits behind the answer would bring the old one back.
  if (ctx.target !== ctx.sourceElement && ctx.target.matches("[data-follow]")) {
    ctx.target.setAttribute("hx-get", ctx.request.action);
  }
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  const placeholder = ctx?.sourceElement.matches("[data-follow]") && ctx.sourceElement.querySelector(":scope > .empty:only-child");
  if (placeholder) placeholder.textContent = "This needs the server, which is not answering.";
});

// A dialog that was on its way during a change has missed it.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target?.id === "dialog" && ctx.startedAt < changedAt) follow();
});
