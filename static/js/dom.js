// Reading and making elements.

export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const isVisible = (element) => element.getClientRects().length > 0;

/** An element's text on one line, without the parts that match `omitted`. */
export function textOf(element, omitted = "small") {
  const copy = element.cloneNode(true);
  for (const part of copy.querySelectorAll(omitted)) part.remove();
  return copy.textContent.replace(/\s+/g, " ").trim();
}

/** What a button or an input is called. */
export const nameOf = (control) => control.getAttribute("aria-label") ?? textOf(control.labels?.[0] ?? control);

/** Whose sheet or card a control is on. */
export const subjectOf = (control) => textOf(control.closest("article")?.querySelector("h2") ?? document.querySelector("h1"));
