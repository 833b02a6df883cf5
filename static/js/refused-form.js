// A form that comes back refused starts at its first complaint, which may be far down the page.

const refused = document.querySelector("main form :is([aria-invalid=true], .is-invalid, .alert-danger)");
if (refused) {
  if (refused.tabIndex < 0) refused.tabIndex = -1;
  refused.focus({ preventScroll: true });
  refused.scrollIntoView({ block: "center" });
}
