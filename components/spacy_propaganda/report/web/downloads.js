// Tables as CSV files, and charts as SVG files.

const FIGURE_WIDTH = 760;
const FIGURE_MARGIN = 20;
const FIGURE_FONT = "Inter, Helvetica, Arial, sans-serif";
const FIGURE_INK = "#16181d";

// `make` gives the file's content, and runs only on a click.
function downloadButton(name, ending, make) {
  const title = `Download “${name}” as ${ending.toUpperCase()}`;
  const download = () => {
    const type = ending === "csv" ? "text/csv" : "image/svg+xml";
    const href = URL.createObjectURL(new Blob([make()], { type }));
    Object.assign(element("a"), { href, download: `${name.replace(/[^\p{L}\p{N}]+/gu, "-")}.${ending}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return Object.assign(button(`download-${name}.${ending}`, "download", download, ending.toUpperCase()), { title, ariaLabel: title });
}

// As in detect's tables, an apostrophe goes before text that a spreadsheet would run as a formula.
function csvCell(cell) {
  if (typeof cell !== "string") return cell == null ? "" : Number.isInteger(cell) ? cell : Number(cell.toPrecision(6));
  const isFormula = /^([\s']*[=+\-@]|'*[\t\r])/.test(cell) && !/^-\d+([.,]\d+)?$/.test(cell);
  return `"${isFormula ? "'" : ""}${cell.replaceAll('"', '""')}"`;
}

// The last column says once what the figures rest on. Without the byte-order mark, Excel garbles UTF-8.
function csv(header, body, selected) {
  const basis = `${selected} · ${origin}`;
  const lines = [[...header, "basis"], ...body.map((cells, i) => [...cells, i ? null : basis])];
  return `\ufeff${lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("")}`;
}

const TALLY_COLUMNS = [
  "texts", "words", "spans", "spans_per_1000_words", "rate_low", "rate_high",
  "texts_with_a_span", "percent_of_texts", "percent_low", "percent_high", "texts_not_read",
];

function tallyCells(tally) {
  const cells = ({ value, low, high }) => [value, low, high];
  return [tally.texts, tally.words, tally.spans, ...cells(rate(tally)), tally.marked, ...cells(share(tally)), tally.unread];
}

// XML has no way to hold control characters or half an emoji.
const xmlText = (text) => text.toWellFormed().replace(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g, "\ufffd");

function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, typeof value === "number" ? Number(value.toFixed(2)) : value);
  }
  for (const child of children.flat()) node.append(typeof child === "string" ? xmlText(child) : child);
  return node;
}

const ruler = element("canvas").getContext("2d");

// A little too wide, as the program that opens the file may have another font.
function textWidth(text, size) {
  ruler.font = `${size}px ${FIGURE_FONT}`;
  return 1.06 * ruler.measureText(text).width;
}

function wrapped(text, size, width) {
  const lines = [""];
  for (const piece of text.match(/\S{1,24}\s*/gu) ?? []) {
    if (lines.at(-1) && textWidth(lines.at(-1) + piece.trimEnd(), size) > width) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines;
}

// A file with the title and the source around a drawing. `draw(width)` gives its nodes and height.
function figure({ title, subtitle, footnote }, draw) {
  const width = FIGURE_WIDTH - 2 * FIGURE_MARGIN, parts = [];
  let y = 0;
  const write = (text, size, attributes) => {
    for (const line of wrapped(text, size, width - 40)) {
      parts.push(svg("text", { y: y + size, "font-size": size, ...attributes }, line));
      y += 1.45 * size;
    }
  };
  write(title, 17, { "font-weight": 600 });
  write(subtitle, 13, { opacity: 0.7 });
  const { nodes, height } = draw(width);
  parts.push(svg("g", { transform: `translate(0 ${y + 12})` }, nodes));
  y += height + 24;
  for (const line of [footnote, `Spans: ${origin}`]) write(line, 11, { opacity: 0.7 });
  const box = { width: FIGURE_WIDTH, height: Math.ceil(y + 2 * FIGURE_MARGIN) };
  const style = { color: FIGURE_INK, fill: "currentColor", "font-family": FIGURE_FONT, "font-size": 12 };
  return new XMLSerializer().serializeToString(svg("svg", { ...box, viewBox: `0 0 ${box.width} ${box.height}`, ...style },
    svg("title", {}, title), svg("rect", { ...box, fill: "#fff" }),
    svg("g", { transform: `translate(${FIGURE_MARGIN} ${FIGURE_MARGIN})` }, parts)));
}
