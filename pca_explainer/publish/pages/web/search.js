// Finds words and symbols as a keyboard types them, in any order and with any ending.

const TYPED_AS = {
  ...Object.fromEntries([..."−–—‑"].map((dash) => [dash, "-"])),
  ...{ "‘": "'", "’": "'", "“": '"', "”": '"', "×": "x", "÷": "/", "√": "sqrt" },
  ...{ α: "alpha", θ: "theta", λ: "lambda", μ: "mu", σ: "sigma", ς: "sigma" },
};
// Each matches all of its own spellings, such as British and American, in query and text.
const SPELLINGS = [
  "cent(?:er|r)",
  "ax[ie]",
  "matri[xc]",
  "gr[ae]y",
  "(?<=\\w{3})ou?r",
  "(?<=\\w{3}[iy])[sz]",
  "(?<=\\w{3}e)ll?",
];
const ANY_SPELLING = new RegExp(SPELLINGS.map((each) => `(${each})`).join("|"), "g");
const ENDING = "(?:ation|ion|ating|y?ing|ated?|i?ed|i?e|y|al|ality|ity|ly)?s?";
// A stem's last letter may be doubled before an ending, as in "dropped".
const STEM = new RegExp(`^([a-z]{2,}?([a-z]))\\2?${ENDING}$`);
// Left out of a query that finds nothing with them, such as "what is an eigenvalue".
const FILLERS = /(?<!\S)(what|why|how|is|are|do|does|we|i|an?|the|of|to|in|and|by)(?!\S)/gi;

/** Without case, accents or superscripts. */
function fold(content) {
  const plain = content.normalize("NFKD").toLowerCase();
  return plain.replace(/[\u0300-\u036f]/g, "").replace(/./gu, (each) => TYPED_AS[each] ?? each);
}

/** For each of the query's words, a pattern that matches folded text. "N - 1" is one word. */
function searchPatterns(query) {
  const typed = fold(query).replace(/\s*([-+=/])\s*/g, "$1");
  const terms = typed.match(/\S+/g) ?? [];
  return terms.map((term, index) => {
    const bare = term.replace(/^["(]+(?=\w)|(?<=\w)(?:'s)?[")?!.,;:]*$/g, "");
    const isBeingTyped = index === terms.length - 1;
    return new RegExp(/^[a-z]+$/.test(bare) ? anyForm(bare, isBeingTyped) : anySpacing(bare), "gu");
  });
}

const anySpelling = (word) =>
  word.replace(ANY_SPELLING, (_, ...found) => SPELLINGS[found.findIndex(Boolean)]);

/** A long word is found inside others too, as "vector" is in "eigenvector". */
function anyForm(word, isBeingTyped) {
  if (word.length < 3) return `\\b${word}${isBeingTyped ? "" : "\\b"}`;
  const [, stem, last] = word.match(STEM);
  const forms = `${anySpelling(stem)}${last}?${ENDING}\\b|${anySpelling(word)}`;
  return `${stem.length < 4 ? "\\b" : ""}(?:${forms})(?:'s)?`;
}

function anySpacing(term) {
  const tokens = term.match(/[\p{L}\p{M}\p{N}]+|\S/gu);
  const literal = tokens.map((token) => token.replace(/[\\^$.*+?()[\]{}|]/, "\\$&"));
  return literal.map(anySpelling).join("[\\s-]*");
}

/** Returns the patterns that matched. */
function highlight(place, patterns) {
  const letters = [...place.textContent];
  const folded = letters.map(fold);
  // For each position in the folded text, the letter that it came from.
  const origin = folded.flatMap((piece, index) => Array(piece.length).fill(index));
  const matches = patterns.map((pattern) => [...folded.join("").matchAll(pattern)]);
  const marked = letters.map(() => false);
  for (const { index, 0: found } of matches.flat()) {
    marked.fill(true, origin[index], origin[index + found.length - 1] + 1);
  }
  const pieces = [];
  for (let start = 0, end; start < letters.length; start = end) {
    end = [...marked, !marked[start]].indexOf(!marked[start], start);
    const piece = letters.slice(start, end).join("");
    pieces.push(marked[start] ? element("mark", {}, piece) : piece);
  }
  place.replaceChildren(...pieces);
  return patterns.filter((_, index) => matches[index].length);
}
