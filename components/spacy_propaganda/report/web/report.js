const TEXTS_PER_PAGE = 25;
const GROUPS_AT_FIRST = 12;
const EXCERPT_LENGTH = 1200;
const EXCERPT_LEAD = 200;
const OUTCOMES = { hit: "Hits", miss: "Misses", "false alarm": "False alarms" };

const hasGold = "gold" in byId("data").dataset;
const { techniques, groupings, ...data } = JSON.parse(byId("data").textContent);
const rows = data.rows.map(([spans, ...groups]) => ({
  groups,
  spans: spans.map(([start, end, technique, percent, outcome]) => ({ start, end, technique, percent, outcome })),
}));
for (const [row, id, text] of data.texts) Object.assign(rows[row], { id, text });

const state = {
  ticked: new Set(),
  chosenGroups: groupings.map(() => null),
  groupsShown: groupings.map(() => GROUPS_AT_FIRST),
  listed: [],
  page: 0,
};

const number = (n) => n.toLocaleString("en");
const percentage = (part, whole) =>
  part && part / whole < 0.005 ? "<1%" : `${Math.round((100 * part) / (whole || 1))}%`;
const groupName = (grouping, value) => grouping.values[value] || "(empty)";
const isPrediction = (span) => span.outcome !== "miss";
const techniquesIn = (spans) => new Set(spans.filter(isPrediction).map((span) => span.technique));

function searchPattern() {
  const words = byId("search").value.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return words ? new RegExp(words.replace(/\s+/g, "\\s+"), "iu") : null;
}

// Counting

const newTally = () => ({ texts: 0, marked: 0, byTechnique: new Map() });

function addText(tally, found) {
  tally.texts += 1;
  if (found.size) tally.marked += 1;
  for (const technique of found) tally.byTechnique.set(technique, (tally.byTechnique.get(technique) ?? 0) + 1);
}

function belongsInList(spans, show) {
  if (show === "all") return true;
  if (show === "marked") return spans.length > 0;
  if (show === "unmarked") return spans.length === 0;
  return spans.some((span) => span.outcome === show);
}

// One pass over the texts. A chart ignores its own filter, so that its other rows stay in view.
function count() {
  const pattern = searchPattern(), slider = byId("confidence").valueAsNumber, show = byId("show").value;
  const isShown = (span) => ((span.percent ?? 100) >= slider) === isPrediction(span);
  const isTicked = (span) => !state.ticked.size || state.ticked.has(span.technique);
  const counts = {
    selection: newTally(),
    anyTechnique: newTally(),
    spans: 0,
    outcomes: techniques.map(() => ({ hit: 0, miss: 0, "false alarm": 0 })),
    groups: groupings.map(() => new Map()),
    listed: [],
  };
  for (const row of rows) {
    const hasText = row.text !== undefined;
    if (pattern && !(hasText && (pattern.test(row.text) || pattern.test(row.id)))) continue;
    const shown = row.spans.filter(isShown), spans = shown.filter(isTicked), found = techniquesIn(spans);
    const inGroup = state.chosenGroups.map((value, i) => value === null || value === row.groups[i]);
    counts.groups.forEach((tallies, i) => {
      if (!inGroup.every((inside, j) => inside || i === j)) return;
      if (!tallies.has(row.groups[i])) tallies.set(row.groups[i], newTally());
      addText(tallies.get(row.groups[i]), found);
    });
    if (inGroup.includes(false)) continue;
    addText(counts.selection, found);
    addText(counts.anyTechnique, state.ticked.size ? techniquesIn(shown) : found);
    counts.spans += spans.filter(isPrediction).length;
    for (const span of shown) if (span.outcome) counts.outcomes[span.technique][span.outcome] += 1;
    if (hasText && belongsInList(spans, show)) {
      const confidence = spans.reduce((best, span) => Math.max(best, isPrediction(span) ? span.percent : 0), 0);
      counts.listed.push({ row, spans, techniques: found.size, confidence });
    }
  }
  return counts;
}

// Charts

function drawTotals({ selection, spans, outcomes }) {
  const tile = (label, value, aside = "") =>
    element("div", "card", element("span", "hint", label), element("b", "", number(value)), aside);
  const tiles = [
    tile("Texts", selection.texts, selection.texts < rows.length ? `of ${number(rows.length)}` : ""),
    tile(state.ticked.size ? "With a ticked technique" : "With a technique", selection.marked,
      percentage(selection.marked, selection.texts)),
    tile("Spans", spans),
  ];
  const ticked = outcomes.filter((_, i) => !state.ticked.size || state.ticked.has(i));
  for (const [outcome, label] of hasGold ? Object.entries(OUTCOMES) : []) {
    tiles.push(tile(label, ticked.reduce((sum, tally) => sum + tally[outcome], 0)));
  }
  byId("totals").replaceChildren(...tiles);
}

function segment({ color }, share) {
  const node = colored(element("span", "segment"), color);
  node.style.width = `${100 * share}%`;
  return node;
}

// The rows are made once, commonest first, and keep their places while the filters change.
function techniqueChart({ byTechnique }) {
  const chart = techniques.map((technique, i) => {
    const box = Object.assign(element("input"), { type: "checkbox" });
    box.onchange = () => {
      state.ticked[box.checked ? "add" : "delete"](i);
      update();
    };
    const parts = { box, amount: element("span", "amount"), track: element("span", "track"), outcomes: element("span", "outcomes") };
    const node = element("label", "technique", box, element("bdi", "name", technique.name), parts.amount,
      parts.track, element("span", "hint", technique.definition), parts.outcomes);
    return { ...parts, node: colored(node, technique.color), texts: byTechnique.get(i) ?? 0 };
  });
  for (const { node } of chart.toSorted((a, b) => b.texts - a.texts)) byId("techniques").append(node);
  if (!chart.length) byId("techniques").append(element("p", "nothing", "None was found."));

  return ({ anyTechnique, outcomes }) => {
    const most = Math.max(1, ...anyTechnique.byTechnique.values());
    chart.forEach((row, i) => {
      const texts = anyTechnique.byTechnique.get(i) ?? 0;
      row.box.checked = state.ticked.has(i);
      row.amount.replaceChildren(element("b", "", number(texts)), ` · ${percentage(texts, anyTechnique.texts)}`);
      row.track.replaceChildren(segment(techniques[i], texts / most));
      if (hasGold) {
        row.outcomes.textContent = Object.entries(OUTCOMES)
          .map(([outcome, label]) => `${label} ${number(outcomes[i][outcome])}`).join(" · ");
      }
    });
  };
}

function groupRow(grouping, i, value, { texts, marked, byTechnique }) {
  const mix = [...byTechnique].sort((a, b) => b[1] - a[1]);
  const uses = mix.reduce((sum, [, n]) => sum + n, 0);
  const track = element("span", "track", ...mix.map(([technique, n]) =>
    Object.assign(segment(techniques[technique], (marked / texts) * (n / uses)), {
      title: `${techniques[technique].name}: ${counted(n, "text")}, ${percentage(n, texts)}`,
    })));
  const name = element("bdi", "name", groupName(grouping, value));
  name.title = name.textContent;
  const node = element("button", "group", name, track,
    element("span", "amount", element("b", "", percentage(marked, texts)), ` of ${number(texts)}`));
  const isChosen = state.chosenGroups[i] === value;
  node.id = `group-${i}-${value}`;
  node.ariaPressed = isChosen;
  node.onclick = () => {
    state.chosenGroups[i] = isChosen ? null : value;
    update();
    byId(node.id)?.focus();
  };
  return node;
}

function groupChart(tallies, i) {
  const grouping = groupings[i], { name, values } = grouping;
  const isTime = values.every((value) => /^(\d{4}(-\d\d){0,2}|\d\d?|)$/.test(value));
  const place = (value) => Number(values[value].replaceAll("-", "") || Infinity);
  const groups = [...tallies].sort(([a, first], [b, second]) =>
    isTime ? place(a) - place(b) : second.texts - first.texts);
  const shown = groups.filter(([value], rank) => rank < state.groupsShown[i] || value === state.chosenGroups[i]);
  const card = element("section", "card", element("h2", "", "By ", element("bdi", "", name)),
    element("p", "hint", "Share of texts with a technique, coloured by the mix of techniques. Click to filter."),
    ...shown.map(([value, tally]) => groupRow(grouping, i, value, tally)));
  if (shown.length < groups.length) {
    const more = element("button", "link",
      `These are the ${isTime ? "first" : "largest"} ${number(shown.length)} of ${number(groups.length)}. Show more`);
    more.onclick = () => {
      state.groupsShown[i] *= 3;
      card.replaceWith(groupChart(tallies, i));
    };
    card.append(more);
  }
  return card;
}

// Texts

// A long text is cut to the part around the search match, or else around its first span.
function excerpt(text, spans) {
  const characters = [...text];
  if (characters.length <= EXCERPT_LENGTH * 1.5) return null;
  const match = searchPattern()?.exec(text);
  const focus = match ? [...text.slice(0, match.index)].length
    : spans.reduce((first, span) => Math.min(first, span.start), spans[0]?.start ?? 0);
  const wordStart = (offset) =>
    offset <= 0 ? 0 : offset + 1 + characters.slice(offset, offset + 30).findIndex((c) => /\s/.test(c));
  const from = wordStart(focus - EXCERPT_LEAD), to = wordStart(from + EXCERPT_LENGTH);
  const lead = from ? "… " : "";
  const moved = (offset) => Math.min(Math.max(offset, from), to) - from + lead.length;
  return {
    text: lead + characters.slice(from, to).join("") + (to < characters.length ? "…" : ""),
    spans: spans.filter((span) => span.start < to && span.end > from)
      .map((span) => ({ ...span, start: moved(span.start), end: moved(span.end) })),
  };
}

function textCard({ row, spans: shown }) {
  const spans = shown.map((span) => {
    const { name, color, definition } = techniques[span.technique];
    const score = isPrediction(span) && span.percent !== null ? span.percent / 100 : null;
    return { ...span, technique: name, color, definition, score };
  });
  const facts = [row.id, ...groupings.map(({ values }, i) => values[row.groups[i]])].filter(Boolean);
  const part = excerpt(row.text, spans);
  const view = spanView(part?.text ?? row.text, part?.spans ?? spans);
  const card = element("article", "", element("div", "facts", ...facts.map((fact) => element("bdi", "", fact))), view);
  if (part) {
    const whole = element("button", "link", `Show the whole text, with ${counted(spans.length, "span")}`);
    whole.onclick = () => {
      view.replaceWith(spanView(row.text, spans));
      whole.remove();
    };
    card.append(whole);
  }
  return card;
}

function drawPage(page) {
  state.page = page;
  const total = state.listed.length, first = page * TEXTS_PER_PAGE, end = Math.min(first + TEXTS_PER_PAGE, total);
  byId("list-title").textContent = counted(total, "text");
  byId("texts").replaceChildren(...state.listed.slice(first, end).map(textCard));
  if (!total) byId("texts").append(element("p", "nothing", "No text fits these filters."));
  byId("pages").hidden = total <= TEXTS_PER_PAGE;
  byId("position").textContent = `${number(first + 1)}–${number(end)} of ${number(total)}`;
  byId("previous").disabled = page === 0;
  byId("next").disabled = end === total;
}

// Controls

function draw(counts) {
  const order = byId("order").value;
  state.listed = order === "file" ? counts.listed
    : counts.listed.sort((a, b) => b[order] - a[order] || b.confidence - a.confidence);
  byId("confidence-value").value = `${byId("confidence").value}%`;
  drawTotals(counts);
  drawTechniques(counts);
  byId("groupings").replaceChildren(...counts.groups.map(groupChart));
  drawPage(0);
}

const update = () => draw(count());

// Keys pressed during a long count lead to one more count, not to one each.
let pendingUpdate;
byId("filters").oninput = () => {
  cancelAnimationFrame(pendingUpdate);
  pendingUpdate = requestAnimationFrame(update);
};
byId("filters").onsubmit = (event) => event.preventDefault();
byId("show").onchange = byId("order").onchange = update;
byId("clear").onclick = () => {
  byId("filters").reset();
  byId("show").selectedIndex = 0;
  state.ticked.clear();
  state.chosenGroups.fill(null);
  update();
};
for (const [id, step] of [["previous", -1], ["next", 1]]) {
  byId(id).onclick = () => {
    drawPage(state.page + step);
    byId("list").scrollIntoView();
  };
}

// The slider starts at the lowest score in the results: below that it would change nothing.
const lowest = rows.reduce((low, row) => row.spans.reduce(
  (least, span) => (isPrediction(span) ? Math.min(least, span.percent ?? 100) : least), low), 100);
Object.assign(byId("confidence"), { min: lowest, defaultValue: lowest });
byId("confidence-filter").hidden = lowest === 100;

const unfiltered = count();
const drawTechniques = techniqueChart(unfiltered.anyTechnique);
draw(unfiltered);
