// The totals, and the chart of techniques.

const OUTCOMES = { hit: "Hits", miss: "Misses", "false alarm": "False alarms" };

function countOutcomes({ rows: selected, isShown }) {
  const outcomes = techniques.map(() => ({ hit: 0, miss: 0, "false alarm": 0 }));
  for (const row of hasGold ? selected : []) {
    for (const span of row.spans) if (span.outcome && isShown(span)) outcomes[span.technique][span.outcome] += 1;
  }
  return outcomes;
}

function unreadLanguages(someRows) {
  const languages = [...Map.groupBy(someRows.filter((row) => row.unreadLanguage), (row) => row.unreadLanguage)];
  const named = languages.sort((a, b) => b[1].length - a[1].length).slice(0, 2)
    .map(([code, { length }]) => `${languageName(code)} ${number(length)}`);
  return named.join(", ") + (languages.length > named.length ? " and others" : "");
}

function drawTotals({ rows: selected, isTicked }, total, outcomes) {
  const tile = (label, value, aside = "") =>
    element("div", "card", element("span", "hint", label), element("b", "", value), element("span", "hint", aside));
  const measured = (label, each) => {
    const estimate = each.of(total), interval = intervalText(estimate, each);
    return tile(label, valueText(estimate, each), estimate.low === null ? interval : `95% interval ${interval}`);
  };
  const ofAll = total.texts < rows.length ? `of ${number(rows.length)}` : "";
  const tiles = [
    measured(MEASURES.rate.name, MEASURES.rate),
    tile("Spans", number(total.spans), `in ${counted(total.words, "word")}`),
    tile("Texts", number(total.texts), ofAll),
    measured(filters.ticked.size ? "Texts with a ticked technique" : "Texts with a technique", MEASURES.share),
  ];
  if (hasUnread) tiles.push(tile("Not read, so left out", number(total.unread), unreadLanguages(selected)));
  for (const [outcome, label] of hasGold ? Object.entries(OUTCOMES) : []) {
    tiles.push(tile(label, number(outcomes.reduce((sum, tally, i) => sum + (isTicked[i] ? tally[outcome] : 0), 0))));
  }
  byId("totals").replaceChildren(...tiles);
}

// Commonest first. The techniques keep these places while the filters change.
const techniqueOrder = (() => {
  const spans = techniques.map(() => 0);
  for (const row of rows) for (const span of row.spans) if (isPrediction(span)) spans[span.technique] += 1;
  return techniques.map((_, i) => i).sort((a, b) => spans[b] - spans[a]);
})();

function techniqueRow(item, end, outcomes) {
  const { i, name, color, definition } = item;
  const box = Object.assign(element("input"), { type: "checkbox", id: `technique-${i}`, checked: filters.ticked.has(i) });
  box.onchange = () => {
    filters.ticked[box.checked ? "add" : "delete"](i);
    update();
  };
  const judged = Object.entries(OUTCOMES).map(([outcome, label]) => `${label} ${number(outcomes[outcome])}`);
  return colored(element("label", "technique", box,
    element("span", "name", element("bdi", "", name), " ", unreliableMark(item)), amount(item), bar(item, end, color),
    element("span", "hint counts", foundText(item.tally)),
    element("span", "hint definition", definition), hasGold ? element("span", "outcomes", judged.join(" · ")) : ""), color);
}

function drawTechniques(selection, total, outcomes) {
  const tallies = techniquesOfAll(selection, selection.rows, total);
  const items = techniqueOrder.filter((i) => !(techniques[i].isUnreliable && byId("no-unreliable").checked))
    .map((i) => ({ i, ...techniques[i], ...estimated(tallies[i]) }));
  const axis = axisFor(items), subtitle = caption({ isPerTechnique: true });
  const ranked = items.toSorted((a, b) => b.value - a.value);
  const named = ranked.map((item) => ({ ...item, name: item.name + (item.isUnreliable ? " (unreliable)" : "") }));
  byId("techniques").replaceChildren(
    heading("Techniques",
      downloadButton("techniques", "csv", () => csv(["technique", "unreliable", ...TALLY_COLUMNS],
        ranked.map((item) => [item.name, item.isUnreliable ? "yes" : "no", ...tallyCells(item.tally)]), subtitle)),
      downloadButton("techniques", "svg", () => figure(
        { title: `${measure().name}, by technique`, subtitle, footnote: INTERVAL_NOTE }, (width) => drawBars(named, axis, width)))),
    element("p", "hint", `${measure().name}, with 95% intervals. Tick to filter.`),
    ...items.map((item) => techniqueRow(item, axis.end, outcomes[item.i])),
    items.length ? "" : element("p", "nothing", "None was found."));
}
