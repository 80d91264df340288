// A board game: the board between its two players, and what can be done.

import { BOARDS } from "../../boards/index.js";
import { button, h, person } from "../../dom.js";
import { clock, say } from "../../words.js";
import { isOneOf, report } from "../failure.js";
import { ask, tell } from "../socket.js";
import { isMe, mySeat, redraw, state } from "../state.js";
import { bar, isSure, leaveButton, nameOf, TITLES } from "./parts.js";
import { afterwards, headline, reason } from "./result.js";

/** @typedef {import("../state.js").BoardMatch} BoardMatch */

const HURRY_MS = 20_000;

/** @param {BoardMatch} board @param {View} view @param {string} move */
async function play(board, view, move) {
  if (!board.isSending) {
    board.isSending = true;
    redraw();
    const request = { ply: view.ply, move };
    await ask("play", request).catch((error) =>
      isOneOf(error, "disconnected") && state.board ? Object.assign(state.board, { unanswered: request }) : report(error),
    );
    board.isSending = false;
    redraw();
  }
}

/** @param {BoardMatch} board @param {string} name */
function timeLeft({ turn, turnAt, stoppedAt }, name) {
  const ms = turn.clocks?.find((clock) => clock.name === name)?.ms;
  const { ending } = state;
  if (ms !== undefined && name === turn.to_move && ending?.type === "result" && ending.reason === "timeout") {
    return 0;
  }
  const spent = Math.max(0, (stoppedAt ?? Date.now()) - turnAt - (turn.clock_starts_in_ms ?? 0));
  return ms === undefined ? null : ms - (name === turn.to_move ? spent : 0);
}

/** @param {BoardMatch} board @param {View} view @param {number} side @param {string} where */
function playerBar(board, view, side, where) {
  const name = board.names[side];
  const left = timeLeft(board, name);
  const isAway = state.room?.players.some((seat) => seat.name === name && !seat.connected);
  return h(`div.player.${where}`, { "data-moving": !state.ending && board.turn.to_move === name },
    BOARDS[board.game].badge({ ...view, ...board.steps[0] }, side),
    person(nameOf(name)),
    isAway && h("small.error", {}, say("connection-lost")),
    left !== null && h("span.clock", { "data-hurry": left < HURRY_MS }, clock(left)),
  );
}

/** How long until the opponent can be claimed against, and until this player can be. @param {BoardMatch} board */
function claims({ turn, turnAt, stoppedAt }) {
  const away = state.room?.players.find((seat) => !isMe(seat.name))?.claimable_in_ms;
  const stall = turn.claimable_in_ms === undefined || stoppedAt ? Infinity : turnAt + turn.claimable_in_ms - Date.now();
  const absence = away === undefined ? Infinity : state.roomAt + away - Date.now();
  return isMe(turn.to_move) ? { theirs: absence, mine: stall } : { theirs: Math.min(absence, stall), mine: Infinity };
}

/** @param {BoardMatch} board */
function status(board) {
  if (board.isSending) {
    return say("web-sending");
  }
  const { theirs, mine } = mySeat() ? claims(board) : { theirs: Infinity, mine: Infinity };
  if (mine < 3 * HURRY_MS) {
    return mine > 0 ? say("stall-mine", { time: clock(mine) }) : say("stall-mine-now");
  }
  if (theirs > 0 && theirs < 3 * HURRY_MS && !isMe(board.turn.to_move)) {
    return say("stall-theirs", { time: clock(theirs) });
  }
  return isMe(board.turn.to_move) ? say("your-turn") : say("to-move", { name: nameOf(board.turn.to_move) });
}

/** @param {BoardMatch} board @param {View} view */
function actions(board, view) {
  const offer = (/** @type {OfferKind} */ kind, /** @type {boolean} */ isPossible) => {
    const disabled = !isPossible || state.offers.some((held) => held.kind === kind);
    return button(say(`offer-${kind}`), () => tell("offer", { kind }), "", { disabled });
  };
  const resign = async () => (await isSure(say("resign-heading"), "", say("resign"))) && tell("resign");
  return h("div.row", {},
    claims(board).theirs <= 0 ? button(say("claim"), () => tell("claim"), ".primary") : offer("draw", true),
    offer("takeback", view.ply > board.names.findIndex(isMe)),
    button(say("resign"), resign),
  );
}

/** @param {BoardMatch} board @param {View} view */
export function boardScreen(board, view) {
  const { steps, hand, names } = board;
  const game = BOARDS[board.game];
  const near = Math.max(0, names.findIndex(isMe));
  const ending = steps.length === 0 && state.ending?.type === "result" ? state.ending : null;
  const canMove = isMe(board.turn.to_move) && !state.ending && !board.isSending && steps.length === 0;
  const move = canMove ? (/** @type {string} */ text) => play(board, view, text) : null;
  const table = { near, hand, play: move, redraw, step: steps[0] };
  return h("div.screen", { key: "board" },
    bar(leaveButton(), TITLES[board.game]),
    h("main.table", {},
      playerBar(board, view, 1 - near, "far"),
      h("div.stage", {}, game.draw(view, table)),
      playerBar(board, view, near, "near"),
      h("div.doings", {},
        h("p.lead", { role: "status" }, ending ? headline(ending) : status(board)),
        h("div.aid", {}, ending ? reason(ending, view) : game.aid(view, table, names.map(nameOf))),
        ending ? afterwards(ending) : mySeat() && actions(board, view),
      ),
    ),
  );
}
