// The race: a tray and two baskets for a racer, and everyone's progress for those who watch or have finished.

import { grainsOf, KINDS, trayFrame } from "../../boards/tray.js";
import { art, button, h, person } from "../../dom.js";
import { clock, raceTime, say } from "../../words.js";
import { begin, carried, finish, hand, press } from "../sorting.js";
import { isMe, mySeat, redraw, state } from "../state.js";
import { bar, column, leaveButton, nameOf } from "./parts.js";

/** @typedef {import("../state.js").Race} Race */

const HURRY_MS = 10_000;

let startTimer = 0;

/** The furthest first. @param {Race} race @param {Room} room @returns {Progress[]} */
function racers(race, room) {
  const progress = (/** @type {Seat} */ { name }) => {
    const told = race.progress.get(name) ?? { name, sorted: 0 };
    return isMe(name) ? { ...told, sorted: race.sorted.size } : told;
  };
  const time = (/** @type {Progress} */ racer) => racer.time_ms ?? Number.MAX_SAFE_INTEGER;
  return room.players.filter((seat) => !seat.sits_out).map(progress).sort((a, b) => time(a) - time(b) || b.sorted - a.sorted);
}

/** @param {Progress} racer @param {number} grains */
function lane({ name, sorted, time_ms: ms }, grains) {
  return h("li.lane", { "--done": sorted / grains, "aria-current": isMe(name) && "true" },
    person(nameOf(name)),
    h("span.points", {}, ms === undefined ? `${sorted}/${grains}` : raceTime(ms)),
  );
}

/** @param {string} kind @param {number} at */
function basket(kind, at) {
  const landing = hand.landing?.basket === at ? hand.landing : null;
  return h(`div.basket.${kind}`, { role: "img", "aria-label": say(`basket-${kind}`) },
    h("div.wicker", { key: landing?.at, "data-landing": landing && (landing.isRight ? "right" : "wrong") },
      h("img", { src: art("basket-back"), alt: "", draggable: "false" }),
      h("img.sample", { src: art(kind), alt: "", draggable: "false" }),
      h("img", { src: art(`basket-${kind}`), alt: "", draggable: "false" }),
    ),
    h("b", {}, say(kind)),
  );
}

/** What lies over the tray before its grains are shown, and after the last. @param {Race} race @param {number} wait */
function cover(race, wait) {
  if (wait > 0) {
    clearTimeout(startTimer);
    startTimer = setTimeout(redraw, wait);
    return h("div.cover", {}, h("b.countdown", {}, Math.ceil(wait / 1000)), h("p", {}, say("race-instruction")));
  }
  if (race.sorted.size < race.deal.grains.length) {
    return null;
  }
  queueMicrotask(() => document.querySelector("dialog") || /** @type {HTMLElement | null} */ (document.querySelector(".done"))?.focus());
  // While a thumb rests on the screen, another finger's tap makes no click.
  const onpointerup = (/** @type {PointerEvent} */ event) => event.isPrimary || finish(race);
  const done = button(say("done"), () => finish(race), ".primary.done", { onpointerup });
  return h("div.cover", {}, race.isDone ? h("p", {}, say("race-sent")) : done);
}

/** @param {Race} race @param {Room} room */
export function raceScreen(race, room) {
  const now = Date.now();
  const left = race.endsAt - Math.max(now, race.startsAt);
  const time = h("span.clock", { "data-hurry": left < HURRY_MS, "aria-label": say("time-left") }, clock(left));
  const all = racers(race, room);
  const grains = race.deal.grains.length;
  const mine = all.findIndex((racer) => isMe(racer.name));
  if (!mySeat() || all[mine].time_ms !== undefined) {
    const note = mySeat() ? "race-waiting" : room.queued?.some(isMe) ? "queued" : "you-are-watching";
    const lanes = h("ol.card.list", {}, all.map((racer) => lane(racer, grains)));
    return column("road", bar(leaveButton(), time), h("p.lead", {}, say(note)), lanes);
  }
  begin(race);
  const wait = race.startsAt - now;
  const rival = all[mine === 0 ? 1 : 0];
  const chosen = hand.isBusy ? null : hand.chosen;
  // A contest's call cannot wait for the end of the race, as other notices do.
  const middle = state.call?.busy
    ? h("p.call", { role: "alert" }, say("contest-calls", { name: state.call.name }))
    : h("ol.lanes", {}, lane(all[mine], grains), rival && lane(rival, grains));
  return h("div.screen", { key: "race" },
    h("header.bar", {}, leaveButton(), middle, time),
    h("main.race", { onpointerdown: press, oncontextmenu: () => false },
      h("div.stage", {}, trayFrame(race.deal, wait > 0 ? [] : grainsOf(race.deal, race.sorted, chosen)), cover(race, wait)),
      KINDS.map(basket),
      carried,
    ),
  );
}
