// The hall's HTTP routes, and the token that the browser keeps for it.

import { Failure } from "./failure.js";
import { state } from "./state.js";

const PATIENCE_MS = 15_000;

/** @param {string} route */
export function addressOf(route) {
  return new URL(`api/v1/${route}`, location.href);
}

/** A hall that is made anew at the same address has another id, and is sent none of the old one's tokens. */
function tokenKey() {
  return `hoilang ${state.hall?.id}`;
}

export function token() {
  return localStorage.getItem(tokenKey());
}

/** @param {string | null} value */
export function keepToken(value) {
  value ? localStorage.setItem(tokenKey(), value) : localStorage.removeItem(tokenKey());
}

/**
 * @template Answer
 * @param {string} method @param {string} route @param {object} [body]
 * @returns {Promise<Answer>}
 */
export async function call(method, route, body) {
  const headers = token() ? { Authorization: `Bearer ${token()}` } : undefined;
  const request = { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_MS) };
  const lost = () => Promise.reject(Failure.disconnected());
  const response = await fetch(addressOf(route), request).catch(lost);
  const answer = response.status === 204 ? null : await response.json().catch(lost);
  if (!response.ok) {
    const wait = Number(response.headers.get("Retry-After")) || undefined;
    throw new Failure({ code: answer.code, message: answer.detail, retry_after: wait });
  }
  return answer;
}
