// @ts-check
// A lesson's templates, such as "It keeps {share}.", as people read them: "It keeps 88%."

const BRACES = /(\{\{|\}\}|\{[^{}]*\})/;
const CUE = /^\{step \d+\}$/;

/**
 * A piece with a `kind` stands for its `source`, and is edited as one thing.
 * @param {string} template @param {Values} values
 */
function pieces(template, values) {
  return template
    .split(BRACES)
    .filter(Boolean)
    .map((source) => {
      const name = source.slice(1, -1);
      if (source === "{{" || source === "}}") return { source, text: source[0], kind: "brace" };
      if (CUE.test(source)) return { source, text: "", kind: "cue" };
      const isValue = BRACES.test(source) && Object.hasOwn(values, name);
      return isValue ? { source, text: values[name], kind: "value" } : { source, text: source };
    });
}

/** @param {string} template @param {Values} values */
export const filled = (template, values) =>
  pieces(template, values)
    .map((piece) => piece.text)
    .join("");

/** @param {string} template @param {Values} values */
export function asNodes(template, values) {
  return pieces(template, values).map(({ source, text, kind }) => {
    if (!kind) return document.createTextNode(text);
    const chip = Object.assign(document.createElement("span"), {
      className: kind,
      textContent: text,
      contentEditable: "false",
    });
    chip.dataset.source = source;
    if (kind !== "brace")
      chip.title =
        kind === "cue"
          ? "The picture moves on here"
          : "This follows the data. Double-click to make it ordinary words.";
    return chip;
  });
}

/** A typed {name} is a placeholder, and any other brace is itself. @param {Node} node @returns {string} */
export function asTemplate(node) {
  if (node instanceof HTMLElement && node.dataset.source) return node.dataset.source;
  if (!(node instanceof Text)) return Array.from(node.childNodes, asTemplate).join("");
  return node.data.replace(/\{(\w+|step \d+)\}|[{}]/g, (found) =>
    found.length > 1 ? found : found + found,
  );
}

const NUMBER = /(?<![\p{L}\d])\d+(?:[.,]\d+)*%?/gu;

/** Those that are written out, and not filled in. @param {string} template @returns {string[]} */
export const typedNumbers = (template) =>
  template
    .split(BRACES)
    .flatMap((piece) => (BRACES.test(piece) ? [] : (piece.match(NUMBER) ?? [])));

/** With a placeholder in place of a number. @param {string} template @param {string} number @param {string} name */
export const withValue = (template, number, name) =>
  template
    .split(BRACES)
    .map((piece) =>
      BRACES.test(piece)
        ? piece
        : piece.replace(NUMBER, (found) => (found === number ? `{${name}}` : found)),
    )
    .join("");
