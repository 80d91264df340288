// Choosing a game, a room or a contest.

import { art, button, h, person } from "../../dom.js";
import { dashed, say } from "../../words.js";
import { report } from "../failure.js";
import { open } from "../pages.js";
import { signOut } from "../session.js";
import { ask, tell } from "../socket.js";
import { change, state } from "../state.js";
import { stage } from "./contest.js";
import { bar, column, field, isSure, otherLanguage, submitted, terms, TITLES } from "./parts.js";

/** A race has no terms of its own, and only the desktop can choose others. */
const RACE_TERMS = { grains: 20, seconds: 120 };
const COMPUTER_LEVEL = 2;

/** @param {Game} game @param {boolean} isAlone */
async function openRoom(game, isAlone) {
  if (!state.isOpeningRoom) {
    change({ isOpeningRoom: true });
    await setUpRoom(game, isAlone).catch(report);
    change({ isOpeningRoom: false });
  }
}

/** @param {Game} game @param {boolean} isAlone */
async function setUpRoom(game, isAlone) {
  await ask("create_room", { game, private: isAlone });
  if (game === "nhat_thoc") {
    await ask("configure", { settings: RACE_TERMS });
  }
  if (isAlone) {
    await ask("add_computer", { level: COMPUTER_LEVEL });
    await ask("start");
  }
}

async function leaveTheHall() {
  if (!state.me?.guest || (await isSure(say("guest-heading"), say("guest-body"), say("sign-out-anyway")))) {
    await signOut();
  }
}

/** @param {Game} game */
function gameCard(game) {
  const props = { type: "button", "aria-pressed": String(game === state.chosenGame), onclick: () => change({ chosenGame: game }) };
  return h("button.game", props, h("img", { src: art(`card-${dashed(game)}`), alt: "" }), TITLES[game]);
}

/** @param {ListedRoom} room */
function roomRow({ code, game, settings, names, seated, playing, locked }) {
  const name = names.join(", ");
  const canJoin = game === "nhat_thoc" || (!playing && seated < 2);
  const join = () => tell("join_room", { code, queue: true });
  return h("li", { key: code },
    h("div.grow", {}, person(name), h("small", {}, `${TITLES[game] ?? game} · ${terms(game, settings)}`)),
    locked ? say("room-is-locked") : [
      playing && button(say("watch"), () => tell("spectate", { code }), "", { "aria-label": say("watch-named", { name }) }),
      canJoin && button(say("join-room"), join, ".primary", { "aria-label": say("join-named", { name }) }),
    ],
  );
}

/** @param {ContestSummary} contest */
function contestRow(contest) {
  const label = { "aria-label": say("open-named", { name: contest.name }) };
  return h("li", { key: contest.id },
    h("div.grow", {}, person(contest.name), h("small", {}, stage(contest))),
    button(say("open-button"), () => open({ kind: "contest", id: contest.id }), "", label),
  );
}

/** @param {string} title @param {import("../../dom.js").Spec[]} rows */
function section(title, rows) {
  return rows.length > 0 && h("section", {}, h("h2", {}, title), h("ul.card.list", {}, rows));
}

export function lobbyScreen() {
  const game = state.chosenGame;
  return column("lobby", bar(h("img", { src: art("icon"), alt: "" }), person(state.me?.name ?? "")),
    h("div.games", {}, /** @type {Game[]} */ (Object.keys(TITLES)).map(gameCard)),
    button(say("quick-match"), () => tell("quick_match", { game }), ".primary"),
    h("div.row", {},
      button(say("play-computer"), () => openRoom(game, true)),
      button(say("create-room"), () => openRoom(game, false)),
    ),
    h("form.row", { onsubmit: submitted(({ code }) => tell("join_room", { code, queue: true })) },
      field("code", { placeholder: say("room-code"), inputmode: "numeric", autocomplete: "off" }),
      h("button.fixed", {}, say("join-room")),
    ),
    section(say("rooms"), state.rooms.map(roomRow)),
    section(say("contests"), state.contests.map(contestRow)),
    h("div.row", {}, button(say("leaderboard"), () => open({ kind: "leaderboard" })), button(say("sign-out"), leaveTheHall)),
    h("p.centred", {}, otherLanguage()),
  );
}
