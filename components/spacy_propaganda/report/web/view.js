// <propaganda-text>: a text with a bar under each span and a tag where the span begins.
// Bars are the words' own borders and tags are in the flow, so the browser lays out both with the
// words: at any width, in any container and on paper.

// As the terminal does, which rounds the exact halves 0.125 and 0.625 to even.
const scoreAsPercent = (score) => `${Math.round(100 * (score % 0.5 === 0.125 ? score - 1e-9 : score).toFixed(2))}%`;

// Makes the nodes of one text, from its start to its end.
class Typesetter {
  #text;
  #pieces;
  #next = 0;
  #wordsOfSpan;

  constructor(text, spans, matches) {
    this.#text = text;
    this.#pieces = cutIntoPieces(text, spans, matches);
    this.#wordsOfSpan = new Map(spans.map((span) => [span, []]));
  }

  paragraph(line) {
    const paragraph = element("div", line.text.trim() ? "paragraph" : "paragraph empty");
    paragraph.dir = line.dir;
    let at = line.start;
    for (const box of line.boxes) {
      this.#write(paragraph, at, box.start);
      // Invisible letters on both sides give a box its place among words of two directions.
      const edge = () => (line.isMixed ? [element("span", `edge ${box.dir}`)] : []);
      paragraph.append(...edge(), this.#box(box, line), ...edge());
      at = box.end;
    }
    this.#write(paragraph, at, line.end);
    if (!line.text) paragraph.append(element("br")); // so that a copy has the empty line
    return paragraph;
  }

  // Each later start opens a box inside the one before, so the tags step up like stairs.
  #box({ start, end, dir, spans }, line) {
    const outermost = Object.assign(element("span", "box"), { dir });
    let box = outermost, at = start;
    const tags = [];
    for (const span of spans) {
      // Arabic letters would not join across the edge of a box, so it opens before the whole word.
      const from = dir === "rtl" ? at + this.#text.slice(at, span.start).search(/[\p{L}\p{M}]*$/u) : span.start;
      if (from > at) {
        this.#write(box, at, from);
        box = box.appendChild(element("span", "box"));
        at = from;
      }
      if (tags.at(-1)?.box !== box) {
        tags.push({ box, rack: element("span", "rack") });
        colored(box, span.color).classList.add("tagged");
        box.style.setProperty("--lane", span.lane);
      }
      tags.at(-1).rack.append(this.#tag(span));
    }
    this.#write(box, at, end);
    if (end < line.end) this.#bridge(box, end);
    for (const { box, rack } of tags) box.append(rack);
    return outermost;
  }

  // Where a tag is wider than its words, the bars that go on are drawn across the gap.
  #bridge(box, offset) {
    const lanes = this.#pieces[this.#next].lanes.map((span) => span && span.end > offset && span);
    if (lanes.some(Boolean)) box.append(element("span", "bridge", this.#underlined(element("span"), lanes)));
  }

  #write(parent, from, to) {
    while (from < to) {
      while (this.#pieces[this.#next].end <= from) this.#next += 1;
      const { end, lanes, isMatch } = this.#pieces[this.#next];
      const text = this.#text.slice(from, Math.min(end, to));
      let node = isMatch ? element("mark", "", text) : text;
      if (lanes.length) {
        const words = element("span", "piece", node);
        lanes.forEach((span) => this.#wordsOfSpan.get(span).push(words));
        node = this.#underlined(words, lanes);
      }
      parent.append(node);
      from += text.length;
    }
  }

  #underlined(words, lanes) {
    let node = words;
    lanes.forEach((span, lane) => {
      if (!span) return;
      node = this.#mark("bar", span, node);
      node.style.setProperty("--lane", lane);
    });
    return Object.assign(element("span", "lanes", node), { style: `--lanes: ${lanes.length}` });
  }

  #tag(span) {
    const tag = this.#mark("tag", span, element("bdi", "", span.technique));
    if (span.score != null) tag.append(element("span", "score", scoreAsPercent(span.score)));
    if (span.outcome) tag.append(element("span", "outcome", span.outcome));
    return tag;
  }

  // A bar or tag, which explains its span and lights up the span's words when pointed at.
  #mark(className, span, content) {
    const node = colored(element("span", className, content), span.color);
    node.title = [span.technique, span.definition].filter(Boolean).join(": ");
    if (span.outcome) node.dataset.outcome = span.outcome;
    node.onpointerover = node.onpointerout = (event) => {
      event.stopPropagation(); // to the bars of longer spans, which lie around this one
      for (const words of this.#wordsOfSpan.get(span)) {
        colored(words, span.color).classList.toggle("lit", event.type === "pointerover");
      }
    };
    return node;
  }
}

class PropagandaText extends HTMLElement {
  connectedCallback() {
    if (!this.dataset.content || this.shadowRoot) return;
    const { text, spans } = JSON.parse(this.dataset.content);
    this.showing(text, spans);
  }

  // Spans and search matches have a start and an end, in code points. A span also has a technique
  // and a color, and may have a score, a definition and an outcome.
  showing(text, spans, matches = []) {
    const located = locate(text, spans);
    const typesetter = new Typesetter(text, located, locate(text, matches));
    const sheet = element("div", "text");
    for (const line of linesOf(text, located)) sheet.append(typesetter.paragraph(line));
    (this.shadowRoot ?? this.attachShadow({ mode: "open" })).replaceChildren(element("style", "", VIEW_CSS), sheet);
    return this;
  }
}

// A notebook runs this script once for each output.
if (!customElements.get("propaganda-text")) customElements.define("propaganda-text", PropagandaText);
