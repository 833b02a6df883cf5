// Buttons and forms with `data-send` become intents.

import { ask, dialog, showError } from "./dialog.js";
import { nameOf, subjectOf, textOf } from "./dom.js";
import { delegate, on } from "./events.js";
import { commitAll } from "./fields.js";
import { waiting } from "./outbox.js";
import * as result from "./result.js";
import * as sync from "./sync.js";
import { hint } from "./taps.js";

const inDialog = new Map(); // by key, the unanswered intents that the dialog made: { source, intent }

/** Every control by name, unticked boxes included, with several of one name joined by commas. */
function valuesOf(form, submitter) {
  const data = new FormData(form);
  if (submitter?.name) data.append(submitter.name, submitter.value);
  const names = [...form.elements].filter((el) => el.name && el.type !== "submit").map((el) => el.name);
  return Object.fromEntries([...names, ...data.keys()].map((name) => [name, data.getAll(name).join()]));
}

/** What was typed into a form, to show if it is refused after the form has gone. */
function typedInto(form) {
  const inputs = [...form.querySelectorAll("input, textarea")].filter((el) => el.type.startsWith("text") && el.value);
  return inputs.map((el) => `${nameOf(el)}: ${el.value}`).join("\n");
}

function send(source, details) {
  commitAll();
  const intent = sync.send({ url: source.dataset.send, subject: subjectOf(source), ...details });
  if (sync.problem && !source.dataset.moves) hint("That needs the server, and waits for it.");
  if (dialog.contains(source)) inDialog.set(intent.key, { source, intent });
}

// On a slow network people tap again. Except on − and +, that is the same roll or the same decision.
delegate("click", "button[data-send]", (button) => {
  const choices = button.closest(".targets, .question, .prompt")?.querySelectorAll("[data-send]") ?? [button];
  const isWaiting = ({ dataset }) => waiting().some(({ url, undo }) => url === dataset.send && !undo);
  if (!button.matches(".step") && [...choices].some(isWaiting)) return hint("That is already on its way.");
  send(button, { label: button.closest("[data-label]")?.dataset.label ?? nameOf(button) });
});

delegate("submit", "form[data-send]", (form, event) => {
  event.preventDefault();
  const values = valuesOf(form, event.submitter);
  // A form that stays open can be sent again with other values. Any other is one change.
  const repeats = ({ source, intent }) =>
    source === form && (!("stays" in form.dataset) || JSON.stringify(intent.values) === JSON.stringify(values));
  if ([...inDialog.values()].some(repeats)) return hint("That is already on its way.");
  const title = dialog.contains(form) ? dialog.querySelector("h2") : (event.submitter ?? form);
  send(form, { values, label: textOf(title), typed: typedInto(form) });
});

/** The button or form that made an intent, if it is still on show in the dialog. */
function sourceOf(intent) {
  const source = inDialog.get(intent.key)?.source;
  return dialog.open && source?.isConnected ? source : null;
}

// Before the reply is drawn: behind a dialog, a screen reader would not hear it.
on("answering", ({ intent, refusal, question }) => {
  const source = sourceOf(intent);
  if (source && !refusal && !question && !("stays" in source.dataset)) dialog.close();
});

on("answered", ({ intent, refusal, hasResult, question }) => {
  const source = sourceOf(intent);
  inDialog.delete(intent.key);
  if (intent.input) return;
  if (!hasResult) result.close();
  if (refusal) return source ? showError(refusal, source) : sync.markFailed(intent, refusal.message);
  if (source) showError(null);
  if (source?.reset && typedInto(source) === intent.typed) source.reset();
  if (question) ask(question, Boolean(source));
  else if (hasResult && !dialog.open) result.offerFocus();
});

// A preview that crosses with its own form's intent may be of applying it a second time.
document.addEventListener("htmx:before:swap", (event) => {
  if (event.detail.ctx.target?.matches?.(".outcome-preview") && [...inDialog.values()].some(({ intent }) => sourceOf(intent))) event.preventDefault();
});

on("message", ({ text }) => (dialog.open ? showError({ message: text }) : result.showMessage(text)));

on("failed", (intent) => sourceOf(intent) && dialog.close());

// Offline, a form's intent waits like any other, and its dialog need not.
on("status", () => {
  if (!sync.problem) return;
  if ([...inDialog.values()].some(({ intent }) => sourceOf(intent))) dialog.close();
  inDialog.clear();
});
