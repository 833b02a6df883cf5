// Changes that the server has not acknowledged yet. They are kept in localStorage under the user's
// id, so they outlast a reload, a closed tab and an expired login.

const PREFIX = `tableside:${document.body.dataset.user}:`;

// This tab's own. It sends them even if another tab got there first, to learn how they turned out.
const own = new Map();

export function randomKey() {
  // crypto.randomUUID is missing on plain-HTTP pages.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function stored() {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
    return names.map((name) => JSON.parse(localStorage.getItem(name))).filter(Boolean);
  } catch {
    return []; // storage is switched off
  }
}

function all() {
  const byKey = new Map([...own, ...stored().map((intent) => [intent.key, intent])]);
  return [...byKey.values()].sort((a, b) => a.order - b.order);
}

/** Every intent that has yet to be delivered, oldest first. */
export const waiting = () => all().filter((intent) => !intent.failure);

/** Those that the server could not take. They stay, with their text, until they are dismissed. */
export const failed = () => all().filter((intent) => intent.failure);

export function keep(intent) {
  if (own.has(intent.key)) own.set(intent.key, intent);
  try {
    localStorage.setItem(PREFIX + intent.key, JSON.stringify(intent));
  } catch {
    intent.inMemoryOnly = true;
    own.set(intent.key, intent);
  }
}

export function add(details) {
  const last = waiting().at(-1);
  const order = Math.max(Date.now(), (last?.order ?? 0) + 1);
  const intent = { ...details, key: randomKey(), order, page: location.pathname };
  own.set(intent.key, intent);
  keep(intent);
  // Later text from the same run of keystrokes replaces text that no tab has tried to send.
  const run = intent.values.run;
  if (run && last?.values.run === run && own.has(last.key) && !last.tried) remove(last);
  return intent;
}

export function remove(intent) {
  own.delete(intent.key);
  if (!intent.inMemoryOnly) localStorage.removeItem(PREFIX + intent.key);
}

addEventListener("beforeunload", (event) => {
  if ([...own.values()].some((intent) => intent.inMemoryOnly)) event.preventDefault();
});
