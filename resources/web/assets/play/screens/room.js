// The waiting room.

import { art, button, h, person } from "../../dom.js";
import { dashed, say } from "../../words.js";
import { tell } from "../socket.js";
import { isMe, mySeat, state } from "../state.js";
import { bar, column, leaveButton, nameOf, terms, TITLES } from "./parts.js";

/** @param {Seat} seat @param {Room} room */
function seatRow({ name, connected, ready }, room) {
  const notes = [name === room.host && say("host"), ready && say("ready"), !connected && say("connection-lost")];
  return h("li", { "aria-current": isMe(name) && "true" }, person(nameOf(name)), h("small", {}, notes.filter(Boolean).join(" · ")));
}

/** @param {Player} player */
function inviteRow({ name }) {
  const invite = button(say("invite"), () => tell("invite", { name }), "", { "aria-label": say("invite-named", { name }) });
  return h("li", { key: name }, person(name), invite);
}

/** @param {Room} room */
function prospect(room) {
  if (room.quick) {
    return say("quick-looking");
  }
  if (!room.players.some((seat) => isMe(seat.name))) {
    return say(room.queued?.some(isMe) ? "queued" : "you-are-watching");
  }
  if (room.contest) {
    return say("race-ready");
  }
  if (!isMe(room.host)) {
    return say("start-needs-host", { name: room.host });
  }
  return room.players.length < 2 ? say("start-needs-players") : say("start-ready");
}

/** @param {Room} room */
export function roomScreen(room) {
  const isHost = isMe(room.host) && !room.quick && !room.contest;
  const hasSpace = room.game === "nhat_thoc" || room.players.length < 2;
  const isOutside = (/** @type {Player} */ { name, status }) => status === "online" && !room.players.some((seat) => seat.name === name);
  const others = isHost && hasSpace ? state.players.filter(isOutside) : [];
  return column("room", bar(leaveButton(), TITLES[room.game]),
    h("img.emblem", { src: art(room.quick ? "waiting" : `card-${dashed(room.game)}`), alt: "" }),
    h("p.centred", {}, terms(room.game, room.settings)),
    !room.quick && !room.contest && h("p.centred", {}, `${say("room-code")} `, h("b.code", {}, room.code.replace(/.../, "$& "))),
    h("p.lead", { role: "status" }, prospect(room)),
    room.unranked && h("p.faint.centred", {}, say("no-points-next", { why: say(`unranked-${dashed(room.unranked)}`) })),
    isHost && button(say("start"), () => tell("start"), ".primary", { disabled: room.players.length < 2 }),
    isHost && room.players.length < 2 && button(say("play-computer"), () => tell("add_computer", { level: 2 })),
    !mySeat() && hasSpace && room.phase === "waiting" && !isHost && button(say("take-seat"), () => tell("join_room", { code: room.code })),
    h("ul.card.list", {}, room.players.map((seat) => seatRow(seat, room))),
    others.length > 0 && h("section", {}, h("h2", {}, say("players")), h("ul.card.list", {}, others.map(inviteRow))),
  );
}
