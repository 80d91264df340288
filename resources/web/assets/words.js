// The page's words, which are the desktop client's.

const language = document.documentElement.lang;
const plurals = new Intl.PluralRules(language);
const file = await fetch(new URL(`words/${language}.json`, import.meta.url));
/** @type {Record<string, Part[] | undefined>} */
const messages = await file.json();

/** @typedef {Record<string, string | number>} Values */

/** @param {string} key */
export function has(key) {
  return key in messages;
}

/** @param {string} key @param {Values} values */
export function say(key, values = {}) {
  const parts = messages[key];
  if (!parts) {
    console.error(`No message is called ${key}`);
  }
  return spell(parts ?? [], values);
}

/** @param {Part[]} parts @param {Values} values @returns {string} */
function spell(parts, values) {
  const text = (/** @type {Part} */ part) => {
    if (typeof part === "string") {
      return part;
    }
    const value = values[part.variable];
    const { variants } = part;
    return variants ? spell(variants[value] ?? variants[plurals.select(Number(value))] ?? variants.other, values) : value;
  };
  return parts.map(text).join("");
}

/** One of the hall's codes as a key is written: `no-such-room`. @param {string} code */
export function dashed(code) {
  return code.replaceAll("_", "-");
}

/** @param {number} ms */
export function clock(ms) {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {number} ms */
export function raceTime(ms) {
  const hundredths = String(Math.floor(ms / 10) % 100).padStart(2, "0");
  return say("race-time", { seconds: say("decimal", { whole: Math.floor(ms / 1000), hundredths }) });
}
