// Inputs that save by themselves: on Enter, on leaving them, or after a second's pause.
// What the server holds is always in an input's default value, and what was typed in its value.

import { delegate, emit, on } from "./events.js";
import * as outbox from "./outbox.js";
import * as sync from "./sync.js";

const PAUSE_MS = 1000;

// By input id, from the first keystroke until the input has been left and its text is safe.
const edits = new Map();

const read = (input) => (input.type === "checkbox" ? (input.checked ? "on" : "") : input.value);
const waitingFor = (id) => outbox.waiting().filter((intent) => intent.input === id && intent.page === location.pathname);

export const unsent = () => [...edits.values()].some((edit) => edit.dirty);
export const refused = () => [...edits.values()].some((edit) => edit.fault);

function begin(input) {
  const edit = edits.get(input.id) ?? {};
  if (!edit.run) {
    edit.run = outbox.randomKey();
    edit.first = true;
    edit.base = waitingFor(input.id).at(-1)?.values.value ?? input.defaultValue ?? "";
  }
  edits.set(input.id, Object.assign(edit, { input, url: input.closest("[data-saves]").dataset.saves }));
  return edit;
}

function commit(edit) {
  if (!edit?.dirty) return;
  const { input, url, run, base, first } = edit;
  clearTimeout(edit.timer);
  edit.dirty = edit.first = false;
  emit("committed");
  sync.send({ url, input: input.id, values: { path: input.dataset.set, value: read(input), run, base, first } });
}

export function commitAll() {
  edits.forEach(commit);
}

function showStored(input) {
  if (input.type === "checkbox") input.checked = input.defaultChecked;
  else if (input.options) for (const option of input.options) option.selected = option.defaultSelected;
  else if (input.value !== input.defaultValue) input.value = input.defaultValue;
}

function showFault(input, fault) {
  const id = `${input.id}-fault`;
  const note = document.getElementById(id) ?? Object.assign(document.createElement("p"), { id, className: "fault", role: "alert" });
  input.ariaInvalid = fault ? "true" : null;
  if (!fault) {
    input.removeAttribute("aria-errormessage");
    return note.remove();
  }
  input.setAttribute("aria-errormessage", id);
  if (note.textContent !== fault) note.textContent = fault;
  if (!note.isConnected) input.after(note);
}

/** Let go of every input whose text is safe, so that it follows the server again. */
function release() {
  for (const [id, edit] of edits) {
    const typing = edit.run && document.activeElement === edit.input && !edit.input.matches("select, [type=checkbox]");
    if (!edit.input.isConnected && !edit.dirty) edits.delete(id);
    else showFault(edit.input, edit.fault);
    if (typing || edit.dirty || edit.fault || waitingFor(id).length) continue;
    edits.delete(id);
    showStored(edit.input);
  }
}

delegate("input", "[data-set]", (input) => {
  const edit = begin(input);
  edit.dirty = true;
  clearTimeout(edit.timer);
  if (input.matches("select, [type=checkbox]")) return commit(edit);
  edit.timer = setTimeout(commit, PAUSE_MS, edit);
  const previews = input.inputMode === "numeric" && input.closest("[data-saves]").dataset.previews;
  if (previews && !sync.trouble) sync.preview(previews, { path: input.dataset.set, value: input.value });
  emit("progress");
});

delegate("keydown", "input[data-set]", (input, event) => {
  const edit = edits.get(input.id);
  if (event.key === "Enter" && !event.isComposing) commit(edit);
  if (event.key === "Escape" && edit?.fault) {
    Object.assign(edit, { fault: "", run: "" });
    release();
    emit("progress");
  }
});

delegate("focusout", "[data-set]", (input) => {
  const edit = edits.get(input.id);
  commit(edit);
  if (edit) edit.run = "";
  setTimeout(release);
});

addEventListener("pagehide", commitAll);
document.addEventListener("visibilitychange", commitAll);

on("settled", ({ intent, refusal }) => {
  if (!intent.input) return;
  const edit = intent.page === location.pathname && edits.get(intent.input);
  const onShow = edit && edit.input.checkVisibility();
  if (edit) edit.fault = refusal?.message ?? "";
  if (refusal && !onShow) sync.setAside(intent, refusal.message);
  release();
});
on("drawn", release);

htmx.registerExtension("tableside-fields", {
  htmx_before_morph_node(input, { newNode }) {
    if (!input.dataset?.set) return true;
    const typed = read(input);
    if (input.type === "checkbox") input.defaultChecked = newNode.defaultChecked;
    else if (input.options) input.replaceChildren(...newNode.options);
    else input.defaultValue = newNode.defaultValue;
    if (!edits.has(input.id)) showStored(input);
    else if (input.options) input.value = typed;
    return false;
  },
});

// Text that was still waiting when the page was last closed goes back into its input.
for (const intent of outbox.waiting()) {
  const input = intent.page === location.pathname && document.getElementById(intent.input);
  if (!input) continue;
  if (input.type === "checkbox") input.checked = Boolean(intent.values.value);
  else input.value = intent.values.value;
  edits.set(input.id, { input });
}
