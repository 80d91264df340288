// Being signed in: saying hello, finding the way back to a room, and watching only what is shown.

import { say } from "../words.js";
import { call, keepToken, token } from "./api.js";
import { follow } from "./events.js";
import { Failure, ignore, isOneOf, report } from "./failure.js";
import { forgetRoom, linked, remember } from "./links.js";
import { ask, connect, disconnect } from "./socket.js";
import { change, isInAMatch, outsideAnyRoom, signedOut, state, toast } from "./state.js";

const PLAYERS_LISTED = 30;

/** What this socket has asked to be told of. */
let watched = { lobby: false, players: false };

export function enter() {
  change({ link: "down" });
  connect({ opened: hello, heard, lost: () => change({ link: "down" }) });
}

async function hello() {
  watched = { lobby: false, players: false };
  change({ invites: [], offers: [], board: state.board && { ...state.board, isStale: !state.ending } });
  const wanted = linked();
  const isReturning = state.me !== null;
  try {
    const welcome = /** @type {Welcome} */ (await ask("hello", { protocol: 1, token: token() }));
    change({ me: welcome.player, link: "up", chat: { ...state.chat, isAllowed: welcome.chat } });
    if (!welcome.code) {
      change({ ...outsideAnyRoom(), board: state.board?.isStale ? null : state.board });
    }
    await ask("watch_views");
    if (wanted.code && wanted.code !== welcome.code && !isInAMatch()) {
      await goTo(wanted.code, wanted.isWatching, isReturning);
    }
  } catch (error) {
    // Without a hello the hall closes the socket, which is then opened again.
    isOneOf(error, "bad_token", "banned", "unsupported_protocol") ? end(error) : ignore(error);
  }
}

/**
 * The player's own room is left only for one that is there.
 * @param {string} code @param {boolean} isWatching @param {boolean} isReturning
 */
async function goTo(code, isWatching, isReturning) {
  const go = () => (isWatching ? ask("spectate", { code }) : ask("join_room", { code, queue: true }));
  try {
    await go().catch((error) => (isOneOf(error, "already_in_room") ? ask("leave_room").then(go) : Promise.reject(error)));
  } catch (error) {
    if (!isOneOf(error, "disconnected")) {
      state.room ? remember({ room: state.room.code, watch: null }) : forgetRoom();
      isReturning && isOneOf(error, "no_such_room") ? ignore(error) : report(error);
    }
  }
}

/** @param {HallEvent} event */
function heard(event) {
  if (event.type === "replaced") {
    disconnect();
    change({ link: "replaced" });
  } else if (event.type === "signed_out" || event.type === "banned") {
    end(new Failure({ code: event.type === "banned" ? "banned" : "bad_token", message: "" }));
  } else {
    follow(event);
  }
}

/** @param {unknown} failure */
function end(failure) {
  disconnect();
  // A guest's token is their only key, and a ban may be lifted.
  if (isOneOf(failure, "bad_token")) {
    keepToken(null);
  }
  change(signedOut());
  report(failure);
}

export async function signOut() {
  disconnect();
  try {
    await call("DELETE", "tokens/current");
  } catch (error) {
    enter();
    return report(error);
  }
  keepToken(null);
  change(signedOut());
  toast(say("signed-out"));
}

export function watchWhatIsShown() {
  const { room } = state;
  const wanted = { lobby: !room, players: room?.phase === "waiting" && !room.quick && room.host === state.me?.name };
  if (state.link !== "up") {
    return;
  }
  if (wanted.lobby !== watched.lobby) {
    ask(wanted.lobby ? "watch_lobby" : "unwatch_lobby").catch(ignore);
  }
  if (wanted.players !== watched.players) {
    ask(wanted.players ? "watch_players" : "unwatch_players", { limit: PLAYERS_LISTED }).catch(ignore);
  }
  watched = wanted;
}
