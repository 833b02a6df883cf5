// Changes that the server has not acknowledged yet. They are kept in localStorage under the user's
// id, so they outlast a reload, a closed tab, an expired login and an upgrade.

import * as storage from "./storage.js";

const PREFIX = `tableside:${document.body.dataset.user}:`;
const CANCELLED = "tableside-cancelled:";
const DAY_MS = 86400000;

// This tab's own. It sends them even if another tab got there first, to learn how they turned out.
const own = new Map();
let loaded = null;

export function randomKey() {
  // crypto.randomUUID is missing on plain-HTTP pages.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function load() {
  for (const key of own.keys()) if (storage.read(CANCELLED + key)) own.delete(key);
  const stored = storage.names(PREFIX).map(storage.read).filter(Boolean);
  const byKey = new Map(stored.map((intent) => [intent.key, intent]));
  for (const [key, intent] of own) if (intent.inMemoryOnly || !byKey.has(key)) byKey.set(key, intent);
  return [...byKey.values()].sort((a, b) => a.order - b.order);
}

/** One tap asks a dozen times, and reading storage is slow. So a reading lasts until the script yields. */
export function all() {
  if (!loaded) queueMicrotask(() => (loaded = null));
  return (loaded ??= load());
}

/** Every intent that has yet to be delivered, oldest first. */
export const waiting = () => all().filter((intent) => !intent.failure);

/** Those that the server would not take. They stay, with their text, until they are dismissed. */
export const failed = () => all().filter((intent) => intent.failure);

export const isOwn = (intent) => own.has(intent.key);

export function save(intent) {
  loaded = null;
  intent.inMemoryOnly ||= !storage.write(PREFIX + intent.key, intent);
  if (intent.inMemoryOnly || isOwn(intent)) own.set(intent.key, intent);
}

export function add(details) {
  const last = waiting().at(-1);
  const order = Math.max(Date.now(), (last?.order ?? 0) + 1);
  const intent = { key: randomKey(), order, page: location.pathname, values: {}, ...details };
  own.set(intent.key, intent);
  save(intent);
  // Later text from the same run of keystrokes replaces text that no tab has tried to send.
  const run = intent.values.run;
  if (run && last?.values.run === run && isOwn(last) && !last.tried) remove(last);
  return intent;
}

export function remove(intent) {
  loaded = null;
  own.delete(intent.key);
  storage.remove(PREFIX + intent.key);
}

/** The waiting text of the same field, which was typed over this intent's. */
export const laterText = ({ url, values, order }) =>
  waiting().filter((each) => values.path && each.url === url && each.values.path === values.path && each.order > order);

/** Later text builds on what the server holds, which will now never be this intent's text. */
export function rebase(intent) {
  for (const later of laterText(intent)) {
    if (later.values.base === intent.values.value) save({ ...later, values: { ...later.values, base: intent.values.base } });
  }
}

/** One that has been tried may have arrived, so it is sent after all, and then undone. */
export function cancel(intent) {
  rebase(intent);
  if (intent.tried) return save({ ...intent, undo: true });
  storage.write(CANCELLED + intent.key, Date.now()); // for the tab whose own it is
  remove(intent);
}

for (const name of storage.names(CANCELLED)) if (storage.read(name) < Date.now() - 30 * DAY_MS) storage.remove(name);

addEventListener("beforeunload", (event) => {
  if (all().some((intent) => intent.inMemoryOnly && !intent.brief)) event.preventDefault();
});
