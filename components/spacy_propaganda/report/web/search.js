// Search finds whole words in any letter case, with any style of quotation mark. * is any letters.

const LOOKALIKES = ["'‘’ʼ`´", '"“”„«»', "‐‑–—-"];
const LETTER = "[\\p{L}\\p{M}\\p{N}]";
// Chinese, Japanese, Thai and their neighbours put no spaces between words, and Korean none before endings.
const UNSPACED = "[\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3040-\\u9fff\\uac00-\\ud7af]";
const SPACED_LETTER = `(?!${UNSPACED})${LETTER}`;

function characterPattern(character) {
  if (character === "*") return `(?:${SPACED_LETTER}|\\*)*`;
  if (character === " ") return "\\s+";
  const lookalikes = LOOKALIKES.find((marks) => marks.includes(character));
  if (lookalikes) return `[${lookalikes}]`;
  if (character === "i" || character === "İ") return "[iİ]"; // Turkish, which case folding leaves out
  const decomposed = character.normalize("NFD");
  return decomposed === character ? character.replace(/[\\^$.+?()[\]{}|]/, "\\$&") : `(?:${character}|${decomposed})`;
}

function searchPattern(query) {
  const plain = query.normalize("NFC").replace(/i\u0307/g, "i").trim().replace(/\s+/g, " ").replace(/\*+/g, "*");
  const characters = [...plain];
  if (!plain || plain === "*") return null;
  const needsBorder = (character) => character === "*" || new RegExp(SPACED_LETTER, "u").test(character);
  const before = needsBorder(characters[0]) ? `(?<!${SPACED_LETTER})` : "";
  const after = needsBorder(characters.at(-1)) ? `(?!${SPACED_LETTER})` : "";
  const patterns = characters.map(characterPattern);
  return {
    whole: new RegExp(before + patterns.join("") + after, "giu"),
    // Many times quicker, so it is tried first.
    rough: new RegExp(patterns.slice(characters[0] === "*" ? 1 : 0).join(""), "iu"),
  };
}

let lastSearch = { query: "", pattern: null, rows };

// The rows whose text or id matches. Other filters change more often, so the answer is kept.
function search(query) {
  if (query !== lastSearch.query) {
    const pattern = searchPattern(query);
    const has = (text) => text !== undefined && pattern.rough.test(text) && text.search(pattern.whole) >= 0;
    lastSearch = { query, pattern, rows: pattern ? rows.filter((row) => has(row.text) || has(row.id)) : rows };
  }
  return lastSearch;
}

// Where the search matches a text, in code points like the spans.
function matchesIn(text) {
  const matches = [];
  let units = 0, points = 0;
  const advance = (to) => {
    points += [...text.slice(units, to)].length;
    units = to;
    return points;
  };
  for (const match of lastSearch.pattern ? text.matchAll(lastSearch.pattern.whole) : []) {
    matches.push({ start: advance(match.index), end: advance(match.index + match[0].length) });
  }
  return matches;
}
