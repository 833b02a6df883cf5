// Inputs that save by themselves: on Enter, on leaving them, or after a second's pause.
// What the server holds is always in an input's default value, and what was typed in its value.

import { create, isVisible, nameOf, subjectOf } from "./dom.js";
import { delegate, emit, on } from "./events.js";
import * as outbox from "./outbox.js";
import * as sync from "./sync.js";

const PAUSE_MS = 1000;
const CLASHED = "Someone else rewrote this too. Yours is kept until one of you chooses.";

// By input id, from the first keystroke until the input has been left and its text is safe.
const edits = new Map();
// By input id, the text that the server last accepted from the dialog, and when.
const accepted = new Map();

const read = (input) => (input.type === "checkbox" ? (input.checked ? "on" : "") : input.value);
const waitingHere = () => outbox.waiting().filter((intent) => intent.input && !intent.undo && intent.page === location.pathname);
const waitingFor = (id) => waitingHere().filter((intent) => intent.input === id);
const clashOf = (run) => run && document.querySelector(`.clash[data-run="${run}"]`);

export const unsent = () => [...edits.values()].some((edit) => edit.dirty);
export const refused = () => [...edits.values()].filter((edit) => edit.fault);

function begin(input) {
  const edit = edits.get(input.id) ?? {};
  if (!edit.run) {
    edit.run = outbox.randomKey();
    edit.first = true;
    edit.base = waitingFor(input.id).at(-1)?.values.value ?? input.defaultValue ?? "";
  }
  const url = input.closest("[data-saves]").dataset.saves;
  const details = { url, label: nameOf(input), subject: subjectOf(input), input: input.id, inDialog: input.matches("dialog *") };
  edits.set(input.id, Object.assign(edit, { input, details }));
  return edit;
}

function commit(edit) {
  if (!edit?.dirty) return;
  const { input, details, run, base, first } = edit;
  clearTimeout(edit.timer);
  edit.dirty = false;
  edit.first = false;
  sync.send({ ...details, values: { path: input.dataset.set, value: read(input), run, base, first } });
}

/** End the run of keystrokes, so that no bad value that is typed later takes this one back. */
function finish(edit) {
  commit(edit);
  if (edit) edit.run = "";
  setTimeout(update);
}

export function commitAll() {
  edits.forEach(commit);
}

function show(input, value) {
  if (input.type === "checkbox") input.checked = Boolean(value);
  else if (input.value !== value) input.value = value;
}

function showStored(input) {
  if (input.options) for (const option of input.options) option.selected = option.defaultSelected;
  else show(input, input.type === "checkbox" ? input.defaultChecked : input.defaultValue);
}

function setStored(input, value) {
  if (input.type === "checkbox") input.defaultChecked = Boolean(value);
  else if (input.options) for (const option of input.options) option.defaultSelected = option.value === value;
  else input.defaultValue = value;
}

function showFault(input, fault) {
  const id = `${input.id}-fault`;
  const note = document.getElementById(id) ?? create("p", { id, className: "fault" });
  for (const [name, value] of [["aria-invalid", "true"], ["aria-errormessage", id]]) {
    if (fault) input.setAttribute(name, value);
    else input.removeAttribute(name);
  }
  if (!fault) return note.remove();
  if (fault !== CLASHED) note.setAttribute("role", "alert"); // a clash announces itself
  if (note.textContent !== fault) note.textContent = fault;
  if (note.isConnected) return;
  input.after(note);
  if (input === document.activeElement) note.scrollIntoView({ block: "nearest" });
}

/** Show what waits, and let go of every input whose text is safe, so that it follows the server again. */
function update() {
  for (const [id, edit] of edits) {
    if (edit.input.isConnected || edit.dirty) continue;
    edits.delete(id);
    // A long text is worth more than the dialog that it was refused in.
    if (edit.fault && edit.input.matches("textarea")) sync.markFailed(edit.intent, edit.fault);
  }
  // Text waits through a reload, and through its dialog being closed and opened again.
  for (const intent of waitingHere().reverse()) {
    const input = document.getElementById(intent.input);
    if (!input || edits.has(input.id)) continue;
    show(input, intent.values.value);
    edits.set(input.id, { input });
  }
  for (const [id, edit] of edits) {
    const clash = clashOf(edit.intent?.values.run);
    if (edit.clashed && !clash && !edit.dirty) edit.run = ""; // someone has chosen
    // While it clashes the run goes on, or the next keystroke would overwrite the other version.
    else if (clash) Object.assign(edit, { run: edit.intent.values.run, base: edit.intent.values.base });
    edit.clashed = Boolean(clash);
    clash?.classList.add("own");
    showFault(edit.input, edit.fault || (clash && CLASHED));
    const typing = edit.run && document.activeElement === edit.input && !edit.input.matches("select, [type=checkbox]");
    if (typing || edit.dirty || edit.fault || clash || edit.answering || waitingFor(id).length) continue;
    edits.delete(id);
    showStored(edit.input);
  }
}

function updateAndReport() {
  update();
  emit("status");
}

delegate("input", "[data-set]", (input) => {
  const edit = begin(input);
  edit.dirty = true;
  clearTimeout(edit.timer);
  if (input.matches("select, [type=checkbox]")) return commit(edit);
  edit.timer = setTimeout(commit, PAUSE_MS, edit);
  const previews = input.inputMode === "numeric" && input.closest("[data-saves]").dataset.previews;
  if (previews && !sync.problem) sync.preview(previews, { path: input.dataset.set, value: input.value });
  emit("status");
});

delegate("keydown", "input[data-set]", (input, event) => {
  const edit = edits.get(input.id);
  if (event.key === "Enter" && !event.isComposing) finish(edit);
  if (event.key === "Escape" && edit?.fault) {
    Object.assign(edit, { fault: "", run: "" });
    updateAndReport();
  }
});

delegate("focusout", "[data-set]", (input) => finish(edits.get(input.id)));

addEventListener("pagehide", commitAll);
document.addEventListener("visibilitychange", commitAll);
on("dialog-closed", () => {
  commitAll();
  updateAndReport();
});

const editOf = (intent) => intent.page === location.pathname && edits.get(intent.input);

// The reply is drawn part by part, and only when all are drawn is it known what became of the text.
on("answering", ({ intent, refusal }) => {
  const edit = editOf(intent);
  if (edit) edit.answering = true;
  // A reply redraws the page, but a dialog refetches itself. Until it has, it shows what was accepted.
  if (refusal || !intent.inDialog) return;
  accepted.set(intent.input, { value: intent.values.value, at: performance.now() });
  if (edit) setStored(edit.input, intent.values.value);
});

document.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  for (const [id, { value, at }] of accepted) {
    const input = ctx.startedAt < at && tasks[0]?.fragment.getElementById(id);
    if (input) setStored(input, value);
  }
});

on("answered", ({ intent, refusal }) => {
  if (!intent.input) return;
  const edit = editOf(intent);
  const overtaken = outbox.laterText(intent).length > 0;
  const onShow = edit && isVisible(edit.input);
  if (edit) Object.assign(edit, { intent, answering: false, fault: refusal && onShow && !overtaken ? refusal.message : "" });
  if (refusal && edit?.base === intent.values.value) edit.base = intent.values.base;
  if (refusal && !onShow && !overtaken) sync.markFailed(intent, refusal.message);
  update();
});

on("cancelled", (intent) => {
  const edit = editOf(intent);
  if (edit && !edit.dirty) edit.run = "";
});
on("drawn", update);
on("outbox-changed", update);

htmx.registerExtension("tableside-fields", {
  htmx_before_morph_node(input, { newNode }) {
    if (!input.dataset?.set) return true;
    const typed = read(input);
    if (input.options) input.replaceChildren(...newNode.options);
    else setStored(input, input.type === "checkbox" ? newNode.defaultChecked : newNode.defaultValue);
    if (!edits.has(input.id)) showStored(input);
    else if (input.options) input.value = typed;
    return false;
  },
});

update();
