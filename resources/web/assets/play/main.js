// The browser client. The state decides which screen shows, and the hall decides the state.

import { h, render } from "../dom.js";
import { call, token } from "./api.js";
import { ignore } from "./failure.js";
import { linked } from "./links.js";
import { followTheScreen } from "./navigation.js";
import { open } from "./pages.js";
import { boardScreen } from "./screens/board.js";
import { chatPanel, showNewestLine } from "./screens/chat.js";
import { contestScreen } from "./screens/contest.js";
import { entryScreen } from "./screens/entry.js";
import { leaderboardScreen } from "./screens/leaderboard.js";
import { lobbyScreen } from "./screens/lobby.js";
import { banner, notices } from "./screens/notices.js";
import { raceScreen } from "./screens/race.js";
import { resultScreen } from "./screens/result.js";
import { roomScreen } from "./screens/room.js";
import { throwScreen } from "./screens/throw.js";
import { enter, watchWhatIsShown } from "./session.js";
import { change, drawWith, redraw, state } from "./state.js";

/** Clocks and countdowns are drawn this often. */
const TICK_MS = 200;
const RETRY_MS = 2000;

const root = document.getElementById("app") ?? document.body;

function screen() {
  const { hall, me, room, race, board, throwing, hands, ending, page } = state;
  if (!me) {
    return hall && state.link === "closed" && entryScreen(hall);
  }
  if (race && room) {
    return raceScreen(race, room);
  }
  if (room && (throwing || hands.length > 0)) {
    return throwScreen();
  }
  if (board) {
    return board.view && boardScreen(board, board.view);
  }
  if (ending) {
    return resultScreen(ending);
  }
  if (room && !state.isOpeningRoom) {
    return roomScreen(room);
  }
  return { lobby: lobbyScreen, leaderboard: leaderboardScreen, contest: contestScreen }[page.kind]();
}

drawWith(() => {
  render(root, [banner(), screen(), chatPanel(), notices(), h("p.toast", { role: "status" }, state.toast)]);
  showNewestLine();
  followTheScreen();
  watchWhatIsShown();
});
setInterval(() => (state.race || state.board || state.throwing) && redraw(), TICK_MS);

while (!state.hall) {
  try {
    change({ hall: await call("GET", "hall"), link: "closed" });
  } catch (error) {
    ignore(error);
    change({ link: "down" });
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
const { contest } = linked();
open(contest ? { kind: "contest", id: contest } : { kind: "lobby" });
if (token()) {
  enter();
}
root.querySelector("input")?.focus();
