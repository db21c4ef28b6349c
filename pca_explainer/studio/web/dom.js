// @ts-check
// The page is a function of its state. This brings the elements into line with a description,
// keeping those that stay, so that the caret and the scroll do too. A string is only ever text.

/** @typedef {{node: any, view: View | string}} Drawn */
/** @type {WeakMap<Element, Map<string, Drawn>>} */
const drawnIn = new WeakMap();
const SVG = "http://www.w3.org/2000/svg";

/**
 * Describes an element, such as h("p.quiet", {id: "x"}, "Words"). Beyond attributes and handlers,
 * `key` tells items of a list apart, and `after` is called with the element once it is drawn.
 * @param {string} selector @param {Props} props @param {...Child} children @returns {View}
 */
export const h = (selector, props = {}, ...children) => ({ selector, props, children });

/** @param {Element} root @param {Child[]} children */
export function render(root, children) {
  /** @type {Element[]} */
  const focused = [];
  for (let at = document.activeElement; at && at !== root; at = at.parentElement) focused.push(at);
  /** @type {(() => void)[]} */
  const hooks = [];
  patch(root, children, hooks);
  if (focused.length && document.activeElement === document.body) {
    // What had the keyboard was moved or removed: stay as near to it as can be.
    const near = /** @type {HTMLElement | undefined} */ (focused.find((e) => e.isConnected));
    const next = near?.querySelector("button:enabled") ?? near;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
  hooks.forEach((hook) => hook());
}

/** @param {Element} parent @param {Child[]} children @param {(() => void)[]} hooks */
function patch(parent, children, hooks) {
  const before = drawnIn.get(parent) ?? new Map();
  const wanted = new Map(identified(children, ""));
  for (const [id, { node }] of before) if (!wanted.has(id)) node.remove();
  /** @type {Map<string, Drawn>} */
  const after = new Map();
  let next = parent.firstChild;
  for (const [id, view] of wanted) {
    const old = before.get(id);
    const node = old?.node ?? created(view);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof view !== "string") update(node, view, old?.view.props ?? {}, hooks);
    else if (node.data !== view) node.data = view;
    after.set(id, { node, view });
  }
  drawnIn.set(parent, after);
}

/** @param {Child[]} children @param {string} path @returns {[string, View | string][]} */
function identified(children, path) {
  return children.flatMap((child, rank) => {
    if (Array.isArray(child)) return identified(child, `${path}${rank}.`);
    if (!child) return [];
    const isText = typeof child === "string";
    return [[path + (isText ? rank : `${child.props.key ?? rank} ${child.selector}`), child]];
  });
}

/** @param {View | string} view */
function created(view) {
  if (typeof view === "string") return document.createTextNode(view);
  const [tag] = view.selector.split(".");
  const isDrawing = tag === "svg" || tag === "path";
  return isDrawing ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/** @param {any} element @param {View} view @param {Props} old @param {(() => void)[]} hooks */
function update(element, { selector, props, children }, old, hooks) {
  const classes = [...selector.split(".").slice(1), props.class].filter(Boolean).join(" ");
  setAttribute(element, "class", classes || null);
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name.startsWith("on")) element[name] = value;
    else if (name === "style") {
      for (const key in { ...old.style, ...value }) element.style.setProperty(key, value?.[key]);
    } else if (!["key", "after", "class", "value", "checked"].includes(name)) {
      setAttribute(element, name, value);
    }
  }
  patch(element, children, hooks);
  if ("checked" in props) element.checked = props.checked;
  // A text that is being typed is left alone, unless its value has changed under it.
  const isStale = props.value !== old.value || element.localName === "select";
  if (isStale && element.value !== props.value) element.value = props.value ?? "";
  if (props.after) hooks.push(() => props.after(element));
}

/** @param {Element} element @param {string} name @param {any} value */
function setAttribute(element, name, value) {
  const isWord = name.startsWith("aria-") || typeof value !== "boolean";
  const text = isWord ? (value?.toString() ?? null) : value ? "" : null;
  if (text === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
}
