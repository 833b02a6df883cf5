// Reloading a page that must not stay as it is: after an upgrade, or after a change of user.

import { emit, on } from "./events.js";
import * as fields from "./fields.js";
import * as outbox from "./outbox.js";

const IDLE_MS = 1000;

const { user, release, loggedOut } = document.body.dataset;
const isLive = Boolean(document.querySelector("[data-view]"));
let timer;

function reloadWhenIdle(newer) {
  const busy =
    fields.unsent() ||
    fields.refused().length ||
    outbox.all().some((intent) => !intent.failure || intent.inMemoryOnly) ||
    document.querySelector("dialog[open], #result:not([hidden]), .clash.own") ||
    document.activeElement.matches("textarea, input:not([type=checkbox])");
  if (busy) return;
  clearInterval(timer);
  history.replaceState({ reloadedFor: newer }, "");
  location.reload();
}

// Only once for a release: a slow network may be answered with the old page again.
on("release", (newer) => {
  if (!isLive || timer || !newer || newer === release || history.state?.reloadedFor === newer) return;
  timer = setInterval(reloadWhenIdle, IDLE_MS, newer);
});

// Safari keeps pages for Back even when it is told not to store them, and the user may have logged out since.
addEventListener("pagehide", (event) => (document.body.hidden = event.persisted && Boolean(user)));
addEventListener("pageshow", (event) => event.persisted && user && location.reload());

// Each page tells the other tabs who is logged in. A tab that shows someone else's sheet must not go on.
const tabs = new BroadcastChannel("tableside-user");
if ((user || loggedOut) && !document.documentElement.dataset.seen) tabs.postMessage(user);
tabs.onmessage = ({ data }) => {
  if (!isLive || !user || data === user) return;
  emit("user-changed");
  location.reload();
};
