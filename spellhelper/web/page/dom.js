// Screens describe what they want to see, and `patch` changes only what differs. Focus, scrolling
// and half-typed text therefore survive a redraw, and text is never parsed as markup.

/** @typedef {Record<string, any>} Props */
/** @typedef {{tag: string, props: Props, children: Child[]}} View */
/** @typedef {View | string | number | false | null | undefined} Child */

const SVG = "http://www.w3.org/2000/svg";
/** What the player can change, and so must be set on the element rather than as an attribute. */
const LIVE = new Set(["value", "checked"]);
/** @type {WeakMap<Node, View>} */
const shown = new WeakMap();

/**
 * Describe an element, as in `h("button.primary", { onclick }, "Next")`.
 * A changed `key` makes a new element, and `mounted` is called with each new one.
 * @param {string} selector
 * @param {Props} [props]
 * @param {(Child | Child[])[]} children
 * @returns {View}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, ...[props.class].flat()].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || null }, children: children.flat() };
}

/** @param {Element} parent @param {Child[]} children */
export function patch(parent, children) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    if (child && typeof child === "object") {
      const before = old && shown.get(old);
      if (before?.tag === child.tag && before.props.key === child.props.key) {
        update(/** @type {HTMLElement} */ (old), child);
      } else {
        const drawn = child.tag === "svg" || parent.namespaceURI === SVG;
        const element = parent.ownerDocument.createElementNS(
          drawn ? SVG : parent.namespaceURI,
          child.tag,
        );
        put(parent, element, old);
        update(/** @type {HTMLElement} */ (element), child);
        child.props.mounted?.(element);
      }
    } else {
      const text = child === 0 || child ? String(child) : "";
      if (old?.nodeType !== Node.TEXT_NODE) put(parent, new Text(text), old);
      else if (old.nodeValue !== text) old.nodeValue = text;
    }
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @param {Element} parent @param {Node} node @param {ChildNode | undefined} old */
function put(parent, node, old) {
  if (old) old.replaceWith(node);
  else parent.append(node);
}

/** @param {HTMLElement} element @param {View} view */
function update(element, view) {
  const before = shown.get(element)?.props ?? {};
  shown.set(element, view);
  patch(element, view.children);
  for (const name of Object.keys({ ...before, ...view.props })) {
    const value = view.props[name];
    if (name === "key" || name === "mounted" || (value === before[name] && !LIVE.has(name))) {
      continue;
    } else if (name.startsWith("on") || LIVE.has(name)) {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? null);
    } else if (name === "style") {
      element.style.cssText = value ?? ""; // The security policy forbids the attribute.
    } else if (value === undefined || value === null || (value === false && !name.includes("-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, String(value));
    }
  }
}
