// What several screens have.

import { button, h, person, render } from "../../dom.js";
import { clock, say } from "../../words.js";
import { linkWith } from "../links.js";
import { tell } from "../socket.js";
import { change, isInAMatch, isMe, state } from "../state.js";

/** @typedef {import("../../dom.js").Child} Child */

/** They are the same in every language. @type {Record<Game, string>} */
export const TITLES = { nhat_thoc: "Tấm nhặt thóc", o_an_quan: "Ô ăn quan", caro: "Caro", co_tuong: "Cờ tướng" };

/** @param {Child} start @param {Child} title */
export function bar(start, title) {
  const { chat, room } = state;
  const text = chat.unread > 0 ? `${say("chat")} (${chat.unread})` : say("chat");
  const openChat = () => change({ chat: { ...chat, isOpen: true, unread: 0 } });
  const hasChat = chat.isAllowed && !room?.chat_off && !(state.race && isInAMatch());
  return h("header.bar", {}, start, h("h1", {}, title), hasChat && button(text, openChat, ".flat", { key: "chat" }));
}

/** @param {string} name @param {Child} header @param {(Child | Child[])[]} content */
export function column(name, header, ...content) {
  return h("div.screen", { key: name }, header, h("main.scroller", {}, h("div.column", {}, ...content)));
}

/** @param {string} text @param {() => unknown} onclick */
export function backButton(text, onclick) {
  return button(`‹ ${text}`, onclick, ".flat.back");
}

export function leaveButton() {
  return backButton(say("leave-race"), leave);
}

/** A match against the computer counts for nothing, so nothing is lost with it. */
export async function isSureToForfeit() {
  const hasRival = state.room?.players.some((seat) => !seat.computer && !isMe(seat.name));
  const [body, proceed] = hasRival ? [say("forfeit-body"), say("forfeit")] : ["", say("leave-race")];
  return !isInAMatch() || (await isSure(say("forfeit-heading"), body, proceed));
}

export async function leave() {
  if (!(await isSureToForfeit())) {
    return;
  }
  change(state.ending ? { ending: null, board: null } : {});
  if (state.room) {
    await tell("leave_room");
  }
}

/** @param {string} heading @param {string} body @param {string} proceed @returns {Promise<boolean>} */
export function isSure(heading, body, proceed) {
  const dialog = document.body.appendChild(Object.assign(document.createElement("dialog"), { ariaLabel: heading }));
  const answers = [button(say("cancel"), () => dialog.close()), button(proceed, () => dialog.close("yes"), ".danger")];
  render(dialog, [h("h2", {}, heading), h("p", {}, body), h("div.row", {}, answers)]);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

/** @param {string} name @param {import("../../dom.js").Props} props */
export function field(name, props) {
  return h("input", { name, key: name, "aria-label": props.placeholder, required: true, ...props });
}

/** @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} act */
export function submitted(act) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    if (event.target instanceof HTMLFormElement) {
      act(Object.fromEntries([...event.target.querySelectorAll("input")].map((box) => [box.name, box.value])), event.target);
    }
  };
}

/** A computer's name is the hall's, and says nothing to a player. @param {string} name */
export function nameOf(name) {
  const seats = [...(state.room?.players ?? []), ...(state.ending?.type === "result" ? state.ending.players : [])];
  return seats.some((seat) => seat.name === name && seat.computer) ? say("computer") : name;
}

/** @param {{ rank: number | null, name: string, result: string | number }[]} lines */
export function ranking(lines) {
  const row = (/** @type {typeof lines[number]} */ { rank, name, result }) =>
    h("li", { "aria-current": isMe(name) && "true" },
      rank !== null && h("span", { "data-rank": rank }, rank),
      person(nameOf(name)),
      h("span.points", {}, result),
    );
  return h("ol.card.list", {}, lines.map(row));
}

/** @param {Game} game @param {Settings} settings */
export function terms(game, settings) {
  const time = (/** @type {unknown} */ seconds) => clock(1000 * Number(seconds));
  const { grains, seconds, until, base_seconds: base, increment_seconds: added, size, rule, mandarin_value: worth } = settings;
  const timed = say(added ? "terms-increment" : "terms-clock", { time: time(base), seconds: Number(added) });
  const parts = [
    grains && say("terms-grains", { count: Number(grains) }),
    seconds && time(seconds),
    until === "all" && say("terms-until-all"),
    game !== "nhat_thoc" && (base ? timed : say("terms-no-clock")),
    size && `${size}×${size}`,
    // Each rule's sentence starts with its name.
    rule && say(`rule-${String(rule).replace("_", "-")}`).split(":")[0],
    worth && say("terms-mandarin", { count: Number(worth) }),
    settings.young_mandarin && "Quan non",
  ];
  return parts.filter(Boolean).join(" · ") || say("terms-open");
}

export function otherLanguage() {
  const code = document.documentElement.lang === "vi" ? "en" : "vi";
  return h("a", { href: linkWith({ lang: code }), lang: code }, say("web-other-language"));
}
