// The twelve pits of Ô ăn quan. A player chooses a pit, and then a direction.

import { art, button, h } from "../dom.js";
import { say } from "../words.js";

/** @typedef {import("./index.js").Table} Table */

const PITS = 12;
const MOST_DRAWN = 14;

/** @param {View} view @param {Table} table */
export function draw(view, { near, hand, play, redraw, step }) {
  const stones = step ?? view;
  // Its place counts round from the big pit at the near player's left.
  const drawPit = (/** @type {number} */ place) => {
    const pit = (place + near * (PITS / 2)) % PITS;
    const count = stones.pits[pit];
    const canSow = play !== null && view.legal.some((move) => Number.parseInt(move, 10) === pit);
    const onclick = () => {
      hand.chosen = String(pit);
      redraw();
    };
    const props = {
      type: "button",
      disabled: !canSow,
      onclick,
      "aria-label": pitName(place, count, stones.mandarins.includes(pit)),
      "aria-pressed": String(hand.chosen === String(pit)),
      "data-step": step?.pit === pit && step.step,
      "--column": 1 + Math.min(place, PITS - place),
      "--row": place % 6 === 0 ? "1 / 3" : place < 6 ? 2 : 1,
    };
    return h(place % 6 === 0 ? "button.pit.big" : "button.pit", props,
      stones.mandarins.includes(pit) && h("img.mandarin", { src: art("mandarin"), alt: "" }),
      h("span.pebbles", {}, Array.from({ length: Math.min(count, MOST_DRAWN) }, (_, nth) => pebble(nth, pit))),
      h("b", {}, count || ""),
    );
  };
  return h("div.board.o-an-quan", {}, Array.from({ length: PITS }, (_, place) => drawPit(place)));
}

/** @param {number} place @param {number} count @param {boolean} hasMandarin */
function pitName(place, count, hasMandarin) {
  const citizens = say("tally-citizens", { count });
  if (place % 6 === 0) {
    return say(hasMandarin ? "pit-with-mandarin" : "pit-without-mandarin", { citizens });
  }
  return `${place < 6 ? say("pit", { number: place }) : say("pit-far", { number: PITS - place })}: ${citizens}`;
}

/** They lie as a sunflower's seeds do, so that one more moves none. @param {number} nth @param {number} pit */
function pebble(nth, pit) {
  const [angle, reach] = [2.4 * nth + pit, Math.sqrt(nth + 0.4) * 9.5];
  const place = { "--x": `${50 + reach * Math.cos(angle)}%`, "--y": `${50 + reach * Math.sin(angle)}%` };
  return h("img", { src: art(`pebble-${1 + ((nth + pit) % 3)}`), alt: "", ...place });
}

/** @param {View} view @param {number} side */
export function badge(view, side) {
  return h("b.badge.score", { "aria-label": say("points", { count: view.scores[side] }) }, view.scores[side]);
}

/** @param {View} view @param {Table} table */
export function aid(view, { hand, play, step }) {
  if (step) {
    return step.hand > 0 && `${say("step-sow")} ${step.hand}`;
  }
  const way = (/** @type {string} */ sign, /** @type {string} */ text) =>
    view.legal.includes(`${hand.chosen}${sign}`) && button(text, () => play?.(`${hand.chosen}${sign}`), ".primary");
  const ways = h("div.row", {}, way("-", `← ${say("sow-left")}`), way("+", `${say("sow-right")} →`));
  return play && (hand.chosen ? ways : say("web-choose-pit"));
}
