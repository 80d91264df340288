// The board of Cờ tướng. A piece is dragged, or tapped and then its point.

import { art, h } from "../dom.js";
import { say } from "../words.js";
import { keys, placeAt, square } from "./squares.js";

/** @typedef {import("./index.js").Table} Table */

/** By a FEN's letter. The names stand on the pieces in every language. @type {Record<string, string>} */
const NAMES = { k: "Tướng", a: "Sĩ", b: "Tượng", n: "Mã", r: "Xe", c: "Pháo", p: "Tốt" };
/** These two names differ by one accent. @type {Record<string, string | undefined>} */
const EMBLEMS = { k: "emblem-general", b: "emblem-elephant" };
const FILES = "abcdefghi";
const LINES = [
  ...Array.from({ length: 10 }, (_, y) => `M0 ${y}h8`),
  ...Array.from({ length: 7 }, (_, x) => `M${x + 1} 0v4m0 1v4`),
  "M0 0v9M8 0v9M3 0l2 2m0 -2l-2 2M3 7l2 2m0 -2l-2 2",
].join("");

/** @param {View} view @param {number} side */
function isRed(view, side) {
  return (view.fen.split(" ")[1] === "w") === (view.ply % 2 === side);
}

/** Each piece's point and letter. @param {string} fen */
function piecesOf(fen) {
  const ranks = fen.split(" ")[0].replace(/\d/g, (count) => ".".repeat(Number(count))).split("/");
  const points = ranks.flatMap((rank, down) => [...rank].map((letter, file) => [`${FILES[file]}${9 - down}`, letter]));
  return points.filter(([, letter]) => letter !== ".");
}

/** @param {View} view @param {Table} table */
export function draw(view, table) {
  const { hand, play, redraw } = table;
  const isFlipped = !isRed(view, table.near);
  const placeOf = (/** @type {string} */ point) => {
    const [file, rank] = [FILES.indexOf(point[0]), Number(point[1])];
    return isFlipped ? [8 - file, rank] : [file, 9 - rank];
  };
  const pointAt = (/** @type {number} */ x, /** @type {number} */ y) =>
    isFlipped ? `${FILES[8 - x]}${y}` : `${FILES[x]}${9 - y}`;
  const movesFrom = (/** @type {string | null} */ point) =>
    view.legal.filter((move) => play && point && move.startsWith(point));

  const drop = (/** @type {number} */ x, /** @type {number} */ y) => {
    const move = movesFrom(hand.chosen).find((move) => move.endsWith(pointAt(x, y)));
    return move && play?.(move);
  };
  const pick = (/** @type {number} */ x, /** @type {number} */ y) => {
    drop(x, y);
    hand.chosen = movesFrom(pointAt(x, y)).length > 0 ? pointAt(x, y) : null;
    redraw();
  };
  // A thumb that rests on the board neither drops a piece nor knocks it out of the hand.
  const onpointerdown = (/** @type {PointerEvent} */ event) => {
    const { x, y } = placeAt(event);
    if (event.isPrimary || hand.holder === null || movesFrom(pointAt(x, y)).length > 0) {
      pick(x, y);
      hand.holder = hand.chosen ? event.pointerId : null;
    }
  };
  const onpointerup = (/** @type {PointerEvent} */ event) => {
    const { x, y } = placeAt(event);
    if (event.pointerId === hand.holder) {
      hand.holder = null;
      drop(x, y);
    }
  };
  const props = { viewBox: "-.55 -.55 9.1 10.1", "aria-label": say("co-tuong-board"), ...keys(table, 9, 10, pick) };
  const target = (/** @type {string} */ move) => {
    const [cx, cy] = placeOf(move.slice(2));
    return h("circle.target", { cx, cy, r: 0.17 });
  };
  return h("svg.board.co-tuong", { ...props, onpointerdown, onpointerup },
    h("path.ruling", { d: LINES }),
    square(".last", view.last && placeOf(view.last.move.slice(0, 2))),
    square(".last", view.last && placeOf(view.last.move.slice(2))),
    square(".check", view.check ? placeOf(view.check) : null),
    square(".chosen", hand.chosen ? placeOf(hand.chosen) : null),
    h("g", {}, piecesOf(view.fen).map(([point, letter]) => piece(letter, placeOf(point)))),
    h("g", {}, movesFrom(hand.chosen).map(target)),
    square(".cursor", hand.cursor),
  );
}

/** It is drawn a hundred wide, since browsers round tiny type. @param {string} letter @param {number[]} place */
function piece(letter, [x, y]) {
  const kind = letter.toLowerCase();
  const colour = kind === letter ? "black" : "red";
  const emblem = EMBLEMS[kind];
  return h(`g.piece.${colour}`, { key: letter, transform: `translate(${x} ${y}) scale(.01)` },
    h("image", { href: art(`piece-${colour}`), x: -52, y: -52, width: 104, height: 104 }),
    h("circle", { r: 41 }),
    emblem && h("image", { href: art(emblem), x: -25, y: -40, width: 50, height: 50 }),
    h("text", emblem ? { y: 27, "font-size": 19 } : { y: 10, "font-size": kind === "c" ? 26 : 32 }, NAMES[kind]),
  );
}

/** @param {View} view @param {number} side */
export function badge(view, side) {
  const colour = isRed(view, side) ? "red" : "black";
  return h(`b.badge.disc.${colour}`, { role: "img", "aria-label": say(`colour-${colour}`) });
}

/** @param {View} view @param {Table} _table @param {string[]} names */
export function aid(view, _table, names) {
  const { loser, chased } = view.repetition ?? {};
  if (loser) {
    const offence = chased ? say("offence-chase", { piece: say(`piece-${chased}`) }) : say("offence-check");
    return say("warning-offence", { name: names[isRed(view, 0) === (loser === "red") ? 0 : 1], offence });
  }
  return view.repetition ? say("warning-repetition") : view.check && say("in-check");
}
