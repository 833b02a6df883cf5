// Opens the app, and the sheets that offline.js has kept, when the server is away. It never
// touches an intent: those wait in the outbox. The server's script that imports this defines `APP`.

const FILES = `tableside-files:${APP.release}`;
const SHEETS = `tableside-sheets:${APP.release}`;
const PATIENCE_MS = 4000; // before a kept sheet is shown in place of a slow one
const DOWNLOAD = /(\.pdf|\/pdf\/|\/export\/)$/; // these can take longer than a worker may live

const cachesNamed = async (prefix) => (await caches.keys()).filter((name) => name.startsWith(prefix));
const find = (request, cacheName) => caches.match(request, { cacheName, ignoreVary: true }).catch(() => undefined);

/** An earlier release's sheets need its files, which are about to go. So they are fetched afresh. */
async function renewSheets() {
  for (const name of await cachesNamed("tableside-sheets:")) {
    if (name === SHEETS) continue;
    const earlier = await caches.open(name);
    for (const request of await earlier.keys()) {
      const headers = new Headers((await earlier.match(request)).headers);
      const html = await (await fetch(request.url)).text();
      const stillOwn = html.includes(`data-kept-for="${headers.get("Tableside-User")}"`);
      headers.set("Tableside-Seen", Date.now());
      // The earlier cache is gone if the user has logged out meanwhile.
      if (stillOwn && (await caches.has(name))) await (await caches.open(SHEETS)).put(request, new Response(html, { headers }));
    }
  }
}

async function install() {
  await (await caches.open(FILES)).addAll([APP.offlinePage, ...APP.files]);
  await renewSheets();
  await skipWaiting();
}

async function activate() {
  for (const name of await cachesNamed("tableside-")) if (name !== FILES && name !== SHEETS) await caches.delete(name);
  await clients.claim();
}

/** A kept sheet, marked with its age, under the content security policy of every other page. */
async function asPage(kept) {
  const { headers } = await find(APP.offlinePage, FILES);
  const html = (await kept.text()).replace("<html", `<html data-seen="${kept.headers.get("Tableside-Seen")}"`);
  const policy = headers.get("Content-Security-Policy");
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy } });
}

async function fromServer(request, path) {
  const response = await fetch(request);
  const ours = response.headers.has("Tableside");
  if (ours && response.status === 404 && (await caches.has(SHEETS))) await (await caches.open(SHEETS)).delete(path);
  return response;
}

async function navigate(event, path) {
  const answer = fromServer(event.request, path).catch(() => undefined);
  event.waitUntil(answer);
  const kept = await find(path, SHEETS);
  const tooSlow = new Promise((resolve) => kept && setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([answer, tooSlow]);
  if (response && response.status < 502) return response;
  if (kept) return asPage(kept);
  if (response?.headers.has("Tableside")) return response; // our own page says what is wrong
  return (await find(APP.offlinePage, FILES)) ?? response ?? Response.error();
}

async function forgetSheets() {
  for (const name of await cachesNamed("tableside-sheets:")) await caches.delete(name);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") {
    if (path.endsWith("/logout/")) event.waitUntil(forgetSheets()); // the admin's pages do not run offline.js
  } else if (APP.files.includes(path)) {
    event.respondWith(find(path, FILES).then((file) => file ?? fetch(request)));
  } else if (request.mode === "navigate" && !DOWNLOAD.test(path)) {
    event.respondWith(navigate(event, path));
  }
});
