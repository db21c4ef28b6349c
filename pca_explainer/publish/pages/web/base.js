// A page's scripts are joined into one module, in the order that its template lists them.

const lesson = JSON.parse(document.getElementById("lesson").textContent);

/** @type {(selector: string, within?: ParentNode) => any} */
const find = (selector, within = document) => within.querySelector(selector);
/** @type {(selector: string, within?: ParentNode) => any[]} */
const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Strings among the children become text, never markup. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function markCurrent(elements, current) {
  for (const each of elements) {
    if (each === current) each.setAttribute("aria-current", "true");
    else each.removeAttribute("aria-current");
  }
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
