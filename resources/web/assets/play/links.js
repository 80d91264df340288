// The page's address, which carries a room or a contest. It follows the player, so a reload leads back.

export function linked() {
  const query = new URLSearchParams(location.search);
  const code = query.get("room") || query.get("watch");
  return { code, isWatching: !query.get("room"), contest: Number(query.get("contest")) || null };
}

/** @param {Record<string, string | number | null | undefined>} changes An empty one is taken out. */
export function linkWith(changes) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    value ? address.searchParams.set(name, String(value)) : address.searchParams.delete(name);
  }
  return address.href;
}

/** @param {Parameters<typeof linkWith>[0]} changes */
export function remember(changes) {
  // Safari allows a page only so many of these.
  if (linkWith(changes) !== location.href) {
    history.replaceState(history.state, "", linkWith(changes));
  }
}

export function forgetRoom() {
  remember({ room: null, watch: null });
}
