// The foot of the page: the last change, and the one line that says whether everything is saved.

import { on } from "./events.js";
import * as fields from "./fields.js";
import * as outbox from "./outbox.js";
import * as stream from "./stream.js";
import * as sync from "./sync.js";

const indicator = document.getElementById("save-state");

function state() {
  const count = new Set(outbox.waiting().map((intent) => intent.values.run ?? intent.key)).size;
  const waiting = count ? `: ${count} ${count === 1 ? "change" : "changes"} waiting` : "";
  const failed = outbox.failed().length;
  const faults = fields.refused().length;
  if (sync.problem === "login") return ["login", `Logged out${waiting}`];
  if (sync.problem === "disk-full") return ["offline", `The server's disk is full${waiting}`];
  if (sync.problem) return ["offline", `Offline${waiting}`];
  if (count || fields.unsent()) return ["saving", "Saving"];
  if (failed) return ["refused", `${failed + faults} not saved`];
  if (faults) return ["refused", faults > 1 ? `${faults} fields not saved` : "One field not saved"];
  if (document.querySelector(".clash")) return ["clash", "Choose a version"];
  if (stream.broken) return ["offline", "Saved, reconnecting"];
  return ["saved", indicator.dataset.idle];
}

on("status", () => {
  const [name, text] = state();
  // Each change is announced already, so a screen reader hears from here only of trouble.
  indicator.setAttribute("aria-live", name === "saved" || name === "saving" ? "off" : "polite");
  indicator.closest("[data-state]").dataset.state = name;
  if (indicator.textContent !== text) indicator.textContent = text;
});

// A run of keystrokes that ends where it began, or in a refusal, has changed nothing after all.
on("answered", ({ intent, parts }) => {
  const foot = document.getElementById("last-change");
  const { run } = intent.values;
  if (!run) return;
  if (parts.getElementById("last-change")) foot.dataset.run = run;
  else if (foot.dataset.run === run) foot.replaceChildren();
});

// Nor does a change stand that the log or an exchange's card shows someone else to have undone.
on("drawn", () => {
  const undo = document.querySelector("#last-change [data-send]");
  const entry = undo?.dataset.send.match(/entries\/(\d+)/)?.[1];
  const contest = undo?.dataset.send.match(/contests\/(\d+)\/undo\/$/)?.[1];
  if (document.querySelector(`#entry-${entry}.undone, #contest-${contest}.undone`)) undo.closest("#last-change").replaceChildren();
});
