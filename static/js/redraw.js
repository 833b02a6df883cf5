// Morphing the server's partials into the page.

import { create } from "./dom.js";
import { emit } from "./events.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const glow = getComputedStyle(document.body).getPropertyValue("--flash") || "transparent";

export function parse(html) {
  const parts = create("template", { innerHTML: html }).content;
  const question = parts.getElementById("ask")?.innerHTML;
  const refused = !question && parts.getElementById("refusal");
  const refusal = refused && { message: refused.textContent, field: refused.dataset.field };
  return { parts, refusal, question, hasResult: Boolean(parts.getElementById("result")) };
}

/** Each top-level element of a reply replaces the page's own of that id. */
export async function redraw({ parts }) {
  // The parts are parsed once more below, and each parsing drops a textarea's first line break.
  for (const area of parts.querySelectorAll("textarea")) area.prepend("\n");
  for (const part of parts.children) {
    const target = document.getElementById(part.id);
    if (target) await htmx.swap({ text: part.outerHTML, target, sourceElement: target, swap: "outerMorph" });
  }
}

export function flash(element) {
  if (!reducedMotion.matches) element.animate({ backgroundColor: [glow, "transparent"] }, 700);
}

htmx.registerExtension("tableside-redraw", {
  htmx_before_morph_node(old, { newNode }) {
    if (!old.dataset) return true;
    if (Number(newNode.dataset.revision) < Number(old.dataset.revision)) return false;
    // Made a GM, or unmade. A panel's `data-viewer` is its release, which staleness.js deals with.
    if (old.dataset.viewer !== newNode.dataset.viewer && !old.dataset.digest) location.reload();
    if ("flash" in old.dataset && !old.dataset.waiting && old.textContent !== newNode.textContent) flash(old);
    return true;
  },
});

document.addEventListener("htmx:after:settle", () => emit("drawn"));
