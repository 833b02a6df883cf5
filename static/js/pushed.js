// What a stream has drawn for this page (see sheets/web/live_screens.py), made ready to morph in.

import { parse } from "./redraw.js";

const holds = (digest) => Boolean(document.querySelector(`[data-digest="${digest}"]`));

/** The log, with its unchanged lines filled in from the page. Null if it must be fetched instead. */
function logIn(push) {
  const fresh = parse(push.log).parts.firstElementChild;
  const shown = fresh && document.getElementById(fresh.id);
  if (!shown || shown.getAttribute("hx-get") !== fresh.getAttribute("hx-get")) return null; // another filter or page
  if (shown.matches(".htmx-request")) return null; // that answer may be older than this
  for (const gap of fresh.querySelectorAll("[data-kept]")) {
    const kept = shown.querySelector(`#${gap.id}`);
    if (!kept || kept.matches(".undone") !== gap.matches(".undone")) return null;
    gap.replaceWith(kept.cloneNode(true));
  }
  return fresh;
}

/** As a reply, with the log among its parts if it can be. */
export function unpack(push, revision) {
  const reply = parse(push.html + (push.revision > revision ? push.news : ""));
  for (const panel of reply.parts.querySelectorAll("[data-digest]")) {
    if (holds(panel.dataset.digest)) panel.remove();
  }
  const log = logIn(push);
  if (log) reply.parts.append(log);
  return { ...reply, revision: push.revision };
}

/** The stream goes by what it has sent, but the page's own requests redraw panels too. */
export function isComplete(push) {
  return push.digests.every(holds);
}
