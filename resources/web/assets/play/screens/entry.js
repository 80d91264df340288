// A name, and for some a password.

import { art, button, h } from "../../dom.js";
import { say } from "../../words.js";
import { call, keepToken } from "../api.js";
import { Failure } from "../failure.js";
import { enter } from "../session.js";
import { redraw } from "../state.js";
import { column, field, otherLanguage, submitted } from "./parts.js";

const form = { hasAccount: false, isBusy: false, failure: "" };

/** @param {Partial<typeof form>} changes */
function changeForm(changes) {
  Object.assign(form, changes);
  redraw();
}

/** @param {string} route @param {Record<string, string>} values */
async function send(route, values) {
  changeForm({ isBusy: true, failure: "" });
  try {
    /** @type {{ token: string }} */
    const { token } = await call("POST", route, values);
    keepToken(token);
    enter();
  } catch (error) {
    if (!(error instanceof Failure)) {
      throw error;
    }
    changeForm({ failure: error.message });
  } finally {
    changeForm({ isBusy: false });
  }
}

/** @param {HallInfo} hall */
export function entryScreen(hall) {
  const isClosed = hall.registration === "closed";
  const signsIn = form.hasAccount || isClosed;
  const registers = !signsIn && hall.guests === "off";
  const action = signsIn ? "sign-in" : registers ? "register" : "enter-as-guest";
  const hint = signsIn ? isClosed && "registration-closed" : registers ? "password-hint" : "web-guest-hint";
  const password = { type: "password", placeholder: say("password"), autocomplete: signsIn ? "current-password" : "new-password" };
  const other = signsIn ? say(hall.guests === "off" ? "mode-register" : "mode-guest") : say("mode-sign-in");
  return column("entry", null,
    h("img.emblem", { src: art("banner"), alt: "" }),
    h("h1.centred", {}, hall.name),
    h("form.stack", { onsubmit: submitted((values) => send(signsIn ? "tokens" : "accounts", values)) },
      field("name", { placeholder: say("your-name"), autocomplete: "username", autocapitalize: "words", maxlength: 40, autofocus: true }),
      (signsIn || registers) && field("password", password),
      !signsIn && hall.registration === "invite" && field("invite_code", { placeholder: say("invite-code"), autocapitalize: "none" }),
      h("button.primary", { disabled: form.isBusy }, say(action)),
      h("p.error", { role: "alert" }, form.failure),
    ),
    hint && h("p.faint.centred", {}, say(hint)),
    !isClosed && button(other, () => changeForm({ hasAccount: !form.hasAccount, failure: "" })),
    h("p.centred", {}, otherLanguage()),
  );
}
