// Parts with `data-follow`, such as the log, refetch themselves after every change.

import { on } from "./events.js";

function follow() {
  for (const part of document.querySelectorAll("[data-follow]")) {
    if (part.checkVisibility()) htmx.trigger(part, "follow", {}, false);
  }
}
on("changed", follow);
on("shown", follow);

// A part follows a new filter or page from the moment it is asked for. Otherwise a refetch that
// waits behind the answer would bring the old one back.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.target !== ctx.sourceElement && ctx.target.matches("[data-follow]")) {
    ctx.target.setAttribute("hx-get", ctx.request.action);
  }
});
