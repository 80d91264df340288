// All that the page shows. Whoever changes it calls `redraw`.

/** @typedef {import("../boards/index.js").Hand} Hand */

/**
 * Moments are on the clock of `Date.now`, which goes on while a phone sleeps.
 * @typedef {object} Race
 * @property {string} match
 * @property {Deal} deal
 * @property {Set<number>} sorted
 * @property {Map<string, Progress>} progress
 * @property {number} startsAt
 * @property {number} endsAt
 * @property {boolean} isDone The player has pressed the button.
 */

/**
 * @typedef {object} BoardMatch
 * @property {string} match
 * @property {BoardGame} game
 * @property {string[]} names The first mover's, and the second's.
 * @property {Turn} turn
 * @property {number} turnAt When the hall told of this turn.
 * @property {number | null} stoppedAt When the clocks stopped.
 * @property {View | null} view
 * @property {Step[]} steps What is left to show of the last move.
 * @property {Hand} hand
 * @property {boolean} isSending
 * @property {{ ply: number, move: string } | null} unanswered A move that was on its way when the connection was lost.
 * @property {boolean} isStale The connection has been lost since the hall last told of it.
 */

/** @typedef {{ kind: "lobby" } | { kind: "leaderboard" } | { kind: "contest", id: number }} Page */

export function outsideAnyRoom() {
  return {
    room: /** @type {Room | null} */ (null),
    /** When the hall told of it. */
    roomAt: 0,
    race: /** @type {Race | null} */ (null),
    throwing: /** @type {{ waitingFor: string[], endsAt: number } | null} */ (null),
    offers: /** @type {Offer[]} */ ([]),
    roomChat: /** @type {ChatLine[]} */ ([]),
  };
}

export function signedOut() {
  return {
    ...outsideAnyRoom(),
    me: /** @type {Player | null} */ (null),
    link: /** @type {"closed" | "down" | "up" | "replaced"} */ ("closed"),
    page: /** @type {Page} */ ({ kind: "lobby" }),
    /** A room is being made and filled, and is not yet ready to be shown. */
    isOpeningRoom: false,
    board: /** @type {BoardMatch | null} */ (null),
    ending: /** @type {Result | Voided | null} */ (null),
    hands: /** @type {{ name: string, hand: string }[]} */ ([]),
    rooms: /** @type {ListedRoom[]} */ ([]),
    players: /** @type {Player[]} */ ([]),
    invites: /** @type {Invitation[]} */ ([]),
    notice: /** @type {{ from: string, text: string } | null} */ (null),
    call: /** @type {(ContestCall & { endsAt: number }) | null} */ (null),
    contests: /** @type {ContestSummary[]} */ ([]),
    contest: /** @type {Contest | null} */ (null),
    leaderboard: /** @type {Leaderboard | null} */ (null),
    lobbyChat: /** @type {ChatLine[]} */ ([]),
    chat: { isAllowed: false, isOpen: false, unread: 0 },
  };
}

export const state = {
  ...signedOut(),
  hall: /** @type {HallInfo | null} */ (null),
  chosenGame: /** @type {Game} */ ("nhat_thoc"),
  toast: "",
};

const TOAST_MS = 4000;

let draw = () => {};
let isDue = false;
let toastTimer = 0;

/** @param {() => void} painter */
export function drawWith(painter) {
  draw = painter;
}

/** Changes that come together are drawn once. */
export function redraw() {
  if (!isDue) {
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      draw();
    });
  }
}

/** @param {Partial<typeof state>} changes */
export function change(changes) {
  Object.assign(state, changes);
  redraw();
}

/** @param {string} text */
export function toast(text) {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => change({ toast: "" }), TOAST_MS);
  change({ toast: text });
}

/** @param {string} name */
export function isMe(name) {
  return name === state.me?.name;
}

/** A spectator has none, and nor has a host who only watches. */
export function mySeat() {
  return state.room?.players.find((seat) => isMe(seat.name) && !seat.sits_out);
}

export function isInAMatch() {
  return mySeat() !== undefined && state.room?.phase !== "waiting" && !state.ending;
}
