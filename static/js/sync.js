// All of a live page's talk with the server, one request at a time: waiting intents first, then
// what the stream has drawn, then catching up, then a preview.
// So replies arrive in order, and an old one never lands on a new one.

import { emit, on } from "./events.js";
import * as outbox from "./outbox.js";
import { isComplete, unpack } from "./pushed.js";
import { parse, redraw } from "./redraw.js";

const RETRY_MS = 1500;
const TIMEOUT_MS = 20000;
const MAX_FAILURES = 5;
const KEEPALIVE_BYTES = 30000;

const live = document.querySelector("[data-view], [data-waiting]")?.dataset ?? {};
const announced = new Map(); // what the stream says has changed: subject to revision
const pushes = []; // what the stream has drawn
const failures = new Map();
let previewing = null;
let busy = false;
let timer;
let problemAt = 0;
let repliedAt = 0; // by the server's clock

/** What stands between this page and the server: "", "offline", "disk-full" or "login". */
export let problem = "";

class Problem extends Error {}

export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

export function send(details) {
  const intent = outbox.add(details);
  emit("queued", intent);
  flush();
  return intent;
}

export function preview(url, values) {
  previewing = { url, values };
  flush();
}

/** With no subjects, catch up on everything. */
export function catchUp(subjects = { board: 0 }) {
  if (!live.changes) return;
  for (const [subject, latest] of Object.entries(subjects)) {
    announced.set(subject, announced.get(subject) === 0 ? 0 : latest);
  }
  flush();
}

export function receive(push) {
  pushes.push(push);
  flush();
}

export function heldPanels() {
  return [...document.querySelectorAll("[data-digest]")].map((panel) => panel.dataset.digest).join(" ");
}

async function request(url, { values, headers = {}, here = true }) {
  const view = here && live.view && {
    "Tableside-View": live.view,
    "Tableside-Page": location.pathname,
    "Tableside-Panels": heldPanels(),
  };
  const body = values && new URLSearchParams(values);
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    cache: "no-store",
    headers: { "HX-Request": "true", "X-CSRFToken": csrfToken(), ...view, ...headers },
    keepalive: Boolean(body) && body.toString().length < KEEPALIVE_BYTES,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const { status } = response;
  if (response.headers.get("Tableside-Trouble") === "disk-full") throw new Problem("disk-full");
  if (!response.headers.has("Tableside") || status === 503) throw new Problem("offline");
  if (status === 401 || status === 403) throw new Problem("login");
  const revision = response.headers.get("Tableside-Revision");
  const html = await response.text();
  repliedAt = Number(response.headers.get("Tableside-Time") ?? repliedAt);
  problem = "";
  emit("release", response.headers.get("Tableside-Release"));
  return { status, revision: view ? Number(revision) : 0, ...parse(revision === null ? "" : html) };
}

function draw(reply) {
  if (reply.revision > Number(live.revision)) live.revision = reply.revision;
  return redraw(reply);
}

function reasonFor(intent, status) {
  if (status === 404) return "That could not be saved: you no longer have access to it.";
  failures.set(intent.key, (failures.get(intent.key) ?? 0) + 1);
  // A change that the server can never take must not hold up those behind it.
  if (status === 500 && failures.get(intent.key) < MAX_FAILURES) throw new Problem("offline");
  return `That could not be saved: the server failed on it (error ${status}).`;
}

/** A `brief` failure is a tap that was refused at once. It is not stored, and a later tap dismisses it. */
export function markFailed(intent, failure) {
  const brief = intent.direct && !intent.input && !intent.typed;
  outbox.remove(intent);
  outbox.save({ ...intent, failure, brief, inMemoryOnly: brief, failedAt: Date.now() });
  emit("failed", intent);
}

/** For an intent that was cancelled after it had been sent. Returns whether that has dealt with it. */
function takeBack(intent, reply) {
  const url = reply.parts.querySelector("#last-change [data-send]")?.dataset.send;
  // The key is derived, so that two tabs which both get here undo it only once.
  if (url) outbox.add({ url, key: `${intent.key}-undo`, order: intent.order, page: intent.page, label: `Undo: ${intent.label}` });
  else if (!reply.refusal) markFailed({ ...intent, key: `${intent.key}-undo`, label: `Undo: ${intent.label}` }, "It had arrived, and cannot be undone.");
  return url || reply.refusal;
}

async function deliver(sent) {
  if (!sent.tried) {
    emit("sending", sent);
    outbox.save({ ...sent, tried: true });
  }
  const headers = { "Idempotency-Key": sent.key, "Tableside-User": document.body.dataset.user };
  const here = sent.page === location.pathname;
  const reply = await request(sent.url, { values: sent.values, headers, here });
  const intent = outbox.all().find((each) => each.key === sent.key) ?? sent; // it may have been cancelled meanwhile
  if (reply.status !== 200) return markFailed(intent, reasonFor(intent, reply.status));
  intent.direct = outbox.isOwn(intent) && intent.order > problemAt;
  const takenBack = intent.undo && takeBack(intent, reply);
  outbox.remove(intent);
  if (takenBack) return;
  if (reply.refusal) outbox.rebase(intent);
  emit("answering", { intent, ...reply });
  await draw(reply);
  emit("answered", { intent, ...reply });
  emit("changed", reply);
  if (!here) catchUp();
}

function revisionOf(subject) {
  return Number(live.revision ?? document.getElementById(`card-${subject}`)?.dataset.revision ?? 0);
}

async function refresh() {
  const subjects = [...announced].filter(([subject, latest]) => !latest || latest > revisionOf(subject));
  announced.clear();
  if (!subjects.length) return;
  const of = subjects.length > 40 ? "board" : subjects.map(([subject]) => subject).join();
  try {
    const reply = await request(`${live.changes}?${new URLSearchParams({ of, revision: live.revision ?? 0 })}`, {});
    if (reply.status === 404) location.reload(); // access has ended, which the page will say
    await draw(reply);
    emit("caught-up");
    emit("changed", reply);
  } catch (error) {
    announced.set("board", 0);
    throw error;
  }
}

async function drawPushed(push) {
  emit("release", push.release);
  if (push.time < repliedAt) return catchUp(push.subjects); // it may be older than what is shown
  const reply = unpack(push, Number(live.revision));
  await draw(reply);
  if (!isComplete(push)) return catchUp(push.subjects);
  emit("caught-up");
  emit("changed", reply);
}

async function step() {
  // An intent is not tried while the server is known to be away, so that cancelling it leaves no trace.
  const away = problem === "offline" || !navigator.onLine;
  if (away && outbox.waiting().some((intent) => !intent.tried)) await request(document.body.dataset.health, { here: false });
  const [intent] = outbox.waiting();
  if (intent) await deliver(intent);
  else if (pushes.length) await drawPushed(pushes.shift());
  else if (announced.size) await refresh();
  else if (previewing && !previewing.shown) {
    previewing.shown = true;
    await draw(await request(previewing.url, { values: previewing.values }));
    return true;
  } else return false;
  if (previewing) previewing.shown = false; // the stored sheet may have been drawn over it
  return true;
}

/** Send and fetch until nothing is left to do, and go on trying if the server is away. */
export async function flush() {
  emit("status");
  if (busy) return;
  busy = true;
  clearTimeout(timer);
  try {
    while (await step()) emit("status");
    problem = "";
  } catch (error) {
    problem = error instanceof Problem ? error.message : "offline";
    problemAt = Date.now();
    timer = setTimeout(flush, RETRY_MS);
  } finally {
    busy = false;
    emit("status");
  }
}

on("queued", (intent) => intent.input && (previewing = null));
on("done", () => catchUp());
addEventListener("online", flush);

// Another tab's intents are left to it for a moment. It may be closed before it has sent them.
addEventListener("storage", () => {
  emit("outbox-changed");
  emit("status");
  clearTimeout(timer);
  timer = setTimeout(flush, RETRY_MS);
});
