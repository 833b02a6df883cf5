// Buttons and forms with `data-send` become intents.

import { delegate, on } from "./events.js";
import { commitAll } from "./fields.js";
import * as result from "./result.js";
import * as sync from "./sync.js";

const dialog = document.getElementById("dialog");
const sources = new Map(); // intent key to the button or form in the dialog that made it
let clickedInDialog = false;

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

delegate("click", "button", (button, event) => {
  // The second half of a double click on Apply lands on whatever was behind the dialog.
  if (event.detail > 1 && clickedInDialog && !dialog.contains(button)) return;
  clickedInDialog = dialog.contains(button);
  if (button.dataset.send) send(button, {});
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

// Before the answer is drawn: behind a dialog, a screen reader would not hear it.
on("accepted", (intent) => {
  const source = sources.get(intent.key);
  if (source?.isConnected && !("stays" in source.dataset)) dialog.close();
});

on("settled", ({ intent, refusal, hasResult }) => {
  const source = sources.get(intent.key);
  sources.delete(intent.key);
  if (intent.input) return;
  if (!hasResult) result.clear();
  if (source?.isConnected && dialog.open) {
    if (refusal) return complain(source, refusal);
    dialog.querySelector(".complaint")?.remove();
    source.reset?.();
  }
  if (refusal) tell({ text: refusal.message });
  else if (hasResult && !dialog.open) result.offerFocus();
});

function tell({ text }) {
  if (dialog.open) complain(dialog.lastElementChild, { message: text });
  else result.showMessages([{ text }]);
}
on("message", tell);

on("failed", (intent) => sources.delete(intent.key) && dialog.close());

// Offline, a form's intent waits like any other, and its dialog need not.
on("progress", () => {
  if (sync.trouble && sources.size) {
    sources.clear();
    dialog.close();
  }
});
