// Screens describe their elements afresh each time, and `render` changes only what differs. So an element outlives the
// news that arrives under a finger or a cursor. Text only ever becomes a text node.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Props */
/** @typedef {{ name: string, props: Props, children: Child[] }} Spec */
/** @typedef {Spec | Node | string | number | false | null | undefined} Child */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Spec>} */
const rendered = new WeakMap();

/**
 * @param {string} name A tag and its classes, as in `button.primary`.
 * @param {Props} props Attributes, handlers such as `onclick`, and CSS variables. A new `key` makes a new element.
 * @param {(Child | Child[])[]} children A `Node` among them is put in as it is.
 * @returns {Spec}
 */
export function h(name, props = {}, ...children) {
  return { name, props, children: children.flat() };
}

/** @param {Element} parent @param {Child[]} children */
export function render(parent, children) {
  children.forEach((child, at) => {
    const shown = parent.childNodes[at];
    const wanted = nodeFor(child, shown, parent);
    if (!shown) {
      parent.append(wanted);
    } else if (wanted !== shown) {
      shown.replaceWith(wanted);
    }
  });
  while (parent.childNodes.length > children.length) {
    parent.lastChild?.remove();
  }
}

/** @param {Child} child @param {Node | undefined} shown @param {Element} parent @returns {Node} */
function nodeFor(child, shown, parent) {
  if (child instanceof Node) {
    return child;
  }
  // What is left out keeps its place as empty text, so that its neighbours keep their elements.
  if (!child || typeof child !== "object") {
    const text = child === 0 ? "0" : String(child || "");
    return shown instanceof Text && shown.data === text ? shown : new Text(text);
  }
  const before = shown && rendered.get(shown);
  const isSame = before?.name === child.name && before.props.key === child.props.key;
  const element = isSame && shown instanceof Element ? shown : create(child.name, parent);
  setProps(element, isSame ? before.props : {}, child.props);
  rendered.set(element, child);
  render(element, child.children);
  return element;
}

/** @param {string} name @param {Element} parent */
function create(name, parent) {
  const [tag, ...classes] = name.split(".");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  const element = isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  element.classList.add(...classes);
  return element;
}

/** @param {Element} element @param {Props} before @param {Props} after */
function setProps(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    const value = after[name];
    if (value === before[name] || name === "key") {
      continue;
    }
    if (name.startsWith("on")) {
      Reflect.set(element, name, value ?? null);
    } else if (name.startsWith("--") && element instanceof HTMLElement) {
      element.style.setProperty(name, String(value ?? ""));
    } else if (value === false || value === null || value === undefined) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
}

/** @param {string} name A picture in `resources/art`. */
export function art(name) {
  return new URL(`art/${name}.svg`, import.meta.url).href;
}

/** @param {string} text @param {() => unknown} onclick @param {string} classes @param {Props} props */
export function button(text, onclick, classes = "", props = {}) {
  // One that has come to mean something else must not take a press that began before.
  return h(`button${classes}`, { type: "button", key: text, onclick, ...props }, text);
}

/** A person's name, which may be written from right to left. @param {string} name */
export function person(name) {
  return h("bdi.person", {}, name);
}
