// The connection, and what each of its messages does to the page.
/* global Grid, watchKeyboard, watchPointer */
"use strict";

/** Longer than the gateway leaves between keep-alives. */
const SILENCE_MS = 15000;
const LONGEST_RETRY_MS = 4000;
const KEPT_NEWS = 40;

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const typing = /** @type {HTMLInputElement} */ (element("typing"));
const grid = new Grid(canvas, element("text"));
const hasTouch = matchMedia("(pointer: coarse)").matches;

/** @type {WebSocket | null} */
let socket = null;
/** Set once the gateway has said how long the token may be kept. @type {Storage | null} */
let storage = null;
/** @type {string | null} */
let token = null;
let size = grid.fit(element("stage"));
let [isGreeted, lastHeard, failures, timer] = [false, 0, 0, 0];

/** @type {Send} */
const send = (message) => void (isGreeted && socket?.send(JSON.stringify(message)));
const press = watchKeyboard(typing, send);

/**
 * @param {string} reason Empty to hide it.
 * @param {boolean} isFinal Whether it takes a click to connect again.
 */
function notify(reason, isFinal = false) {
  element("notice").hidden = !reason;
  element("reason").textContent = reason;
  element("again").hidden = !isFinal;
}

function hangUp() {
  clearTimeout(timer);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  [socket, isGreeted] = [null, false];
}

function connect() {
  hangUp();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/play`);
  socket.onclose = retry;
  socket.onmessage = ({ data }) => {
    awaitMessage();
    /** @type {ToPage[]} */ (JSON.parse(data)).forEach(obey);
  };
  awaitMessage();
}

/** A connection that has died sends nothing, not even its end. */
function awaitMessage() {
  clearTimeout(timer);
  [lastHeard, timer] = [Date.now(), setTimeout(retry, SILENCE_MS)];
}

function retry() {
  hangUp();
  notify("Reconnecting… Your seat is held.");
  timer = setTimeout(connect, Math.min(100 * 2 ** failures++, LONGEST_RETRY_MS));
}

/** Timers stop while a phone sleeps, so they cannot be waited for. */
function wake() {
  const isOver = !element("again").hidden;
  if (!document.hidden && !isOver && (!socket || Date.now() - lastHeard > SILENCE_MS)) connect();
}

/** @param {boolean} isLasting */
function greet(isLasting) {
  try {
    storage = isLasting ? localStorage : sessionStorage;
  } catch {
    // The browser forbids storage, so the token lasts until a reload.
  }
  isGreeted = true;
  send({ token: token ?? storage?.getItem("token") ?? null, path: location.pathname, size, touch: hasTouch });
  [document.title, grid.cursor] = ["Ironwake", null];
  document.body.classList.remove("selecting");
}

/** @param {string} text */
function copy(text) {
  // The newer clipboard interface exists only over HTTPS, and this event exists everywhere.
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
}

/** @type {(label: string, action: () => void) => HTMLElement} */
function button(label, action) {
  const made = Object.assign(document.createElement("button"), { textContent: label, onclick: action });
  // Taking the focus would close a phone's keyboard.
  made.onmousedown = (event) => event.preventDefault();
  return made;
}

/** @param {ToPage} message */
function obey(message) {
  switch (message.type) {
    case "lasting":
      return greet(message.value);
    case "token":
      token = message.value;
      return storage?.setItem("token", token);
    case "ping":
      failures = 0;
      return send("pong");
    case "size":
      notify("");
      return grid.resize(message.value);
    case "cells":
      return grid.write(message.value);
    case "cursor":
      grid.cursor = message.value;
      // A phone scrolls the field into sight above its keyboard.
      typing.style.top = `${(message.value?.[1] ?? 0) * grid.cell.height}px`;
      if (message.value) typing.focus({ preventScroll: true });
      else if (hasTouch) typing.blur();
      return;
    case "buttons":
      return element("bar").replaceChildren(
        ...message.value.map(({ label, key }) => button(label, () => press(key))),
        button("keyboard", () => typing.focus()),
      );
    case "news":
      for (const line of message.value) {
        element("news").append(Object.assign(document.createElement("p"), { textContent: line }));
      }
      return [...element("news").children].slice(0, -KEPT_NEWS).forEach((old) => old.remove());
    case "room":
      return history.replaceState(null, "", `/${message.value ?? ""}`);
    case "title":
      return void (document.title = message.value || "Ironwake");
    case "copy":
      return copy(message.value);
    case "bell":
      return void navigator.vibrate?.(80);
    case "mouse":
      return void document.body.classList.toggle("selecting", !message.value);
    case "end":
      hangUp();
      return notify(message.value, true);
  }
}

function refit() {
  document.body.classList.toggle("zoomed", (visualViewport?.scale ?? 1) > 1.01);
  const before = String(size);
  size = grid.fit(element("stage"));
  if (String(size) !== before) send({ size });
}

watchPointer(canvas, (event) => grid.placeOf(event), send);
canvas.addEventListener("click", () => (grid.cursor || !hasTouch) && typing.focus({ preventScroll: true }));
element("again").addEventListener("click", () => {
  notify("Connecting…");
  connect();
});
addEventListener("resize", refit);
visualViewport?.addEventListener("resize", refit);
addEventListener("online", () => element("again").hidden && connect());
document.addEventListener("visibilitychange", wake);
if (!hasTouch) typing.focus();
connect();
