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

/** Every waiting intent, oldest first. */
export function waiting() {
  const all = new Map([...stored().map((intent) => [intent.key, intent]), ...own]);
  return [...all.values()].sort((a, b) => a.order - b.order);
}

export function add(details) {
  const last = waiting().at(-1);
  const order = Math.max(Date.now(), (last?.order ?? 0) + 1);
  const intent = { ...details, key: randomKey(), order, page: location.pathname };
  own.set(intent.key, intent);
  try {
    localStorage.setItem(PREFIX + intent.key, JSON.stringify(intent));
  } catch {
    intent.inMemoryOnly = true;
  }
  // Later text from the same run of keystrokes replaces text that has never been sent.
  const run = intent.values.run;
  if (run && last?.values.run === run && own.has(last.key) && !last.tries) remove(last);
  return intent;
}

export function remove(intent) {
  own.delete(intent.key);
  if (!intent.inMemoryOnly) localStorage.removeItem(PREFIX + intent.key);
}

addEventListener("beforeunload", (event) => {
  if ([...own.values()].some((intent) => intent.inMemoryOnly)) event.preventDefault();
});
