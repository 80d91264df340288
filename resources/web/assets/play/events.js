// What each of the hall's events does to the state.

import { newHand } from "../boards/index.js";
import { say } from "../words.js";
import { ignore } from "./failure.js";
import { forgetRoom, remember } from "./links.js";
import { open, refresh } from "./pages.js";
import { ask } from "./socket.js";
import { finish } from "./sorting.js";
import { change, isMe, mySeat, outsideAnyRoom, redraw, state, toast } from "./state.js";

const CHAT_KEPT = 100;
/** How long a contest's result stays before the standings come back, and two thrown hands stay. */
const RESULT_STAYS_MS = 8000;
const HANDS_STAY_MS = 2000;

let stepTimer = 0;

/** @param {HallEvent} event */
export function follow(event) {
  const now = Date.now();
  switch (event.type) {
    case "room":
      return enterRoom(event);
    case "left":
      return event.code === state.room?.code ? leaveRoom(event.kicked) : undefined;
    case "rooms":
      return change({ rooms: event.rooms });
    case "players":
      return change({ players: event.players });
    case "invited":
      return change({ invites: [...state.invites.filter((held) => held.invite !== event.invite), event] });
    case "invite_ended":
      if (!isMe(event.name) && event.reason === "declined") {
        toast(say("invite-declined", { name: event.name }));
      }
      return change({ invites: state.invites.filter((held) => held.invite !== event.invite) });
    case "chat":
      return hearChat(event);
    case "notice":
      return change({ notice: event });
    case "contest_call":
      return hearCall(event, now);
    case "deal":
      return takeDeal(event, now);
    case "progress":
      for (const racer of event.players) {
        state.race?.progress.set(racer.name, racer);
      }
      return redraw();
    case "throwing":
      return change({ throwing: { waitingFor: event.waiting_for, endsAt: now + event.ends_in_ms }, board: null, ending: null });
    case "thrown":
      setTimeout(() => state.hands === event.hands && change({ hands: [] }), HANDS_STAY_MS);
      return change({ hands: event.hands });
    case "position":
      return takePosition(event, now);
    case "moved":
      return change({ board: state.board && { ...state.board, turn: event, turnAt: now, stoppedAt: null } });
    case "view":
      return takeView(event);
    case "offered":
      return change({ offers: [...state.offers.filter((held) => held.kind !== event.kind), event] });
    case "offer_ended":
      if (event.declined && isMe(event.from)) {
        toast(say("offer-declined"));
      }
      return change({ offers: state.offers.filter((held) => held.kind !== event.kind) });
    case "result":
    case "voided":
      return end(event, now);
    case "result_delayed":
      return toast(say("race-saving"));
    case "stopping":
      return toast(say("hall-stopping"));
  }
}

/** @param {Room} room */
function enterRoom(room) {
  if (room.code !== state.room?.code) {
    change({ ...outsideAnyRoom(), ...(state.me && state.link === "up" ? { board: null, ending: null } : {}) });
  }
  if (hasNewRival(room)) {
    change({ board: null, ending: null });
  }
  change({ room, roomAt: Date.now() });
  if (room.phase === "waiting") {
    change({ race: null, throwing: null, board: state.board?.isStale ? null : state.board });
  }
  if (room.contest) {
    change({ call: mySeat() ? null : state.call });
    open({ kind: "contest", id: room.contest });
  }
  const isIn = room.players.some((seat) => isMe(seat.name)) || room.queued?.some(isMe) || !state.me;
  // A contest seats its players itself.
  remember(isIn ? { room: room.contest ? null : room.code, watch: null } : { room: null, watch: room.code });
}

/** The last result would hide them, and the button that starts a game with them. @param {Room} room */
function hasNewRival({ game, players }) {
  const before = state.room?.players ?? players;
  return game !== "nhat_thoc" && players.some(({ name }) => !before.some((seat) => seat.name === name));
}

/** @param {ContestCall} heard @param {number} now */
function hearCall(heard, now) {
  if (!heard.busy && !state.room) {
    return open({ kind: "contest", id: heard.contest });
  }
  const call = { ...heard, endsAt: now + heard.ends_in_ms };
  setTimeout(() => state.call === call && change({ call: null }), heard.ends_in_ms);
  change({ call });
}

/** @param {boolean} [wasKicked] */
function leaveRoom(wasKicked) {
  const { ending } = state;
  if (wasKicked) {
    toast(say("kicked"));
  }
  if (state.room?.contest && ending) {
    setTimeout(() => state.ending === ending && change({ ending: null, board: null }), RESULT_STAYS_MS);
  }
  forgetRoom();
  change({ ...outsideAnyRoom(), board: ending && state.board, call: null });
  refresh();
}

/** @param {ChatLine} line */
function hearChat(line) {
  const kept = line.channel === "room" ? state.roomChat : state.lobbyChat;
  kept.push(line);
  kept.splice(0, kept.length - CHAT_KEPT);
  state.chat.unread += Number(!state.chat.isOpen);
  redraw();
}

/** @param {Extract<HallEvent, { type: "deal" }>} dealt @param {number} now */
function takeDeal(dealt, now) {
  const before = state.race?.match === dealt.match ? state.race : null;
  const sorted = new Set(dealt.sorted);
  // What was sorted while the connection was down.
  for (const grain of [...(before?.sorted ?? [])].filter((grain) => !sorted.has(grain))) {
    sorted.add(grain);
    ask("sort", { grain, basket: dealt.grains[grain] }).catch(ignore);
  }
  const times = { startsAt: now + dealt.starts_in_ms, endsAt: now + dealt.ends_in_ms };
  const race = before ?? { match: dealt.match, deal: dealt, progress: new Map() };
  change({ race: Object.assign(race, { sorted, isDone: before?.isDone ?? false, ...times }), board: null, ending: null });
  if (before?.isDone) {
    finish(before);
  }
  state.chat.isOpen &&= !mySeat();
}

/** @param {Extract<HallEvent, { type: "position" }>} position @param {number} now */
function takePosition(position, now) {
  const { room } = state;
  if (!room || room.game === "nhat_thoc") {
    return;
  }
  const before = state.board?.match === position.match ? state.board : null;
  const second = room.players.find((seat) => seat.name !== position.first)?.name ?? "";
  const board = {
    match: position.match,
    game: room.game,
    names: [position.first, second],
    turn: position,
    turnAt: now,
    stoppedAt: position.paused ? now : null,
    view: before?.view ?? null,
    steps: [],
    hand: before?.hand ?? newHand(),
    isSending: false,
    unanswered: null,
    isStale: false,
  };
  if (before?.unanswered) {
    // If it had arrived after all, its ply is stale now.
    ask("play", before.unanswered).catch(ignore);
  }
  change({ board, throwing: null, ending: null });
  state.chat.isOpen &&= before !== null || !mySeat();
}

/** @param {View} view */
function takeView(view) {
  const { board } = state;
  if (board) {
    const isNext = board.view?.ply === view.ply - 1 && !matchMedia("(prefers-reduced-motion)").matches;
    const hand = board.view?.ply === view.ply ? board.hand : { ...newHand(), cursor: board.hand.cursor };
    Object.assign(board, { view, hand, isSending: false, steps: isNext ? [...(view.last?.steps ?? [])] : [] });
    showSteps();
  }
}

function showSteps() {
  clearTimeout(stepTimer);
  const steps = state.board?.steps ?? [];
  if (steps.length > 0) {
    stepTimer = setTimeout(() => steps.shift() && showSteps(), steps[0].ms);
  }
  redraw();
}

/** @param {Result | Voided} ending @param {number} now */
function end(ending, now) {
  const { board, race } = state;
  const running = race?.match ?? (board && !board.isStale && !state.ending ? board.match : ending.match);
  // A result that was missed can come after the next match has begun.
  if (running === ending.match) {
    const isShown = board?.match === ending.match && !board.isStale && ending.type === "result";
    const stopped = isShown ? { ...board, stoppedAt: board.stoppedAt ?? now, hand: newHand() } : null;
    change({ ending, race: null, throwing: null, board: stopped });
  }
}
