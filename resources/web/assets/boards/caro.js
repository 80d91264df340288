// Caro's squared paper. A finger is wider than its cells, so a first tap brings that part of it close.

import { button, h } from "../dom.js";
import { say } from "../words.js";
import { keys, placeAt, square, within } from "./squares.js";

/** @typedef {import("./index.js").Table} Table */

/** The cells across a close-up, and the pixels below which a cell needs one. */
const CLOSE_UP = 7;
const FINGER = 34;

let isTouched = matchMedia("(pointer: coarse)").matches;

/** @param {string} move */
function cellOf(move) {
  return move.split(",").map(Number);
}

/** @param {View} view @param {Table} table */
export function draw(view, table) {
  const { hand, play, redraw } = table;
  const size = view.rows.length;
  const mark = (/** @type {number} */ x, /** @type {number} */ y) => {
    if (play && view.legal.includes(`${x},${y}`)) {
      Object.assign(hand, { chosen: null, closeUp: null });
      play(`${x},${y}`);
    }
  };
  const onclick = (/** @type {MouseEvent} */ event) => {
    const { x, y, pixels } = placeAt(event);
    if (play && isTouched && pixels < FINGER && !hand.closeUp) {
      hand.chosen = `${x},${y}`;
      hand.closeUp = [within(x - (CLOSE_UP >> 1), size - CLOSE_UP), within(y - (CLOSE_UP >> 1), size - CLOSE_UP)];
    } else {
      mark(x, y);
    }
    redraw();
  };
  const onpointerdown = (/** @type {PointerEvent} */ event) => {
    isTouched = event.pointerType === "touch";
  };
  const [left, top] = hand.closeUp ?? [0, 0];
  const across = hand.closeUp ? CLOSE_UP : size;
  const viewBox = `${left - 0.5} ${top - 0.5} ${across} ${across}`;
  const lines = Array.from({ length: size + 1 }, (_, at) => `M${at - 0.5} -.5v${size}M-.5 ${at - 0.5}h${size}`);
  const props = { viewBox, "aria-label": say("caro-board"), onclick, onpointerdown, ...keys(table, size, size, mark) };
  return h("svg.board.caro", { ...props, "data-close-up": hand.closeUp !== null },
    h("path.ruling", { d: lines.join("") }),
    square(".last", view.last && cellOf(view.last.move)),
    square(".chosen", hand.chosen ? cellOf(hand.chosen) : null),
    h("path.x", { d: marks(view, "x", (x, y) => `M${x - 0.27} ${y - 0.27}l.54 .54m0 -.54l-.54 .54`) }),
    h("path.o", { d: marks(view, "o", (x, y) => `M${x - 0.29} ${y}a.29 .29 0 0 0 .58 0a.29 .29 0 0 0 -.58 0`) }),
    view.line && h("path.line", { d: `M${view.line.join("L")}` }),
    square(".cursor", hand.cursor),
  );
}

/** @param {View} view @param {string} sign @param {(x: number, y: number) => string} outline */
function marks(view, sign, outline) {
  return view.rows.flatMap((row, y) => [...row].map((cell, x) => (cell === sign ? outline(x, y) : ""))).join("");
}

/** @param {View} _view @param {number} side */
export function badge(_view, side) {
  return side === 0 ? h("b.badge.x", {}, "X") : h("b.badge.o", {}, "O");
}

/** @param {View} _view @param {Table} table */
export function aid(_view, { hand, play, redraw }) {
  const stepBack = () => {
    Object.assign(hand, { chosen: null, closeUp: null });
    redraw();
  };
  return hand.closeUp ? button(say("web-whole-board"), stepBack) : play && isTouched && say("web-aim");
}
