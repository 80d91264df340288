// The room's chat, or outside a room the lobby's.

import { button, h, person } from "../../dom.js";
import { say } from "../../words.js";
import { report } from "../failure.js";
import { ask, tell } from "../socket.js";
import { change, isMe, state, toast } from "../state.js";
import { field, isSure, submitted } from "./parts.js";

/** @type {ChatLine | undefined} */
let newestShown;

function lines() {
  return state.room ? state.roomChat : state.lobbyChat;
}

/** @param {string} name */
async function block(name) {
  if ((await isSure(say("block-named", { name }), "", say("block"))) && (await tell("block", { name }))) {
    const isOthers = (/** @type {ChatLine} */ line) => line.from !== name;
    change({ roomChat: state.roomChat.filter(isOthers), lobbyChat: state.lobbyChat.filter(isOthers) });
    toast(say("web-blocked", { name }));
  }
}

/** @param {ChatLine} line */
function lineRow({ from, text }) {
  const label = { "aria-label": say("block-named", { name: from }) };
  return h("li", {},
    h("div.grow", {}, person(from), h("p", { dir: "auto" }, text)),
    !isMe(from) && button("⊘", () => block(from), ".flat", label),
  );
}

/** A line that is refused goes back into its box. @param {string} channel @param {HTMLInputElement | null} box */
async function send(channel, box) {
  const text = box?.value;
  if (box && text) {
    box.value = "";
    await ask("chat", { channel, text }).catch((error) => {
      box.value = text + box.value;
      report(error);
    });
  }
}

export function chatPanel() {
  const channel = state.room ? "room" : "lobby";
  const close = () => change({ chat: { ...state.chat, isOpen: false } });
  return state.chat.isOpen && h("aside.chat", {},
    h("header.bar", {}, h("h1", {}, say(`chat-${channel}`)), button(say("dismiss"), close, ".flat.back")),
    h("ul.list.scroller", { role: "log" }, lines().length > 0 ? lines().map(lineRow) : h("li.faint", {}, say("chat-empty"))),
    h("form.row", { onsubmit: submitted((_, form) => send(channel, form.querySelector("input"))) },
      field("text", { placeholder: say("chat-say"), maxlength: 300, autocomplete: "off", required: false }),
      h("button.primary.fixed", {}, say("web-send")),
    ),
  );
}

function scrollToEnd() {
  document.querySelector(".chat li:last-child")?.scrollIntoView();
}

export function showNewestLine() {
  const newest = state.chat.isOpen ? lines().at(-1) : undefined;
  if (newest !== newestShown) {
    newestShown = newest;
    scrollToEnd();
  }
}

// A phone's keyboard takes the foot of the list.
addEventListener("resize", scrollToEnd);
