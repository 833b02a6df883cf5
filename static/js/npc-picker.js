// The list of NPCs to add: its − and +, and a search that loses no number already given.

import { delegate } from "./events.js";

delegate("click", ".npc-picker [data-count]", (button) => {
  const input = button.parentElement.querySelector("input");
  input.value = Math.max(0, (parseInt(input.value, 10) || 0) + Number(button.dataset.count)) || "";
});

// Enter would otherwise send the form that the search is in.
delegate("keydown", ".npc-picker [type=search]", (_, event) => event.key === "Enter" && event.preventDefault());

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (ctx.target?.id !== "npcs-found") return;
  const rows = [...ctx.target.querySelectorAll("[data-npc]")];
  document.getElementById("npcs-chosen")?.append(...rows.filter((row) => row.querySelector("input").value));
});

// Two inputs of one name would be sent as one value, so a chosen NPC is listed only once.
document.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.id !== "npcs-found") return;
  for (const { dataset } of document.querySelectorAll("#npcs-chosen [data-npc]")) {
    target.querySelector(`[data-npc="${CSS.escape(dataset.npc)}"]`)?.remove();
  }
});
