// Buttons and forms with `data-send` become intents. This also shows how they turned out.

import { delegate, emit, on } from "./events.js";
import { commitAll } from "./fields.js";
import * as outbox from "./outbox.js";
import * as sync from "./sync.js";

const ARRIVING_MS = 450;

const dialog = document.getElementById("dialog");
const result = () => document.getElementById("result");
const sources = new Map(); // intent key to the button or form in the dialog that made it
let byKeyboard = false;
let cameFrom = null; // where a keyboard's focus was, before a result took it

/** Every control by name, unticked boxes included, with several of one name joined by commas. */
function valuesOf(form, submitter) {
  const data = new FormData(form, submitter);
  const names = [...form.elements].filter((el) => el.name && el.type !== "submit").map((el) => el.name);
  return Object.fromEntries([...names, ...data.keys()].map((name) => [name, data.getAll(name).join()]));
}

function send(source, values) {
  commitAll();
  const intent = sync.send({ url: source.dataset.send, values });
  if (dialog.contains(source)) sources.set(intent.key, source);
}

let clickedInDialog = false;

delegate("click", "button", (button, event) => {
  // The second half of a double click on Apply lands on whatever was behind the dialog.
  const strayed = event.detail > 1 && clickedInDialog && !dialog.contains(button);
  if (!strayed) clickedInDialog = dialog.contains(button);
  if (strayed || !button.dataset.send) return;
  if (!event.detail && !result().contains(button)) cameFrom = button;
  byKeyboard = !event.detail;
  send(button, {});
});

document.addEventListener("htmx:after:settle", ({ target }) => {
  if (target !== result()) return;
  target.dataset.arriving = "";
  setTimeout(() => delete target.dataset.arriving, ARRIVING_MS);
});

delegate("submit", "form[data-send]", (form, event) => {
  event.preventDefault();
  if (![...sources.values()].includes(form)) send(form, valuesOf(form, event.submitter));
});

function complain(source, { message, field }) {
  dialog.querySelector(".complaint")?.remove();
  const input = source.elements?.[field]?.[0]?.name ? source.elements[field][0] : source.elements?.[field];
  const note = Object.assign(document.createElement("p"), { className: "complaint", role: "alert", textContent: message });
  const beside = input?.closest?.(".mb-3");
  if (beside) beside.append(note);
  else (source.querySelector(".dialog-actions") ?? source).before(note);
  if (beside) input.focus();
  note.scrollIntoView({ block: "nearest" });
}

on("settled", ({ intent, refusal, result: hasResult }) => {
  const source = sources.get(intent.key);
  sources.delete(intent.key);
  if (intent.input) return;
  if (!hasResult && !outbox.failed().length) closeResult();
  if (source?.isConnected && dialog.open) {
    if (refusal) return complain(source, refusal);
    dialog.querySelector(".complaint")?.remove();
    if ("stays" in source.dataset) source.reset?.();
    else dialog.close();
  }
  if (refusal) emit("message", { text: refusal.message });
  // Someone on a keyboard should not have to cross the page to reach what is now on offer.
  const adrift = document.activeElement === document.body;
  if (hasResult && byKeyboard && !dialog.open && (adrift || result().querySelector(".offers"))) result().focus();
});

// Offline, a form's intent waits like any other, and its dialog need not.
on("progress", () => {
  if (sync.trouble && sources.size) {
    sources.clear();
    dialog.close();
  }
});

function closeResult() {
  if (result().contains(document.activeElement)) cameFrom?.focus();
  result().hidden = true;
}

delegate("click", "[data-shows]", () => outbox.failed().length || closeResult());

function showMessages(messages) {
  const template = document.getElementById("message").content;
  result().replaceChildren(template.querySelector("button").cloneNode(true));
  for (const { text, typed } of messages) {
    const [line, area] = ["p", "textarea"].map((tag) => template.querySelector(tag).cloneNode());
    result().append(Object.assign(line, { textContent: text }), ...(typed ? [Object.assign(area, { value: typed })] : []));
  }
  result().hidden = false;
}

function showFailed() {
  const messages = outbox.failed().map((intent) => ({ text: intent.failure, typed: intent.values.value }));
  if (!messages.length) return;
  showMessages(messages);
  result().querySelector("button").dataset.dismisses = "";
}

on("message", ({ text }) => (dialog.open ? complain(dialog.lastElementChild, { message: text }) : showMessages([{ text }])));
on("failed", (intent) => {
  if (sources.delete(intent.key)) dialog.close();
  showFailed();
});
showFailed();

delegate("click", "#result [data-close]", (button) => {
  closeResult();
  if ("dismisses" in button.dataset) outbox.failed().forEach(outbox.remove);
  showFailed();
  emit("progress");
});
document.addEventListener("keydown", (event) => event.key === "Escape" && !dialog.open && closeResult());
