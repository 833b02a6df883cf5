// The page's own events, which keep its scripts from importing each other in circles.

export function emit(name, detail) {
  document.dispatchEvent(new CustomEvent(`tableside:${name}`, { detail }));
}

export function on(name, listener) {
  document.addEventListener(`tableside:${name}`, (event) => listener(event.detail));
}

/** Listen on the document, so that it does not matter when elements come and go. */
export function delegate(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) listener(element, event);
  });
}
