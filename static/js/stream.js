// The page's server-sent events. htmx's extension reconnects, and lets go while a tab is hidden.

import { emit } from "./events.js";
import { catchUp, heldPanels, receive } from "./sync.js";

const SILENCE_MS = 50000; // the server speaks every 20 seconds
const RETRY_MS = 1500;

const stream = document.getElementById("stream");
let connection = null;
let watchdog;

export let broken = false;

function connect() {
  if (!document.hidden && !connection) htmx.trigger(stream, "connect");
}

function alive() {
  broken = false;
  clearTimeout(watchdog);
  // A phone that has slept may hold a connection that is dead and does not know it.
  watchdog = setTimeout(() => connection?.reader?.cancel(), SILENCE_MS);
  if (document.hidden) connection?.reader?.cancel();
  emit("status");
}

function lost() {
  broken = true;
  catchUp(); // its answer tells whether this is the network, the login, or the end of access
}

if (stream) {
  const listen = (type, listener) => stream.addEventListener(type, (event) => listener(event.detail));
  listen("htmx:sse:after:connection", (detail) => (connection = detail.connection));
  listen("htmx:sse:close", () => (connection = null));
  listen("htmx:sse:error", lost);
  listen("htmx:response:error", ({ ctx }) => {
    if (ctx.response.status === 429 && !broken) emit("message", { text: ctx.text });
  });
  listen("heartbeat", alive);
  listen("connected", () => {
    alive();
    catchUp();
  });
  listen("changed", ({ data }) => {
    alive();
    catchUp(JSON.parse(data));
  });
  listen("drawn", ({ data }) => {
    alive();
    receive(JSON.parse(data));
  });
  listen("htmx:config:request", ({ ctx }) => (ctx.request.headers["Tableside-Panels"] = heldPanels()));
  // The extension reconnects only a stream that has once been open.
  listen("htmx:finally:request", () => {
    if (connection) return;
    lost();
    setTimeout(connect, RETRY_MS);
  });
  const wake = () => {
    if (document.hidden) return;
    if (broken) connection?.reader?.cancel(); // to reconnect now, whatever became of it
    connect();
    catchUp();
  };
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", lost);
  htmx.process(document.body);
  connect();
}
