// The browser's Back button and gestures, the Escape key, and where the keyboard's focus goes as screens change.

import { redraw } from "./state.js";

/** The page's address, which going back must not change. */
let address = location.href;
/** @type {Element | null} */
let focused = null;

/** @param {string} selector */
function shown(selector) {
  const element = document.querySelector(selector);
  return element instanceof HTMLElement || element instanceof SVGElement ? element : null;
}

function wayBack() {
  return shown("dialog button") ?? shown(".chat .back") ?? shown(".back");
}

/** Call it after each drawing. */
export function followTheScreen() {
  address = location.href;
  if (wayBack() && !history.state?.hasWayBack) {
    history.pushState({ hasWayBack: true }, "");
  }
  const foremost = shown(".chat input") ?? shown(".board[tabindex]");
  // On a phone, the focus would bring up a keyboard over the chat.
  if (foremost !== focused && !matchMedia("(pointer: coarse)").matches) {
    foremost?.focus({ preventScroll: true });
  }
  focused = foremost;
}

addEventListener("popstate", () => {
  history.replaceState(history.state, "", address);
  const button = wayBack();
  if (history.state?.hasWayBack) {
    return;
  }
  if (button instanceof HTMLElement) {
    button.click();
    redraw();
  } else {
    history.back();
  }
});

addEventListener("keydown", (event) => {
  const button = shown(".chat .back");
  if (event.key === "Escape" && button instanceof HTMLElement && !shown("dialog")) {
    button.click();
  }
});

// Chromium takes a quick drag for a fling even where nothing may scroll, and spends the next tap on stopping it.
addEventListener("touchstart", (event) => {
  const isIn = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector);
  if (event.cancelable && isIn(".race, .co-tuong") && !isIn("button")) {
    event.preventDefault();
  }
}, { passive: false });
