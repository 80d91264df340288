// What the two boards of rows and columns share. In their pictures, a place's centre has whole coordinates.

import { h } from "../dom.js";

/** @typedef {import("./index.js").Table} Table */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The place nearest to a pointer, and how many pixels wide a place is. @param {MouseEvent} event */
export function placeAt(event) {
  const toScreen = event.currentTarget instanceof SVGSVGElement ? event.currentTarget.getScreenCTM() : null;
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse());
  return { x: Math.round(x), y: Math.round(y), pixels: toScreen?.a ?? 0 };
}

/** @param {number} value @param {number} highest */
export function within(value, highest) {
  return Math.max(0, Math.min(highest, value));
}

/**
 * The arrows move a cursor, Enter picks the place under it, and Escape lets go.
 * @param {Table} table @param {number} columns @param {number} rows @param {(x: number, y: number) => void} pick
 */
export function keys({ hand, redraw }, columns, rows, pick) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const [x, y] = hand.cursor ?? [columns >> 1, rows >> 1];
    const arrow = ARROWS[event.key];
    if (arrow) {
      hand.cursor = [within(x + arrow[0], columns - 1), within(y + arrow[1], rows - 1)];
    } else if (event.key === "Enter" || event.key === " ") {
      hand.cursor ? pick(x, y) : Object.assign(hand, { cursor: [x, y] });
    } else if (event.key === "Escape") {
      Object.assign(hand, { chosen: null, closeUp: null });
    } else {
      return;
    }
    event.preventDefault();
    redraw();
  };
  return { tabindex: 0, role: "application", onkeydown };
}

/** @param {string} classes @param {number[] | null | undefined} place */
export function square(classes, place) {
  return place && h(`rect${classes}`, { x: place[0] - 0.5, y: place[1] - 0.5, width: 1, height: 1, rx: 0.1 });
}
