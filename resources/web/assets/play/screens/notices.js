// What asks for the player's attention on any screen.

import { button, h } from "../../dom.js";
import { say } from "../../words.js";
import { enter } from "../session.js";
import { tell } from "../socket.js";
import { change, isInAMatch, isMe, state } from "../state.js";
import { isSureToForfeit, leave, nameOf, terms, TITLES } from "./parts.js";

/** @param {string} key @param {string} text @param {string} detail @param {import("../../dom.js").Spec[]} answers */
function card(key, text, detail, ...answers) {
  return h("div.card.notice", { key, role: "alert" }, h("b", {}, text), h("small", {}, detail), h("div.row", {}, answers));
}

/** @param {Invitation} invitation */
function invitationCard({ invite, from, game, settings }) {
  const accept = async () => {
    const forfeit = isInAMatch();
    if (await isSureToForfeit()) {
      await tell("answer_invite", { invite, accept: true, forfeit });
    }
  };
  return card(invite, say("invited-by", { name: from, game: TITLES[game] }), terms(game, settings),
    button(say("decline"), () => tell("answer_invite", { invite, accept: false })),
    button(say("accept"), accept, ".primary"),
  );
}

/** @param {Offer} offer */
function offerCard({ kind, from }) {
  return card(kind, say(`offered-${kind}`, { name: nameOf(from) }), "",
    button(say("decline"), () => tell("answer_offer", { kind, accept: false })),
    button(say("accept"), () => tell("answer_offer", { kind, accept: true }), ".primary"),
  );
}

/** @param {NonNullable<typeof state.call>} call */
function callCard({ name, endsAt }) {
  const minutes = Math.ceil((endsAt - Date.now()) / 60_000);
  return card("call", say("contest-calls", { name }), say("contest-calls-within", { minutes }),
    button(say("later"), () => change({ call: null })),
    button(say("go-to-my-match"), leave, ".primary"),
  );
}

/** None may cover a racer's grains, so they wait for the end of the race. */
export function notices() {
  const { invites, offers, call, notice } = state;
  const dismiss = button(say("ok"), () => change({ notice: null }));
  return !(state.race && isInAMatch()) && h("div.notices", {},
    notice && card("notice", notice.text, say("notice-from", { name: notice.from }), dismiss),
    call?.busy && callCard(call),
    offers.filter((offer) => !isMe(offer.from)).map(offerCard),
    invites.slice(0, 1).map(invitationCard),
  );
}

export function banner() {
  if (state.link === "replaced") {
    return h("div.banner", { role: "alert" }, say("link-replaced"), button(say("play-here-again"), enter));
  }
  return state.link === "down" && h("div.banner.passing", { role: "alert" }, say(state.me ? "link-lost" : "loading"));
}
