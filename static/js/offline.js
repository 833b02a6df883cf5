// Keeps the user's own sheets as last seen, for service-worker.js to open with no network, and
// forgets them when the user goes. Browsers allow it only over HTTPS, or on localhost.

import { textOf } from "./dom.js";
import { delegate, emit, on } from "./events.js";
import * as fields from "./fields.js";
import * as outbox from "./outbox.js";
import * as sync from "./sync.js";

const PREFIX = "tableside-sheets:";
const PAUSE_MS = 1000; // copying the page would hold up the next tap of a run

const { user, release, worker, loggedOut } = document.body.dataset;
const { seen } = document.documentElement.dataset; // only a kept copy has it
const notice = document.getElementById("kept-notice");
// The page as it came, before anything was shown in its dock or its dialog.
const frame = document.querySelector("[data-kept-for]") && document.documentElement.cloneNode(true);
let keeping = Boolean(frame && worker);
let timer;

/** Storage may be missing, switched off or full. Then nothing is kept, and all else works. */
const ifAble = (work) => work().catch(() => {});

function age(since) {
  const minutes = (Date.now() - since) / 60000;
  const [count, unit] = minutes < 120 ? [minutes, "minute"] : minutes < 2880 ? [minutes / 60, "hour"] : [minutes / 1440, "day"];
  return `As last seen ${minutes < 1 ? "just now" : new Intl.RelativeTimeFormat("en").format(-Math.floor(count), unit)}`;
}

async function keep() {
  clearTimeout(timer);
  // A half-typed score is previewed in the page, and is not what the server holds.
  if (!keeping || fields.unsent() || !notice.hidden) return;
  const page = frame.cloneNode(true);
  page.querySelector("main").replaceWith(document.querySelector("main").cloneNode(true));
  page.removeAttribute("data-seen");
  for (const passing of page.querySelectorAll(".messages, .fault, .tap-shield")) passing.remove();
  for (const input of page.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
  for (const area of page.querySelectorAll("textarea")) area.prepend("\n"); // for the parser to drop
  const name = encodeURIComponent(textOf(page.querySelector("h1")));
  const headers = { "Tableside-User": user, "Tableside-Seen": Date.now(), "Tableside-Name": name };
  await (await caches.open(PREFIX + release)).put(location.pathname, new Response(`<!DOCTYPE html>${page.outerHTML}`, { headers }));
}

async function forget(except) {
  for (const name of (await caches.keys()).filter((each) => each.startsWith(PREFIX))) {
    const sheets = await (await caches.open(name)).matchAll();
    // Opening a cache that the worker has just deleted brings it back, empty.
    const spent = !sheets.length && name !== PREFIX + release;
    if (spent || !except || sheets.some((sheet) => sheet.headers.get("Tableside-User") !== except)) await caches.delete(name);
  }
}

function stopKeeping() {
  keeping = false;
  ifAble(forget);
}

async function list(into) {
  const cache = await caches.open(PREFIX + release);
  for (const request of await cache.keys()) {
    const { headers } = await cache.match(request);
    const row = document.getElementById("kept-sheet").content.cloneNode(true);
    Object.assign(row.querySelector("a"), { href: request.url, textContent: decodeURIComponent(headers.get("Tableside-Name")) });
    row.querySelector("p").textContent = age(headers.get("Tableside-Seen"));
    into.append(row);
  }
}

notice.hidden = !seen;
on("status", () => {
  if (!notice.hidden && notice.textContent !== age(seen)) notice.textContent = age(seen);
  if (sync.problem === "login" && keeping) stopKeeping();
});
on("caught-up", () => (notice.hidden = true));
on("changed", () => {
  clearTimeout(timer);
  timer = setTimeout(ifAble, PAUSE_MS, keep);
});
// Not while the server is out of reach, or an old page would be marked as seen just now.
document.addEventListener("visibilitychange", () => document.hidden && !sync.problem && ifAble(keep));
on("user-changed", () => (keeping = false));
on("release", (newer) => (keeping &&= !newer || newer === release)); // this page's files are about to go

if (user || loggedOut) ifAble(() => forget(user));
if (user && worker) ifAble(async () => navigator.serviceWorker.register(worker));
if (document.getElementById("kept-sheets")) ifAble(() => list(document.getElementById("kept-sheets")));

delegate("submit", "form[method=post]:not([hx-post])", (form, event) => {
  const loggingOut = form.id === "log-out";
  const unsaved = outbox.all().filter((intent) => !intent.brief);
  const question = `Not saved: ${unsaved.length} of your changes. Log out, and lose them?`;
  if (sync.problem === "offline" && document.querySelector("[data-view]")) {
    event.preventDefault();
    const text = loggingOut ? "Logging out needs the server. The sheets kept on this device have been removed." : "That needs the server, which is not answering.";
    emit("message", { text });
  } else if (loggingOut && unsaved.length && !confirm(question)) return event.preventDefault();
  else if (loggingOut) unsaved.forEach(outbox.remove);
  if (loggingOut) stopKeeping();
});
