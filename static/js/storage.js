// JSON in localStorage. A browser may have that switched off or full, and then throws.

function attempt(work, otherwise) {
  try {
    return work() ?? otherwise;
  } catch {
    return otherwise;
  }
}

export const read = (name) => attempt(() => JSON.parse(localStorage.getItem(name)), null);

/** Whether it could be stored. */
export const write = (name, value) => attempt(() => localStorage.setItem(name, JSON.stringify(value)) ?? true, false);

export const remove = (name) => attempt(() => localStorage.removeItem(name));

export const names = (prefix) => attempt(() => Object.keys(localStorage), []).filter((name) => name.startsWith(prefix));
