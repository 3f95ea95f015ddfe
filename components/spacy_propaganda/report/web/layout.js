// What goes where in a marked text, worked out from its characters alone. Offsets are UTF-16 units.
//
// A tag hangs from a box that holds the first words of its span. The browser makes the box as wide
// as the words or the tag need, and wraps it like one long word. We only choose how many words go
// in, by rough widths: a bad guess leaves a gap after the words, but can never misplace a mark.

const LETTER_WIDTH = 8.8; // these are pixels
const TAG_LETTER_WIDTH = 6.4;
const WIDEST_TAG = 250; // as in view.css
const WIDEST_BOX = 290; // a line on a phone

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu;
const FULL_WIDTH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff00-\uff60\p{ExtPict}]/gu;
// A character is as wide as the sum of its rows, counted in small Latin letters.
const LETTER_WIDTHS = [
  [/\P{M}/gu, 1], [FULL_WIDTH, 1], [/\p{Lu}/gu, 0.3], [/\p{sc=Cyrillic}/gu, 0.15], [RIGHT_TO_LEFT, -0.1], [/[,.:;'’!il]/g, -0.4],
];
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
// What a line does not break inside: a letter of a script without spaces, with its punctuation, or
// other characters up to a space. Long runs are cut, though not before an accent or within an emoji.
const WORD = new RegExp(
  String.raw`[\p{Ps}\p{Pi}]?[${UNSPACED}][\p{M}\p{Pe}\p{Pf}\p{Po}]{0,4}|` +
    String.raw`[^\s${UNSPACED}]{1,24}(?:\p{M}|\p{EMod}|\u200d\S|(?<=\u200d)\S)*`,
  "gu",
);

const occurrences = (text, pattern) => text.match(pattern)?.length ?? 0;
const widthInLetters = (text) =>
  LETTER_WIDTHS.reduce((sum, [pattern, width]) => sum + width * occurrences(text, pattern), 0);

// By majority: dir="auto" goes by the first letter, which in a post is often a Latin @name.
function direction(text, withoutLetters = "ltr") {
  const letters = occurrences(text, /\p{L}/gu);
  if (!letters) return withoutLetters;
  return 2 * occurrences(text, RIGHT_TO_LEFT) > letters ? "rtl" : "ltr";
}

// Ranges in code points become ranges in UTF-16 units, without the white space at their ends.
function locate(text, ranges) {
  const units = [0];
  if (ranges.length) for (const character of text) units.push(units.at(-1) + character.length);
  return ranges.flatMap((range) => {
    const [start, end] = [range.start, range.end].map((offset) => units[offset] ?? text.length);
    const part = text.slice(start, end);
    if (!part.trim()) return [];
    return { ...range, start: end - part.trimStart().length, end: start + part.trimEnd().length };
  });
}

// Cut the text at every border of a span or match. A piece lists its spans by lane, which is how
// far under the words a bar runs. A span keeps one lane throughout, and short spans lie nearest.
function cutIntoPieces(text, spans, matches) {
  const borders = new Set([0, text.length, ...[...spans, ...matches].flatMap(({ start, end }) => [start, end])]);
  const offsets = [...borders].sort((a, b) => a - b);
  const place = new Map(offsets.map((offset, i) => [offset, i]));
  const pieces = offsets.slice(1).map((end) => ({ end, lanes: [], isMatch: false }));
  const piecesOf = ({ start, end }) => pieces.slice(place.get(start), place.get(end));
  for (const match of matches) for (const piece of piecesOf(match)) piece.isMatch = true;
  for (const span of spans.toSorted((a, b) => a.end - a.start - (b.end - b.start))) {
    const own = piecesOf(span);
    span.lane = 0;
    while (own.some((piece) => piece.lanes[span.lane])) span.lane += 1;
    for (const piece of own) piece.lanes[span.lane] = span;
  }
  return pieces;
}

// A line's words, each with its direction, its rough place and the spans that begin in it.
function wordsOf(line, spans) {
  let dir = line.dir, end = line.start, right = 0, next = 0;
  return Array.from(line.text.matchAll(WORD), ({ 0: text, index }) => {
    const start = line.start + index, left = right + ((start - end) * LETTER_WIDTH) / 2;
    end = start + text.length;
    right = left + widthInLetters(text) * LETTER_WIDTH;
    if (line.isMixed) dir = direction(text, dir);
    const first = next;
    while (spans[next]?.start < end) next += 1;
    return { start, end, left, right, dir, spans: spans.slice(first, next) };
  });
}

function tagWidth({ technique, score, outcome }) {
  const letters = widthInLetters(technique) + (score == null ? 0 : 5) + (outcome ? outcome.length + 2 : 0);
  return Math.min(WIDEST_TAG, (letters + 2) * TAG_LETTER_WIDTH);
}

// The runs of words that tags hang from. `spans` begin in the line, and are in order.
function boxesOf(line, spans) {
  const boxes = [];
  let box = null;
  for (const word of spans.length ? wordsOf(line, spans) : []) {
    const reach = word.spans.reduce((most, span) => Math.max(most, word.left + tagWidth(span)), word.right);
    // The browser takes a box for one character, so it cannot order two directions across its edge.
    if (box && word.left < box.reach && reach - box.left <= WIDEST_BOX && word.dir === box.dir) {
      Object.assign(box, { end: word.end, reach: Math.max(box.reach, reach) });
      box.spans.push(...word.spans);
    } else {
      box = word.spans.length ? { ...word, reach } : null;
      if (box) boxes.push(box);
    }
  }
  return boxes;
}

// The text's lines, each with its direction and its boxes.
function linesOf(text, spans) {
  const ordered = spans.toSorted((a, b) => a.start - b.start || a.lane - b.lane);
  let next = 0;
  return Array.from(text.matchAll(/(?!$)(.*)(?:\r\n|[^]|$)/g), ({ 1: content, index: start }) => {
    const line = { text: content, start, end: start + content.length, dir: direction(content) };
    line.isMixed = occurrences(content, RIGHT_TO_LEFT) > 0;
    const first = next;
    while (ordered[next]?.start < line.end) next += 1;
    return { ...line, boxes: boxesOf(line, ordered.slice(first, next)) };
  });
}
