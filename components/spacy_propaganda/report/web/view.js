// <propaganda-text>: a text with a bar under each span and a tag where the span begins.
// The browser lays the text out, so wrapping and mixed directions are right. We then measure
// the words, stack the bars under each line and push the next line down by as much as they need.

const BAR_HEIGHT = 7;
const TAG_HEIGHT = 24;
const TAG_GAP = 4;
const WIDEST_SPACE = 12;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu;

// By majority: dir="auto" goes by the first letter, which in a post is often a Latin @name.
function direction(text) {
  const count = (pattern) => text.match(pattern)?.length ?? 0;
  return 2 * count(RIGHT_TO_LEFT) > count(/\p{L}/gu) ? "rtl" : "ltr";
}

// The text as paragraphs, with an element for each word in a span. Offsets are code points.
function typeset(text, spans) {
  const depthChange = new Map();
  for (const { start, end } of spans) {
    depthChange.set(start, (depthChange.get(start) ?? 0) + 1);
    depthChange.set(end, (depthChange.get(end) ?? 0) - 1);
  }
  const paragraphs = [], words = [], wordsBefore = new Map();
  let offset = 0, depth = 0;
  for (const [whole, line] of text.matchAll(/([^\n\r\u2028\u2029]*)(?:\r\n|[^]|$)/g)) {
    if (!whole) break;
    const paragraph = element("div", line.trim() ? "paragraph" : "paragraph empty");
    paragraph.dir = direction(line);
    let piece = "";
    const flush = () => {
      // Long words are cut, so that none lies on more than two lines.
      for (const [part, word] of piece.matchAll(depth ? /\s+|(\S{1,16})/gu : /[^]+/g)) {
        if (word) words.push(paragraph.appendChild(element("span", "", word)));
        else paragraph.append(part);
      }
      piece = "";
    };
    for (const character of whole) {
      if (depthChange.has(offset)) {
        flush();
        depth += depthChange.get(offset);
        wordsBefore.set(offset, words.length);
      }
      piece += character;
      offset += 1;
    }
    flush();
    paragraphs.push(paragraph);
  }
  const wordsOf = ({ start, end }) =>
    words.slice(wordsBefore.get(start) ?? words.length, wordsBefore.get(end));
  return { paragraphs, wordsOf };
}

// A bar or tag, which explains its span and lights up the span's words when pointed at.
function decoration(className, span, words) {
  const node = colored(element("div", className), span.color);
  node.title = [span.technique, span.definition].filter(Boolean).join(": ");
  if (span.outcome) node.dataset.outcome = span.outcome;
  node.onpointerenter = () => words.forEach((word) => colored(word, span.color).classList.add("lit"));
  node.onpointerleave = () => words.forEach((word) => word.classList.remove("lit"));
  return node;
}

function tagFor(span, words) {
  const tag = decoration("tag", span, words);
  tag.dir = "ltr";
  tag.append(element("bdi", "", span.technique));
  if (span.score != null) tag.append(element("span", "score", `${Math.floor(span.score * 100 + 1e-6)}%`));
  if (span.outcome) tag.append(element("span", "outcome", span.outcome));
  return tag;
}

// Join the boxes of neighbouring words. Mixed directions can leave a span in several runs.
function runs(boxes) {
  const joined = [];
  for (const { left, right } of boxes.toSorted((a, b) => a.left - b.left)) {
    const last = joined.at(-1);
    if (last && left - last.right < WIDEST_SPACE) last.right = right;
    else joined.push({ left, right });
  }
  return joined;
}

// The lines that spans lie on, each with the bars and tags to go under it, not yet stacked.
function measure(marks, frame) {
  const lines = new Map();
  for (const mark of marks) {
    const boxesByLine = new Map();
    for (const word of mark.words) {
      const boxes = [...word.getClientRects()];
      boxes.forEach((box, i) => {
        const key = Math.round(box.bottom);
        if (!lines.has(key)) lines.set(key, { items: [] });
        const line = lines.get(key);
        if (line.side !== "after") {
          Object.assign(line, { word, side: i === boxes.length - 1 ? "after" : "before" });
        }
        if (!boxesByLine.has(line)) boxesByLine.set(line, []);
        boxesByLine.get(line).push({ left: box.left - frame.left, right: box.right - frame.left });
      });
    }
    [...boxesByLine].forEach(([line, boxes], i) => {
      const bars = runs(boxes);
      line.items.push({ mark, bars, tag: i ? null : tagBox(mark, bars, frame.width) });
    });
  }
  return [...lines.values()];
}

function tagBox({ tag, words }, bars, frameWidth) {
  const { width } = tag.getBoundingClientRect();
  const wanted = words[0].parentNode.dir === "rtl" ? bars.at(-1).right - width : bars[0].left;
  const left = Math.max(0, Math.min(wanted, frameWidth - width));
  return { left, right: left + width };
}

// Put each item under whatever is in its way, and return the depth of the pile.
function stack(items) {
  const placed = [];
  for (const item of items) {
    const boxes = item.bars.map((bar) => ({ ...bar, height: BAR_HEIGHT }));
    if (item.tag) {
      boxes.push({ left: item.tag.left - TAG_GAP, right: item.tag.right + TAG_GAP, height: TAG_HEIGHT });
    }
    const inTheWay = placed.filter((old) =>
      boxes.some((box) => box.left < old.right - 0.5 && old.left < box.right - 0.5));
    item.top = Math.max(0, ...inTheWay.map((old) => old.bottom));
    placed.push(...boxes.map((box) => ({ ...box, bottom: item.top + box.height })));
  }
  return Math.max(...placed.map((box) => box.bottom));
}

class PropagandaText extends HTMLElement {
  #ruler = element("div");
  #content = { text: "", spans: [] };
  #resizes = new ResizeObserver(() => this.#draw());

  constructor() {
    super();
    this.attachShadow({ mode: "open" }).append(element("style", "", VIEW_CSS), this.#ruler, element("div"));
  }

  connectedCallback() {
    if (this.dataset.content) this.#content = JSON.parse(this.dataset.content);
    this.#resizes.observe(this.#ruler);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
  }

  // Call before adding the element to a page.
  // A span has start, end, technique and color, and may have score, definition and outcome.
  showing(text, spans) {
    this.#content = { text, spans };
    return this;
  }

  #draw() {
    const { text, spans } = this.#content;
    const { paragraphs, wordsOf } = typeset(text, spans);
    const marks = spans
      .toSorted((a, b) => a.end - a.start - (b.end - b.start)) // short spans nearest the words
      .map((span) => ({ span, words: wordsOf(span) }))
      .filter(({ words }) => words.length)
      .map((mark) => ({ ...mark, tag: tagFor(mark.span, mark.words) }));
    const sheet = element("div", "text");
    // A fixed width, so that printing cannot wrap the words away from their bars.
    sheet.style.width = `${this.#ruler.clientWidth}px`;
    for (const node of [...paragraphs, ...marks.map((mark) => mark.tag)]) sheet.append(node);
    this.shadowRoot.lastChild.replaceWith(sheet);

    // Reading and writing are kept apart, as each switch costs the browser a layout.
    const lines = measure(marks, sheet.getBoundingClientRect());
    for (const { word, side, items } of lines) {
      word.classList.add(`room-${side}`);
      word.style.setProperty(`--room-${side}`, `${stack(items) + 4}px`);
    }
    const sheetTop = sheet.getBoundingClientRect().top;
    for (const line of lines) {
      const box = [...line.word.getClientRects()].at(line.side === "after" ? -1 : 0);
      line.bottom = box.bottom - sheetTop + 1;
    }
    for (const line of lines) {
      for (const { mark, bars, tag, top } of line.items) {
        const place = (node, { left, right }) => {
          Object.assign(node.style, { left: `${left}px`, top: `${line.bottom + top}px` });
          if (node !== mark.tag) node.style.width = `${right - left}px`;
          sheet.append(node);
        };
        for (const bar of bars) place(decoration("bar", mark.span, mark.words), bar);
        if (tag) place(mark.tag, tag);
      }
    }
  }
}

// A notebook runs this script once for each output.
if (!customElements.get("propaganda-text")) customElements.define("propaganda-text", PropagandaText);
