// Steps through the match on a match's page.

import { BOARDS, newHand } from "./boards/index.js";
import { grainsOf, trayFrame } from "./boards/tray.js";
import { button, h, render } from "./dom.js";
import { raceTime, say } from "./words.js";

/** @typedef {{ game: BoardGame, views: View[] }} StoredGame */
/** @typedef {{ game: "nhat_thoc", deal: Deal, players: Placing[], moves: { seat: number, grain: number, ms: number }[] }} StoredRace */

const root = document.getElementById("replay") ?? document.body;
/** @type {StoredGame | StoredRace} */
const stored = JSON.parse(root.dataset.match ?? "");
let seat = stored.game === "nhat_thoc" ? Math.max(0, stored.players.findIndex((player) => player.place === 1)) : 0;
let step = stored.game === "nhat_thoc" ? 0 : lastStep();

/** The followed racer's. @param {StoredRace} race */
function sortsOf(race) {
  return race.moves.filter((sort) => sort.seat === seat);
}

function lastStep() {
  return stored.game === "nhat_thoc" ? sortsOf(stored).length : stored.views.length - 1;
}

/** @param {number} wanted */
function goTo(wanted) {
  step = Math.max(0, Math.min(lastStep(), wanted));
  const { picture, caption } = stored.game === "nhat_thoc" ? drawRace(stored) : drawGame(stored);
  const slider = { type: "range", max: lastStep(), "aria-label": say("replay") };
  render(root, [
    picture,
    h("div.stepper", {},
      button("‹", () => goTo(step - 1), "", { "aria-label": say("move-back") }),
      h("input", { ...slider, oninput: () => goTo(Number(root.querySelector("input")?.value)) }),
      button("›", () => goTo(step + 1), "", { "aria-label": say("move-next") }),
    ),
    h("p.lead", { "aria-live": "polite" }, caption),
  ]);
  Object.assign(root.querySelector("input") ?? {}, { value: step });
  document.querySelectorAll(".moves li").forEach((move, at) => {
    move.ariaCurrent = at + 1 === step ? "step" : null;
  });
}

/** @param {StoredGame} game */
function drawGame({ game, views }) {
  const view = views[step];
  const board = BOARDS[game].draw(view, { near: 0, hand: newHand(), play: null, redraw: () => {} });
  const caption = view.last ? say("move-named", { number: step, text: view.last.name }) : say("move-none");
  return { picture: h("div.stage", { "data-game": game }, board), caption };
}

/** @param {StoredRace} race */
function drawRace(race) {
  const sorts = sortsOf(race).slice(0, step);
  const sorted = new Set(sorts.map((sort) => sort.grain));
  const follow = (/** @type {Event} */ { target }) => {
    seat = target instanceof HTMLSelectElement ? target.selectedIndex : seat;
    goTo(step);
  };
  const racers = race.players.map((player, at) => h("option", { selected: at === seat }, player.name));
  const picture = h("div", {},
    h("select", { onchange: follow, "aria-label": say("players") }, racers),
    h("div.stage", { "data-game": race.game }, trayFrame(race.deal, grainsOf(race.deal, sorted, null))),
  );
  return { picture, caption: `${step}/${race.deal.grains.length} · ${raceTime(sorts.at(-1)?.ms ?? 0)}` };
}

document.querySelectorAll(".moves li").forEach((move, at) => {
  move.addEventListener("click", () => goTo(at + 1));
});
addEventListener("keydown", (event) => {
  const wanted = { ArrowLeft: step - 1, ArrowRight: step + 1 }[event.key];
  const isFree = !(event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement);
  if (wanted !== undefined && isFree && !event.altKey) {
    goTo(wanted);
  }
});
goTo(step);
