// The race's tray. Where its space is taller than it is wide, the style sheet stands it on end.

import { art, h } from "../dom.js";
import { say } from "../words.js";

export const KINDS = ["paddy", "rice"];

const WIDEST_SPACING = 0.1;
/** @type {WeakMap<Deal, number>} */
const spacings = new WeakMap();

/** The least distance between two grains, as a share of the tray's length. @param {Deal} deal */
export function spacingOf(deal) {
  const nearest = (/** @type {[number, number]} */ [x, y], /** @type {number} */ at) =>
    Math.min(...deal.places.slice(0, at).map((other) => Math.hypot(x - other[0], (y - other[1]) / 2)));
  const spacing = spacings.get(deal) ?? Math.min(WIDEST_SPACING, ...deal.places.map(nearest));
  spacings.set(deal, spacing);
  return spacing;
}

/** @param {Deal} deal @param {Set<number>} sorted @param {number | null} chosen */
export function grainsOf(deal, sorted, chosen) {
  return deal.places.map(([x, y], grain) => {
    const kind = KINDS[deal.grains[grain]];
    const look = { src: art(kind), alt: say(`grain-${kind}`, { number: grain + 1 }), draggable: "false" };
    const place = { "--x": x, "--y": y, "--turn": `${(grain * 137) % 180}deg` };
    return !sorted.has(grain) && h("img.grain", { ...look, ...place, "data-chosen": grain === chosen });
  });
}

/** @param {Deal} deal @param {import("../dom.js").Child[]} grains */
export function trayFrame(deal, grains) {
  return h("div.tray", { "--spacing": spacingOf(deal), role: "group", "aria-label": say("tray") },
    h("img.weave", { src: art("tray"), alt: "", draggable: "false" }),
    h("div.grains", {}, grains),
  );
}
