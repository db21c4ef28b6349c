// The pages' own words, from pages.toml, and numbers in the lesson's language.

/** A phrase marked with its language. Its values are strings or nodes, and all stay text. */
function words(name, values = {}) {
  const [template, lang] = lesson.phrases[name];
  const pieces = template.split(/(\{\{|\}\}|\{[^{}]*\})/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (piece[0] === piece[1]) return piece[0];
    const [, key, forms] = piece.match(/^\{(.*?)(?::(.*\|.*))?\}$/s);
    return forms ? pluralForm(values[key], forms.split("|"), lang) : (values[key] ?? piece);
  });
  return element("span", { lang, dir: "auto" }, ...pieces);
}

/** For a written count. The forms are in the order of CLDR's; the last serves for the rest. */
function pluralForm(count, forms, lang) {
  const rules = new Intl.PluralRules(lang.split("-")[0]);
  const used = rules.resolvedOptions().pluralCategories;
  const kinds = ["zero", "one", "two", "few", "many", "other"].filter((k) => used.includes(k));
  const digits = String(count?.textContent ?? count).replace(/\D/g, "");
  return forms[Math.min(kinds.indexOf(rules.select(parseInt(digits))), forms.length - 1)];
}

const text = (name, values) => words(name, values).textContent;

/** Words of the lesson itself, such as a title or a column's name. */
const own = (content) => element("bdi", { lang: lesson.language }, content);

/** Shows a phrase, or none. An unchanged one is left, so that no screen reader repeats it. */
function say(place, name, values) {
  if (!name) place.replaceChildren();
  else if (text(name, values) !== place.textContent) place.replaceChildren(words(name, values));
}

function numberFormat(options) {
  let format;
  try {
    ({ format } = new Intl.NumberFormat(lesson.language, options));
  } catch {
    // Intl refuses a few tags that lesson.toml takes, such as "zh-yue".
    ({ format } = new Intl.NumberFormat(lesson.language.split("-")[0], options));
  }
  return (value) => format(value).replace("E", "e").replaceAll("-", "−");
}

const withPlaces = (places) => ({ minimumFractionDigits: places, maximumFractionDigits: places });
const decimal = (value, places = 0) => numberFormat(withPlaces(places))(value);

/** Never rounds a part up to the whole. */
function percent(share, places = 1) {
  while (places < 4 && share < 1 - 1e-9 && Number((100 * share).toFixed(places)) === 100) places++;
  return numberFormat({ style: "percent", ...withPlaces(places) })(share);
}
