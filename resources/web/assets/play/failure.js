// A refusal by the hall, or the lack of any answer, in the player's words.

import { dashed, has, say } from "../words.js";
import { toast } from "./state.js";

/** The codes whose messages are not named after them. @type {Record<string, string | undefined>} */
const KEYS = {
  bad_invite_code: "error-invite-code",
  not_enough_players: "start-needs-players",
  registration_closed: "registration-closed",
  settings_missing: "start-needs-settings",
  spectating: "you-are-watching",
  stale_ply: "error-not-your-turn",
  storage_unavailable: "error-storage",
  unsupported_protocol: "error-protocol",
};

export class Failure extends Error {
  /** @param {Refusal} refusal */
  constructor({ code, message, retry_after: seconds = 30 }) {
    const key = KEYS[code] ?? `error-${dashed(code)}`;
    super(has(key) ? say(key, { seconds }) : say("error-other", { message }));
    this.code = code;
  }

  static disconnected() {
    return new Failure({ code: "disconnected", message: "" });
  }
}

/** @param {unknown} error @param {string[]} codes */
export function isOneOf(error, ...codes) {
  return error instanceof Failure && codes.includes(error.code);
}

/** Shows a failure. Any other error is a fault of the page's own. @param {unknown} error */
export function report(error) {
  if (!(error instanceof Failure)) {
    throw error;
  }
  toast(error.message);
}

/** For a failure that the player need not hear of, since what failed is tried again. @param {unknown} error */
export function ignore(error) {
  if (!(error instanceof Failure)) {
    throw error;
  }
}
