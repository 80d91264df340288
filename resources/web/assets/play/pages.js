// The pages that are read over HTTP, and kept fresh while they are shown.

import { call } from "./api.js";
import { ignore, isOneOf, report } from "./failure.js";
import { remember } from "./links.js";
import { change, state } from "./state.js";

const EVERY_MS = { lobby: 15_000, leaderboard: 10_000, contest: 2500 };

let timer = 0;

/** @param {import("./state.js").Page} page */
export function open(page) {
  const id = page.kind === "contest" ? page.id : null;
  remember({ contest: id });
  change({ page, contest: state.contest?.id === id ? state.contest : null });
  refresh();
}

export async function refresh() {
  const { page } = state;
  clearTimeout(timer);
  timer = setTimeout(refresh, state.link === "up" ? EVERY_MS[page.kind] : EVERY_MS.contest / 10);
  if (state.link !== "up" || state.room || document.hidden) {
    return;
  }
  try {
    const loaded = await load(page);
    change(page === state.page ? loaded : {});
  } catch (error) {
    if (isOneOf(error, "no_such_contest")) {
      open({ kind: "lobby" });
      report(error);
    }
    ignore(error);
  }
}

/** @param {import("./state.js").Page} page @returns {Promise<Partial<typeof state>>} */
async function load(page) {
  switch (page.kind) {
    case "lobby": {
      /** @type {{ contests: ContestSummary[] }} */
      const { contests } = await call("GET", "contests?limit=5");
      return { contests };
    }
    case "leaderboard":
      return { leaderboard: await call("GET", `leaderboard?around=${encodeURIComponent(state.me?.name ?? "")}`) };
    case "contest":
      return { contest: await call("GET", `contests/${page.id}`) };
  }
}
