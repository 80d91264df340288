// How a match has ended, and what can follow.

import { art, button, h } from "../../dom.js";
import { dashed, has, raceTime, say } from "../../words.js";
import { tell } from "../socket.js";
import { change, isMe, mySeat, state } from "../state.js";
import { bar, column, leave, leaveButton, nameOf, ranking } from "./parts.js";

/** @param {Result} result */
export function headline({ players }) {
  const winner = players.find((player) => player.outcome === "win");
  if (!winner) {
    return say(players.some((player) => player.outcome === "draw") ? "drawn" : "no-winner");
  }
  return isMe(winner.name) ? say("you-win") : say("wins", { name: nameOf(winner.name) });
}

/** @param {Result} result @param {View | null} view */
export function reason({ game, reason, players }, view) {
  const name = nameOf(players.find((player) => player.outcome === "loss")?.name ?? "");
  const mine = players.find((player) => isMe(player.name));
  const ruled = view?.repetition?.loser ? "web-offence" : view?.end === "long_line" ? "web-long-line" : `ending-${dashed(view?.end ?? "")}`;
  const key = reason === "finished" ? ruled : reason === "timeout" && !name ? "ending-timeout-draw" : `ending-${reason}`;
  const gains = [
    mine?.points && `+${say("points", { count: mine.points })}`,
    mine?.rating && `${mine.rating.before} → ${mine.rating.after}`,
  ];
  return [game !== "nhat_thoc" && has(key) && say(key, { name }), gains.filter(Boolean).join(" · ")].filter(Boolean).join("\n");
}

/** @param {Result | Voided} ending */
export function afterwards(ending) {
  const { room, page, offers } = state;
  const dismiss = () => change({ ending: null, board: null });
  if (!room || room.contest) {
    return h("div.row", {}, button(say(page.kind === "contest" ? "back-to-contest" : "lobby"), leave, ".primary"));
  }
  const again = () => tell("set_ready", { ready: true }).then(dismiss);
  const disabled = offers.some((offer) => isMe(offer.from));
  const rematch = button(say("rematch"), () => tell("offer", { kind: "rematch" }), ".primary", { disabled });
  const hasRival = room.game !== "nhat_thoc" && ending.type === "result" && room.players.length === 2;
  return h("div.row", {},
    !mySeat() ? button(say("watch-on"), dismiss, ".primary") : hasRival ? rematch : button(say("play-again"), again, ".primary"),
    button(say("lobby"), leave),
  );
}

/** @param {Placing} player */
function showing({ left, time_ms: ms, sorted, outcome }) {
  if (ms !== undefined) {
    return raceTime(ms);
  }
  return left ? say("outcome-left") : sorted === undefined ? say(`outcome-${outcome}`) : say("with-grains", { count: sorted });
}

/** @param {Result | Voided} ending */
export function resultScreen(ending) {
  const header = bar(leaveButton(), say("result"));
  if (ending.type === "voided") {
    const key = `voided-${dashed(ending.reason)}`;
    return column("voided", header,
      h("img.emblem", { src: art("trouble"), alt: "" }),
      h("h2.headline", { role: "status" }, say("voided")),
      h("p.centred", {}, say(has(key) ? key : "voided-detail")),
      afterwards(ending),
    );
  }
  const players = [...ending.players].sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const mine = players.find((player) => isMe(player.name));
  const place = mine?.place && `${say("race-place", { rank: mine.place, count: players.length })} · ${showing(mine)}`;
  return column("result", header,
    h("img.emblem", { src: art(mine?.outcome === "win" ? "medal" : "tam"), alt: "" }),
    h("h2.headline", { role: "status" }, headline(ending)),
    place && h("p.lead", {}, place),
    h("p.centred", {}, reason(ending, null)),
    afterwards(ending),
    ranking(players.map((player) => ({ rank: player.place ?? null, name: player.name, result: showing(player) }))),
  );
}
