// The WebSocket, which is opened again for as long as it is wanted.

import { addressOf } from "./api.js";
import { Failure, ignore, report } from "./failure.js";

/** @typedef {{ opened(): void, heard(event: HallEvent): void, lost(): void }} Listener */

/** A page is not shown the hall's pings. After a change of network its socket looks open, so it has to ask. */
const QUIET_MS = 4000;
const ANSWER_MS = 4000;
const LONGEST_PAUSE_MS = 3000;

/** @type {Listener | null} */
let listener = null;
/** @type {WebSocket | null} */
let socket = null;
/** @type {Map<number, { resolve(reply: object): void, reject(failure: Failure): void }>} */
const unanswered = new Map();
/** What the player has asked for, until it is answered. @type {Map<string, Promise<object | void>>} */
const told = new Map();
let lastId = 0;
let failures = 0;
let timer = 0;

/** @param {() => void} next @param {number} ms */
function unlessHeard(next, ms) {
  clearTimeout(timer);
  timer = setTimeout(next, ms);
}

/** @param {Listener} wanted */
export function connect(wanted) {
  disconnect();
  listener = wanted;
  socket = new WebSocket(addressOf("ws").href.replace(/^http/, "ws"));
  socket.onopen = () => wanted.opened();
  socket.onmessage = (message) => receive(JSON.parse(message.data));
  socket.onclose = lose;
  unlessHeard(lose, QUIET_MS + ANSWER_MS);
}

export function disconnect() {
  clearTimeout(timer);
  listener = null;
  if (socket) {
    Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    socket = null;
  }
  for (const { reject } of unanswered.values()) {
    reject(Failure.disconnected());
  }
  unanswered.clear();
}

function lose() {
  const wanted = listener;
  disconnect();
  if (wanted) {
    listener = wanted;
    wanted.lost();
    // A class that has lost the hall together does not come back all at once.
    unlessHeard(() => connect(wanted), Math.min(LONGEST_PAUSE_MS, 200 * 2 ** failures++) * (0.5 + Math.random() / 2));
  }
}

function probe() {
  if (socket?.readyState === WebSocket.OPEN) {
    ask("watch_views").catch(ignore);
    unlessHeard(lose, ANSWER_MS);
  } else if (listener && !socket) {
    connect(listener);
  }
}

/** @param {HallEvent | { type: "ok", id: number } | { type: "error", id: number } & Refusal} message */
function receive(message) {
  unlessHeard(probe, QUIET_MS);
  if (message.type === "ok") {
    failures = 0;
    unanswered.get(message.id)?.resolve(message);
    unanswered.delete(message.id);
  } else if (message.type === "error") {
    unanswered.get(message.id)?.reject(new Failure(message));
    unanswered.delete(message.id);
  } else {
    listener?.heard(message);
  }
}

/** @param {string} type @param {object} fields @returns {Promise<object>} */
export function ask(type, fields = {}) {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) {
      return reject(Failure.disconnected());
    }
    unanswered.set(++lastId, { resolve, reject });
    socket.send(JSON.stringify({ type, id: lastId, ...fields }));
  });
}

/** Asks, and shows the player any refusal. A double tap asks once. @param {string} type @param {object} fields */
export function tell(type, fields = {}) {
  const request = JSON.stringify([type, fields]);
  const answer = told.get(request) ?? ask(type, fields).catch(report).finally(() => told.delete(request));
  told.set(request, answer);
  return answer;
}

addEventListener("online", probe);
document.addEventListener("visibilitychange", () => document.hidden || probe());
