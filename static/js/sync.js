// All of a live page's talk with the server, one request at a time: waiting intents first, then
// catching up, then a preview. So answers arrive in order, and an old one never lands on a new one.

import { emit, on } from "./events.js";
import * as outbox from "./outbox.js";
import { read, redraw } from "./redraw.js";

const RETRY_MS = 1500;
const TIMEOUT_MS = 20000;
const MAX_FAILURES = 5;
const KEEPALIVE_BYTES = 30000;

const live = document.querySelector("[data-view]")?.dataset ?? {};
const heard = new Map(); // what the stream says has changed: subject to revision
const failures = new Map();
let previewing = null;
let revision = Number(live.revision ?? 0);
let busy = false;
let timer;

/** What stands between this page and the server: "", "offline" or "login". */
export let trouble = "";

class Trouble extends Error {}

export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

export function send(details) {
  const intent = outbox.add(details);
  pump();
  return intent;
}

export function preview(url, values) {
  previewing = { url, values };
  pump();
}

/** With no subjects, catch up on everything. */
export function catchUp(subjects = { board: 0 }) {
  if (!live.changes) return;
  for (const [subject, latest] of Object.entries(subjects)) {
    heard.set(subject, heard.get(subject) === 0 ? 0 : latest);
  }
  pump();
}

async function request(url, { values, headers = {}, here = true }) {
  const digests = [...document.querySelectorAll("[data-digest]")].map((el) => el.dataset.digest);
  const view = here && live.view && { "Tableside-View": live.view, "Tableside-Panels": digests.join(" ") };
  const body = values && new URLSearchParams(values);
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers: { "HX-Request": "true", "X-CSRFToken": csrfToken(), ...view, ...headers },
    keepalive: Boolean(body) && body.toString().length < KEEPALIVE_BYTES,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.headers.has("Tableside") || response.status === 503) throw new Trouble("offline");
  if (response.status === 401 || response.status === 403) throw new Trouble("login");
  const ours = response.headers.has("Tableside-Revision");
  const html = await response.text();
  trouble = "";
  if (ours && view) revision = Math.max(revision, Number(response.headers.get("Tableside-Revision")));
  return { status: response.status, answer: read(ours ? html : "") };
}

function failure(intent, status) {
  if (status === 404) return "That could not be saved: you no longer have access to it.";
  failures.set(intent.key, (failures.get(intent.key) ?? 0) + 1);
  // A change that the server can never take must not hold up those behind it.
  if (status === 500 && failures.get(intent.key) < MAX_FAILURES) throw new Trouble("offline");
  return `That could not be saved: the server failed on it (error ${status}).`;
}

export function setAside(intent, failure) {
  outbox.keep({ ...intent, failure });
  emit("failed", intent);
}

async function deliver(intent) {
  if (!intent.tried) outbox.keep(Object.assign(intent, { tried: true }));
  const headers = { "Idempotency-Key": intent.key, "Tableside-User": document.body.dataset.user };
  const here = intent.page === location.pathname;
  const { status, answer } = await request(intent.url, { values: intent.values, headers, here });
  if (status !== 200) return setAside(intent, failure(intent, status));
  outbox.remove(intent);
  if (!answer.refusal) emit("accepted", intent);
  await redraw(answer);
  emit("settled", { intent, ...answer });
  emit("changed");
  if (!here) catchUp();
}

function held(subject) {
  const card = document.getElementById(`card-${subject}`);
  return live.view === "sheet" ? revision : Number(card?.dataset.revision ?? 0);
}

async function refresh() {
  const subjects = [...heard].filter(([subject, latest]) => !latest || latest > held(subject));
  heard.clear();
  if (!subjects.length) return;
  const of = subjects.length > 40 ? "board" : subjects.map(([subject]) => subject).join();
  try {
    const { status, answer } = await request(`${live.changes}?${new URLSearchParams({ of, revision })}`, {});
    if (status === 404) location.reload(); // access has ended, which the page will say
    await redraw(answer);
    emit("changed");
  } catch (error) {
    heard.set("board", 0);
    throw error;
  }
}

async function step() {
  const [intent] = outbox.waiting();
  if (intent) await deliver(intent);
  else if (heard.size) await refresh();
  else if (previewing && !previewing.shown) {
    previewing.shown = true;
    await redraw((await request(previewing.url, { values: previewing.values })).answer);
    return true;
  } else return false;
  if (previewing) previewing.shown = false; // the stored sheet may have been drawn over it
  return true;
}

export async function pump() {
  emit("progress");
  if (busy) return;
  busy = true;
  clearTimeout(timer);
  try {
    while (await step()) emit("progress");
    trouble = "";
  } catch (error) {
    trouble = error instanceof Trouble ? error.message : "offline";
    timer = setTimeout(pump, RETRY_MS);
  } finally {
    busy = false;
    emit("progress");
  }
}

on("committed", () => (previewing = null));
on("done", () => catchUp());
addEventListener("online", pump);
addEventListener("storage", () => emit("progress"));
