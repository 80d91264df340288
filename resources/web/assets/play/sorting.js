// Sorting grains by finger, mouse or keys. One grain is in hand at a time, however many fingers there are.

import { KINDS, spacingOf } from "../boards/tray.js";
import { art } from "../dom.js";
import { ignore, isOneOf, report } from "./failure.js";
import { ask } from "./socket.js";
import { mySeat, redraw, state } from "./state.js";

/** @typedef {import("./state.js").Race} Race */
/** @typedef {{ clientX: number, clientY: number }} Spot */

/** As on the desktop, a grain sent by key takes this long to land, and the wrong basket as long again. */
const KEY_MS = 650;
const RESEND_MS = 50;
/** A press this near takes the nearest grain, and a drop this near a basket is in it. */
const REACH_PX = 26;
const RIM_PX = 14;

/** The grain that is being dragged is this one picture, which moves without the tray being drawn again. */
export const carried = Object.assign(new Image(), { className: "carried", alt: "", hidden: true });

export const hand = {
  match: "",
  chosen: /** @type {number | null} */ (null),
  /** The pointer that is dragging it, and where that was last. */
  drag: /** @type {PointerEvent | null} */ (null),
  /** The basket that has just taken or refused a grain. */
  landing: /** @type {{ basket: number, isRight: boolean, at: number } | null} */ (null),
  isBusy: false,
};

function runningRace() {
  const { race } = state;
  return race && mySeat() && Date.now() >= race.startsAt && !hand.isBusy ? race : null;
}

/** @param {Race} race */
export function begin(race) {
  if (hand.match !== race.match) {
    Object.assign(hand, { match: race.match, chosen: null, drag: null, landing: null, isBusy: false });
    carried.hidden = true;
  }
}

/** @param {Spot} spot */
function basketAt({ clientX: x, clientY: y }) {
  const away = [...document.querySelectorAll(".basket")].map((basket) => {
    const { left, right, top, bottom } = basket.getBoundingClientRect();
    return Math.max(left - x, x - right, top - y, y - bottom);
  });
  return Math.min(...away) <= RIM_PX ? away.indexOf(Math.min(...away)) : null;
}

/** @param {Race} race @param {Spot} spot */
function grainAt(race, { clientX, clientY }) {
  const { left, top, width, height } = document.querySelector(".tray")?.getBoundingClientRect() ?? new DOMRect();
  const away = race.deal.places.map((place, grain) => {
    const [x, y] = width > height ? place : [place[1], place[0]];
    return race.sorted.has(grain) ? Infinity : Math.hypot(left + x * width - clientX, top + y * height - clientY);
  });
  const size = spacingOf(race.deal) * Math.max(width, height);
  return Math.min(...away) <= Math.max(REACH_PX, size * 0.7) ? { grain: away.indexOf(Math.min(...away)), size } : null;
}

/** @param {Race} race @param {number} grain @param {number} basket */
function put(race, grain, basket) {
  const isRight = race.deal.grains[grain] === basket;
  hand.landing = { basket, isRight, at: Date.now() };
  hand.chosen = null;
  if (isRight) {
    race.sorted.add(grain);
    // One that is lost is sent again with the next deal.
    ask("sort", { grain, basket }).catch(ignore);
  }
  redraw();
  return isRight;
}

/**
 * A second finger may take the next grain, or tap a basket for one that has not left its place. Any other is a palm.
 * @param {Race} race @param {PointerEvent} event
 */
function isStray(race, event) {
  const isTapping = hand.drag && basketAt(event) !== null && grainAt(race, hand.drag)?.grain === hand.chosen;
  return hand.drag !== null && !event.isPrimary && !isTapping && !grainAt(race, event);
}

/** @param {PointerEvent} event */
export function press(event) {
  const race = runningRace();
  if (!race || event.button !== 0 || isStray(race, event)) {
    return;
  }
  if (hand.drag) {
    release(hand.drag);
  }
  const isOnBasket = event.target instanceof Element && event.target.closest(".basket");
  const basket = basketAt(event);
  const found = isOnBasket ? null : grainAt(race, event);
  if (found) {
    hand.chosen = found.grain;
    hand.drag = event;
    Object.assign(carried, { src: art(KINDS[race.deal.grains[found.grain]]), width: Math.max(44, found.size * 1.2) });
    move(event);
    redraw();
  } else if (basket !== null && hand.chosen !== null) {
    put(race, hand.chosen, basket);
  }
}

/** @param {PointerEvent} event */
function move(event) {
  if (event.pointerId === hand.drag?.pointerId) {
    hand.drag = event;
    carried.hidden = false;
    carried.style.transform = `translate(${event.clientX}px, ${event.clientY}px)`;
  }
}

/** A grain that is let go anywhere else stays chosen, for a tap on its basket. @param {PointerEvent} event */
function release(event) {
  if (event.pointerId !== hand.drag?.pointerId) {
    return;
  }
  const race = runningRace();
  const isOnTray = document.elementFromPoint(event.clientX, event.clientY)?.closest(".tray");
  const basket = isOnTray ? null : basketAt(event);
  letGo();
  if (race && basket !== null && hand.chosen !== null) {
    put(race, hand.chosen, basket);
  }
}

function letGo() {
  hand.drag = null;
  carried.hidden = true;
}

/** @param {Race} race */
function chooseNext(race) {
  const grain = race.deal.grains.findIndex((_, grain) => !race.sorted.has(grain));
  hand.chosen = grain < 0 ? null : grain;
  redraw();
}

/** @param {KeyboardEvent} event */
async function pressKey(event) {
  const race = event.target instanceof HTMLInputElement || document.querySelector("dialog") ? null : runningRace();
  const basket = ["ArrowLeft", "ArrowRight"].indexOf(event.key);
  const grain = hand.chosen;
  if (race && event.key === "Escape") {
    letGo();
    hand.chosen = null;
    redraw();
  } else if (race && basket >= 0 && grain === null) {
    chooseNext(race);
  } else if (race && basket >= 0 && grain !== null && !event.repeat && !hand.drag) {
    const flight = () => new Promise((resolve) => setTimeout(resolve, KEY_MS));
    hand.isBusy = true;
    redraw();
    await flight();
    if (state.race === race && !put(race, grain, basket)) {
      await flight();
    }
    hand.isBusy = false;
    chooseNext(race);
  }
}

/** @param {Race} race */
export async function finish(race) {
  race.isDone = true;
  redraw();
  try {
    await ask("finish");
  } catch (error) {
    if (isOneOf(error, "too_fast")) {
      setTimeout(() => state.race === race && finish(race), RESEND_MS);
    } else if (!isOneOf(error, "disconnected", "not_playing")) {
      // Without a connection, it is sent again with the next deal.
      race.isDone = false;
      report(error);
    }
  }
}

addEventListener("pointermove", move);
addEventListener("pointerup", release);
addEventListener("pointercancel", letGo);
addEventListener("keydown", pressKey);
