// The board games. Each draws a view, and offers the moves that the view calls legal. None knows a rule.

import * as caro from "./caro.js";
import * as coTuong from "./co_tuong.js";
import * as oAnQuan from "./o_an_quan.js";

/**
 * What a player has begun to do on a board.
 * @typedef {object} Hand
 * @property {string | null} chosen
 * @property {number | null} holder The pointer that has pressed what is chosen, until it lets go.
 * @property {[number, number] | null} cursor
 * @property {[number, number] | null} closeUp
 */

/**
 * @typedef {object} Table
 * @property {number} near The side that sits at the bottom: 0 for the first mover.
 * @property {Hand} hand
 * @property {((move: string) => void) | null} play Null unless it is this player's turn.
 * @property {() => void} redraw
 * @property {Step | null} [step] A moment within the last move, to be shown in place of its end.
 */

/**
 * @typedef {object} Board
 * @property {(view: View, table: Table) => import("../dom.js").Spec} draw
 * @property {(view: View, side: number) => import("../dom.js").Spec} badge What stands beside a player's name.
 * @property {(view: View, table: Table, names: string[]) => import("../dom.js").Child} aid A hint, or a control.
 */

/** @type {Record<BoardGame, Board>} */
export const BOARDS = { o_an_quan: oAnQuan, caro, co_tuong: coTuong };

/** @returns {Hand} */
export function newHand() {
  return { chosen: null, holder: null, cursor: null, closeUp: null };
}
