// Changes that are not saved. Those that failed are listed until they are dismissed. Those that
// wait are listed on request, and can be cancelled there, or by the foot's Undo and its Ctrl+Z.

import { emit, on } from "./events.js";
import * as fields from "./fields.js";
import * as outbox from "./outbox.js";
import * as sync from "./sync.js";
import { hint } from "./taps.js";

const SLOW_MS = 600; // a change that is answered sooner is not worth showing as waiting
const READING_MS = 1000;

const card = document.getElementById("unsaved");
const opener = document.getElementById("show-unsaved");
const foot = document.getElementById("last-waiting");
let listing = false;
let drawn;
let timer;

const cancellable = () => outbox.waiting().filter((intent) => !intent.undo);
const latestHere = () => cancellable().filter((intent) => intent.page === location.pathname).at(-1);

function cancel({ key, values }) {
  for (const intent of cancellable().reverse()) {
    if (intent.key !== key && !(values.run && intent.values.run === values.run)) continue;
    outbox.cancel(intent);
    emit("cancelled", intent);
  }
  emit("outbox-changed");
  emit("status");
}

/** The first release's intents have no label, and nothing typed but their values. */
function describe(intent) {
  const { label = "A change", subject, values } = intent;
  const whose = subject && !document.title.startsWith(subject) ? `${subject}: ` : "";
  const typed = intent.typed ?? values.value ?? Object.values(values).filter(Boolean).join("\n");
  return { title: whose + label, typed };
}

function rows() {
  const found = new Map();
  for (const intent of outbox.failed()) {
    const row = { ...describe(intent), reason: intent.failure };
    const same = JSON.stringify(row);
    found.set(same, { ...row, times: (found.get(same)?.times ?? 0) + 1 });
  }
  if (!listing) return [...found.values()];
  for (const { intent, fault } of fields.refused()) found.set(intent.key, { title: describe(intent).title, reason: fault });
  for (const intent of outbox.waiting()) {
    const { key, values, undo } = intent;
    const row = { ...describe(intent), waits: true, reason: undo ? "It may have arrived, so it will be undone." : "" };
    found.set(values.run ?? key, { ...row, cancels: !undo && { key, values } });
  }
  return [...found.values()];
}

function drawRow({ title, times, reason, typed, waits, cancels }) {
  const row = document.getElementById("unsaved-row").content.cloneNode(true);
  const [name, line, area, button] = row.querySelectorAll("b, p, textarea, button");
  name.textContent = `${title}${times > 1 ? ` × ${times}` : ""}: ${waits ? "waiting" : "not saved"}`;
  line.textContent = reason;
  if (!waits) line.setAttribute("role", "alert");
  if (typed) area.value = typed;
  else area.remove();
  button.setAttribute("aria-label", `Cancel ${title}`);
  button.addEventListener("click", () => cancel(cancels));
  if (!cancels) button.remove();
  return row;
}

function draw() {
  const waiting = outbox.waiting();
  const slow = waiting.length > 0 && (sync.problem || Date.now() - waiting[0].order >= SLOW_MS);
  clearTimeout(timer);
  if (waiting.length && !slow) timer = setTimeout(draw, SLOW_MS);
  opener.hidden = !(slow || fields.refused().length || document.querySelector(".clash"));

  const latest = slow && latestHere();
  foot.hidden = !latest;
  const text = latest ? describe(latest).title : "";
  if (foot.firstElementChild.textContent !== text) foot.firstElementChild.textContent = text;

  const shown = rows();
  card.hidden = !shown.length;
  listing &&= !card.hidden;
  opener.setAttribute("aria-expanded", listing);
  if (drawn === JSON.stringify(shown)) return;
  drawn = JSON.stringify(shown);
  const hadFocus = card.contains(document.activeElement);
  card.querySelector("ul").replaceChildren(...shown.map(drawRow));
  if (hadFocus) card.firstElementChild.focus();
}
on("status", draw);

opener.addEventListener("click", () => {
  listing = !listing;
  draw();
  if (listing) card.firstElementChild.focus();
  else document.querySelector(".clash")?.scrollIntoView({ block: "center" });
});

function dismiss(test) {
  outbox.failed().filter(test).forEach(outbox.remove);
}

card.firstElementChild.addEventListener("click", () => {
  listing = false;
  dismiss(() => true);
  emit("status");
});
on("queued", () => dismiss((intent) => intent.brief && Date.now() - intent.failedAt > READING_MS));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || document.querySelector("dialog[open]")) return;
  listing = false;
  dismiss((intent) => intent.brief);
  emit("status");
});

// Undo means the user's latest change. While that waits, the saved one before it is left alone.
foot.parentElement.addEventListener("click", (event) => {
  const button = event.target.closest("#last-waiting button, #last-change button");
  if (!button) return;
  fields.commitAll();
  const latest = latestHere();
  if (!latest) return;
  event.stopPropagation();
  if (latest.url === button.dataset.send) hint("That is already on its way.");
  else cancel(latest);
});

// Outside a field, where it means the typing. The foot's Undo is otherwise a hundred stops away.
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || event.repeat) return;
  if (event.target.closest("input, textarea, dialog")) return;
  const button = document.querySelector("#last-waiting:not([hidden]) button") ?? document.querySelector("#last-change button");
  if (button?.textContent.trim() === (event.shiftKey ? "Redo" : "Undo")) button.click();
});
