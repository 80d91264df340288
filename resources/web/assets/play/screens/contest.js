// A contest: entering it, its running games and its standings.

import { button, h, person } from "../../dom.js";
import { dashed, say } from "../../words.js";
import { call } from "../api.js";
import { report } from "../failure.js";
import { open, refresh } from "../pages.js";
import { tell } from "../socket.js";
import { isMe, state } from "../state.js";
import { backButton, bar, column, isSure, ranking, terms, TITLES } from "./parts.js";

/** @param {ContestSummary} contest */
export function stage({ game, format, status, round, planned_rounds: rounds }) {
  const progress = status === "running" ? say("round-of", { number: round, rounds }) : say(`contest-${status}`);
  return `${TITLES[game]} · ${say(`format-${dashed(format)}`)} · ${progress}`;
}

/** @param {number} score */
function halves(score) {
  return String(score).replace(/^0\.5$|\.5$/, "½");
}

/** @param {Contest} contest */
function ownPart({ status, standings, applicants, rounds, auto_rounds: isAutomatic }) {
  const mine = standings.find((line) => isMe(line.name));
  const round = rounds.at(-1);
  const pairing = round?.pairings.find(({ first, second }) => isMe(first) || isMe(second ?? ""));
  if (status === "ended") {
    return say("champion", { name: standings.filter((line) => line.rank === 1).map((line) => line.name).join(", ") });
  }
  if (mine?.state !== "playing") {
    return applicants.some(isMe) ? say("you-have-asked") : mine && say(`entrant-${mine.state}`);
  }
  if (!round || round.finished) {
    return say(!round ? "you-have-entered" : isAutomatic ? "next-round-soon" : "next-round-waits");
  }
  if (pairing?.second && !pairing.scores) {
    return say("you-wait-for", { name: isMe(pairing.first) ? pairing.second : pairing.first });
  }
  return pairing && !pairing.second ? say("you-have-a-bye") : say("your-standing", { rank: mine.rank, score: halves(mine.score) });
}

/** @param {string} name @param {string | null} code @param {string} result */
function tableRow(name, code, result) {
  const watch = button(say("watch"), () => tell("spectate", { code }), "", { "aria-label": say("watch-named", { name }) });
  return h("li", {}, h("div.grow", {}, name), code ? watch : h("span.points", {}, result));
}

/** @param {Contest} contest */
function entryButton({ id, status, format, standings, applicants }) {
  const own = standings.find((line) => isMe(line.name))?.state;
  const takesEntrants = status === "open" || format === "swiss" || format === "series";
  const enter = () => call("POST", `contests/${id}/entrants`).then(refresh, report);
  const withdraw = async () => {
    if (status === "open" || (await isSure(say("withdraw-heading"), say("withdraw-body"), say("withdraw")))) {
      const name = encodeURIComponent(state.me?.name ?? "");
      await call("PUT", `contests/${id}/entrants/${name}`, { state: "withdrawn" }).then(refresh, report);
    }
  };
  if (status === "ended" || applicants.some(isMe)) {
    return null;
  }
  return own === "playing" ? button(say("withdraw"), withdraw) : (own || takesEntrants) && button(say("enter-contest"), enter, ".primary");
}

export function contestScreen() {
  const { contest } = state;
  const header = bar(backButton(say("lobby"), () => open({ kind: "lobby" })), say("contest"));
  if (!contest) {
    return column("loading", header, h("p.lead", {}, say("loading")));
  }
  const round = contest.rounds.at(-1);
  const pairings = (round?.pairings ?? []).map(({ first, second, scores, room }) =>
    tableRow(`${first} – ${second ?? say("bye")}`, room, scores?.map(halves).join("–") ?? "…"),
  );
  const heats = (round?.heats ?? []).map(({ room }, at) => room && tableRow(say("heat", { number: at + 1 }), room, ""));
  const tables = [...pairings, ...heats].filter(Boolean);
  const lines = contest.standings.map(({ rank, name, score }) => ({ rank: round ? rank : null, name, result: round ? halves(score) : "" }));
  return column("contest", header,
    h("h2.headline", {}, person(contest.name)),
    h("p.faint.centred", {}, stage(contest), h("br"), terms(contest.game, contest.settings)),
    h("p.lead", { role: "status" }, ownPart(contest)),
    entryButton(contest),
    lines.length > 0 ? ranking(lines) : h("p.faint.centred", {}, say("no-entrants")),
    tables.length > 0 && h("section", {}, h("h2", {}, say("round", { number: contest.round })), h("ul.card.list", {}, tables)),
  );
}
