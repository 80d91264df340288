// Rock, paper, scissors, for who starts.

import { art, h, person } from "../../dom.js";
import { say } from "../../words.js";
import { tell } from "../socket.js";
import { isMe, state } from "../state.js";
import { bar, column, leaveButton, nameOf } from "./parts.js";

/** @param {string} hand */
function choice(hand) {
  const props = { type: "button", onclick: () => tell("throw", { hand }) };
  return h("button.game", props, h("img", { src: art(hand), alt: "" }), say(hand));
}

/** @param {{ name: string, hand: string }} thrown */
function shown({ name, hand }) {
  return h("div.card.centred", {}, h("img.emblem", { src: art(hand), alt: say(hand) }), person(nameOf(name)));
}

export function throwScreen() {
  const { throwing, hands, board } = state;
  const isMine = throwing?.waitingFor.some(isMe);
  const outcome = board ? say("throw-starts", { name: nameOf(board.names[0]) }) : say("throw-tie");
  const prompt = isMine ? say("throw-chant") : say("throw-waiting");
  return column("throw", bar(leaveButton(), say("throw-title")),
    h("p.lead", { role: "status" }, hands.length > 0 ? outcome : prompt),
    h("div.row", {}, hands.map(shown)),
    isMine && h("div.row", {}, ["rock", "paper", "scissors"].map(choice)),
    throwing && h("p.faint.centred", {}, say("throw-time", { count: Math.max(0, Math.ceil((throwing.endsAt - Date.now()) / 1000)) })),
  );
}
