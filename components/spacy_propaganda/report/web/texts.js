// The list of marked texts.

const TEXTS_PER_PAGE = 25;
const EXCERPT_LENGTH = 1200;
const EXCERPT_LEAD = 200;

const list = { selection: null, question: null, items: [], page: 0, opened: new Set() };

function listed(selection) {
  const show = byId("show").value, order = byId("order").value;
  const lastRowOf = new Int32Array(techniques.length).fill(-1), items = [];
  for (const row of selection.rows) {
    if (row.text === undefined) continue;
    const item = { row, techniques: 0, confidence: 0 };
    let kind = row.unreadLanguage ? "unread" : "unmarked", hasOutcome = false;
    for (const span of row.spans) {
      if (!selection.isTicked[span.technique] || !selection.isShown(span)) continue;
      kind = "marked";
      hasOutcome ||= span.outcome === show;
      if (!isPrediction(span)) continue;
      item.confidence = Math.max(item.confidence, span.percent ?? 100);
      if (lastRowOf[span.technique] !== row.number) item.techniques += 1;
      lastRowOf[span.technique] = row.number;
    }
    if (show === "all" || show === kind || hasOutcome) items.push(item);
  }
  return order === "file" ? items : items.sort((a, b) => b[order] - a[order] || b.confidence - a.confidence);
}

// A long text is cut to the part around the first search match, or else around its first span.
function excerpt({ text, spans, matches }) {
  const characters = [...text];
  if (characters.length <= EXCERPT_LENGTH * 1.5) return null;
  const focus = matches[0]?.start ?? spans.reduce((first, span) => Math.min(first, span.start), spans[0]?.start ?? 0);
  const wordStart = (offset) =>
    offset <= 0 ? 0 : offset + 1 + characters.slice(offset, offset + 30).findIndex((c) => /\s/.test(c));
  const from = wordStart(focus - EXCERPT_LEAD), to = wordStart(from + EXCERPT_LENGTH);
  const lead = from ? "… " : "";
  const moved = (offset) => Math.min(Math.max(offset, from), to) - from + lead.length;
  const inside = (ranges) => ranges.filter(({ start, end }) => start < to && end > from)
    .map((range) => ({ ...range, start: moved(range.start), end: moved(range.end) }));
  return {
    text: lead + characters.slice(from, to).join("") + (to < characters.length ? "…" : ""),
    spans: inside(spans),
    matches: inside(matches),
  };
}

function drawnSpan(span) {
  const { name, color, definition } = techniques[span.technique];
  const score = isPrediction(span) && span.percent !== null ? span.percent / 100 : null;
  return { start: span.start, end: span.end, outcome: span.outcome, technique: name, color, definition, score };
}

// A text with none of the ticked techniques shows its others, and any text says what the filters
// hide, so that none passes for clean.
function textCard({ row }) {
  const { isShown, isTicked } = list.selection, shown = row.spans.filter(isShown);
  const ticked = shown.filter((span) => isTicked[span.technique]), spans = ticked.length ? ticked : shown;
  const hidden = row.spans.filter(isPrediction).length - spans.filter(isPrediction).length;
  const quoted = spans.filter((span) => span.isQuoted && isPrediction(span)).length;
  const facts = [row.id, ...groupings.map(({ labels, members }) => labels[members[row.number]]), quoted && `${counted(quoted, "span")} quoted`];
  const cautions = [hidden && `${counted(hidden, "span")} hidden by the filters`, row.unreadLanguage && `Not read: ${languageName(row.unreadLanguage)}`];
  const whole = { text: row.text, spans: spans.map(drawnSpan), matches: matchesIn(row.text) };
  const part = excerpt(whole), isOpen = list.opened.has(row), { text, spans: drawn, matches } = (!isOpen && part) || whole;
  const card = element("article", "", element("div", "facts",
    ...facts.filter(Boolean).map((fact) => element("bdi", "", fact)),
    ...cautions.filter(Boolean).map((caution) => element("span", "caution", caution))), spanView(text, drawn, matches));
  if (part) {
    card.append(button(`open-${row.number}`, "link", () => {
      list.opened[isOpen ? "delete" : "add"](row);
      const successor = textCard({ row });
      card.replaceWith(successor);
      focusOn(successor);
    }, isOpen ? "Show less" : `Show the whole text, with ${counted(spans.length, "span")}`));
  }
  return Object.assign(card, { id: `text-${row.number}`, tabIndex: -1 });
}

function drawPage() {
  const total = list.items.length, first = list.page * TEXTS_PER_PAGE, end = Math.min(first + TEXTS_PER_PAGE, total);
  byId("list-title").textContent = counted(total, "text") + (isSampled ? " of the sample" : "");
  byId("texts").replaceChildren(...list.items.slice(first, end).map(textCard));
  if (!total) byId("texts").append(element("p", "nothing", "No text fits these filters."));
  byId("pages").hidden = total <= TEXTS_PER_PAGE;
  byId("position").textContent = `${number(first + 1)}–${number(end)} of ${number(total)}`;
  byId("previous").disabled = list.page === 0;
  byId("next").disabled = end === total;
}

function goToTexts() {
  byId("list-title").focus({ preventScroll: true });
  byId("list-title").scrollIntoView();
}

function turnPage(step) {
  list.page += step;
  list.opened.clear();
  drawPage();
  goToTexts();
}

// Other texts start the list afresh. Other spans of the same texts leave the reader where they
// were: an open text stays open, and in its place.
function drawTexts(selection) {
  const question = JSON.stringify([lastSearch.query, filters.chosenGroups, [...filters.ticked], byId("show").value, byId("order").value]);
  if (question !== list.question) Object.assign(list, { question, page: 0, opened: new Set() });
  const places = [...list.opened].map((row) => list.items.findIndex((item) => item.row === row)).sort((a, b) => a - b);
  const opened = places.map((place) => list.items[place]), pageStart = list.page * TEXTS_PER_PAGE;
  list.items = listed(selection).filter((item) => !list.opened.has(item.row));
  list.page = Math.max(0, Math.min(list.page, Math.ceil((list.items.length + opened.length) / TEXTS_PER_PAGE) - 1));
  opened.forEach((item, i) => list.items.splice(places[i] - pageStart + list.page * TEXTS_PER_PAGE, 0, item));
  list.selection = selection;
  const kind = filters.ticked.size ? "a ticked technique" : "a technique";
  byId("show-marked").text = `With ${kind}${hasGold ? ", found or missed" : ""}`;
  byId("show-unmarked").text = `Without ${kind}`;
  drawPage();
}
