// The guide that makes a character. What is typed waits in localStorage until the server has it,
// so it outlasts a lost connection, an expired login and a closed tab.

const RETRY_MS = 2000;
const TIMEOUT_MS = 20000;
const TROUBLES = {
  offline: "Not saved yet: you are offline.",
  login: "Not saved yet: you are logged out.",
  failed: "Not saved yet: the server failed on it.",
};

const form = document.querySelector(".wizard form");
const storageKey = `tableside-draft:${document.body.dataset.user}:${form?.dataset.save}`;
let unsaved = {}; // by each field's name, the values that it sends
let isStored = true;
let saving = null;
let leaving = ""; // "soon" while Back or Next waits for a save, and "now" as it goes ahead
let retry;
let refusal = { names: [], text: "" }; // of text too long to keep, until one of its fields is retyped

function store() {
  try {
    if (Object.keys(unsaved).length) localStorage.setItem(storageKey, JSON.stringify(unsaved));
    else localStorage.removeItem(storageKey);
  } catch {
    isStored = false; // storage is switched off, or full
  }
}

function restore() {
  try {
    unsaved = JSON.parse(localStorage.getItem(storageKey)) ?? {};
  } catch {
    isStored = false;
  }
  for (const input of form.elements) {
    const values = unsaved[input.name];
    if (!values) continue;
    if (input.matches("[type=checkbox], [type=radio]")) input.checked = values.includes(input.value);
    else input.value = values[0];
  }
}

function say(text, needsLogin = false) {
  const notice = document.getElementById("draft-unsaved");
  const words = document.getElementById("unsaved-why");
  if (words.textContent !== text) words.textContent = text;
  notice.querySelector("a").hidden = !needsLogin;
  notice.hidden = !text;
}

function clearComplaint(field) {
  for (const input of field.querySelectorAll(".is-invalid")) input.classList.remove("is-invalid");
  for (const input of field.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
  field.querySelector(".invalid-feedback")?.remove();
}

/** Drop or reword the complaints on the page. New ones wait for Next, so as not to nag. */
function updateComplaints(faults) {
  for (const complaint of form.querySelectorAll(".invalid-feedback")) {
    const field = complaint.closest("[id^=div_id_]");
    const fault = faults.find(({ dataset }) => field.id === `div_id_${dataset.field}`);
    if (fault) complaint.querySelector("strong").textContent = fault.textContent;
    else clearComplaint(field);
  }
  const general = faults.filter(({ dataset }) => !dataset.field);
  const alert = form.querySelector(".alert-danger");
  if (general.length) alert?.querySelector("ul").replaceChildren(...general);
  else alert?.remove();
}

function draw(html) {
  const parts = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  for (const part of parts.querySelectorAll("[hx-swap-oob]")) {
    const target = document.getElementById(part.id);
    // Redrawing what has not changed would have a screen reader say it again.
    if (target && target.textContent.trim() !== part.textContent.trim()) target.replaceChildren(...part.childNodes);
  }
  updateComplaints([...parts.querySelectorAll("#faults li")]);
}

/** Logging in again, in another tab, changes the token that the form was drawn with. */
function freshToken() {
  const token = form.elements.csrfmiddlewaretoken;
  token.value = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? token.value;
  return token.value;
}

/** Send what is unsaved, once. Answers with a key of TROUBLES if it must be sent again. */
async function send() {
  const sent = { ...unsaved };
  const body = new URLSearchParams({ step: form.elements.step.value, asked: Object.keys(sent).join(" "), at: Date.now() });
  for (const [name, values] of Object.entries(sent)) values.forEach((value) => body.append(name, value));
  const headers = { "HX-Request": "true", "X-CSRFToken": freshToken(), "Tableside-User": document.body.dataset.user };
  const response = await fetch(form.dataset.save, { method: "POST", body, headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const { status } = response;
  // A proxy or a Wi-Fi portal may answer in our server's place.
  if (!response.headers.has("Tableside") || status === 503) return "offline";
  if (status === 401 || status === 403) return "login";
  if (status >= 500) return "failed";
  const text = await response.text();
  for (const name in sent) if (unsaved[name] === sent[name]) delete unsaved[name];
  store();
  if (status === 200) draw(text);
  if (status === 422) refusal = { names: Object.keys(sent), text };
  else if (refusal.names.some((name) => name in sent)) refusal = { names: [], text: "" };
  if (status === 200 || status === 422) say(refusal.text);
  else if (status === 404) say("Not saved: this draft has been finished, or deleted.");
  else say(`Not saved: the server refused it (error ${status}).`);
  return "";
}

async function sendAll() {
  clearTimeout(retry);
  let trouble;
  do trouble = await send().catch(() => "offline");
  while (!trouble && Object.keys(unsaved).length);
  saving = null;
  // Only the server counts points, so without it the count would be of older answers.
  document.getElementById("budgets").classList.toggle("invisible", Boolean(trouble));
  if (trouble) {
    const kept = isStored ? "What you type is kept on this device." : "Keep this page open, or what you typed is lost.";
    say(`${TROUBLES[trouble]} ${kept}`, trouble === "login");
    retry = setTimeout(save, RETRY_MS);
  }
  return !trouble;
}

/** One request at a time, so that an old answer never lands on a new one. True if all arrived. */
function save() {
  return (saving ??= sendAll());
}

function onInput({ target }) {
  unsaved[target.name] = new FormData(form).getAll(target.name);
  store();
  clearComplaint(target.closest("[id^=div_id_]"));
  save();
}

/** Back and Next wait for the server. Without it they would lead to the browser's error page. */
async function onSubmit(event) {
  freshToken();
  const inDoubt = saving || Object.keys(unsaved).length || !navigator.onLine;
  if (leaving === "now" || !inDoubt) return;
  event.preventDefault();
  event.stopPropagation(); // or the guard against double clicks would refuse the real submission
  if (leaving) return;
  leaving = "soon";
  if (await save()) {
    leaving = "now";
    form.requestSubmit(event.submitter);
  }
  leaving = "";
}

if (form) {
  // The draft's bare address shows whichever step was open last, so it must not stay in the history.
  if (!location.search) history.replaceState(null, "", `?step=${form.elements.step.value}`);
  restore();
  if (Object.keys(unsaved).length) save();
  form.addEventListener("input", onInput);
  form.addEventListener("submit", onSubmit);
  form.addEventListener("focusin", ({ target }) => target.inputMode === "numeric" && target.select());
  // A page that the browser kept for Back may be behind the draft, or the draft may be finished.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  addEventListener("beforeunload", (event) => !isStored && Object.keys(unsaved).length && event.preventDefault());
}
