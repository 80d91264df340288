// Swaps in the newest table without a flash or a jump, and rides out a restart of the hall.

const INTERVAL_MS = 3000;
/** A link that is swapped out under a finger loses its tap. */
const TAP_MS = 1000;

let pressedAt = -TAP_MS;
addEventListener("pointerdown", () => {
  pressedAt = performance.now();
});

/** @returns {Promise<boolean>} Whether the hall answered. */
async function refresh() {
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(2 * INTERVAL_MS) });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
    const shown = document.querySelector("main");
    if (fresh && shown && !fresh.isEqualNode(shown) && performance.now() - pressedAt > TAP_MS) {
      shown.replaceWith(fresh);
    }
    return fresh !== null;
  } catch {
    return false;
  }
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
  if (!document.hidden) {
    const answered = await refresh();
    document.getElementById("stale")?.toggleAttribute("hidden", answered);
  }
}
