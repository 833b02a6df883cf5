// The one line that says whether everything is saved.

import { on } from "./events.js";
import * as fields from "./fields.js";
import * as outbox from "./outbox.js";
import * as stream from "./stream.js";
import * as sync from "./sync.js";

const indicator = document.getElementById("save-state");

function state() {
  const count = new Set(outbox.waiting().map((intent) => intent.values.run ?? intent.key)).size;
  const waiting = count ? `: ${count} ${count === 1 ? "change" : "changes"} waiting` : "";
  if (sync.trouble === "login") return ["login", `Logged out${waiting}`];
  if (sync.trouble) return ["offline", `Offline${waiting}`];
  if (count || fields.unsent()) return ["saving", "Saving"];
  if (outbox.failed().length) return ["refused", `${outbox.failed().length} not saved`];
  if (fields.refused()) return ["refused", "One field not saved"];
  if (stream.broken) return ["offline", "Saved, reconnecting"];
  return ["saved", indicator.dataset.idle];
}

on("progress", () => {
  const [name, text] = state();
  // Each change is announced already, so a screen reader hears from here only of trouble.
  indicator.ariaLive = name === "saved" || name === "saving" ? "off" : "polite";
  indicator.closest("[data-state]").dataset.state = name;
  if (indicator.textContent !== text) indicator.textContent = text;
});
