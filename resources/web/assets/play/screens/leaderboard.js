// The part of the leaderboard around the player.

import { h } from "../../dom.js";
import { say } from "../../words.js";
import { open } from "../pages.js";
import { state } from "../state.js";
import { backButton, bar, column, ranking } from "./parts.js";

export function leaderboardScreen() {
  const lines = state.leaderboard?.entries.map(({ rank, name, points }) => ({ rank, name, result: points }));
  const header = bar(backButton(say("lobby"), () => open({ kind: "lobby" })), say("leaderboard"));
  return column("leaderboard", header, lines?.length ? ranking(lines) : h("p.lead", {}, say(lines ? "board-empty" : "loading")));
}
