// A column's groups: their chart, and their table by technique.

const GROUPS_AT_FIRST = 12;
const GROUPS_SHOWN_WHOLE = 20; // a button for the last few would be a nuisance
const MOST_LEVEL_HEADINGS = 5;

const byName = new Intl.Collator("en", { numeric: true }).compare;
const GROUP_ORDERS = {
  sure: {
    name: "Highest first",
    note: "Ranked by the low end of the interval, so that a small group cannot lead by luck.",
    compare: (a, b) => b.sureness[0] - a.sureness[0] || b.sureness[1] - a.sureness[1],
  },
  size: { name: "Most texts first", note: "", compare: (a, b) => b.tally.texts - a.tally.texts },
  name: { name: "By name", note: "", compare: (a, b) => byName(a.name, b.name) },
};

const groupViews = groupings.map(({ labels }) =>
  ({ order: "sure", shown: labels.length <= GROUPS_SHOWN_WHOLE ? labels.length : GROUPS_AT_FIRST }));

function chooseGroup(i, group) {
  filters.chosenGroups[i] = filters.chosenGroups[i] === group ? null : group;
  update();
}

// All groups in their order, and those in view. A chosen group stays in view even if it has no text left.
function rankGroups(selection, i) {
  const grouping = groupings[i], chosen = filters.chosenGroups[i];
  const tallies = tallyGroups(selection, selection.rowsIgnoring(i), (row) => grouping.members[row]);
  if (chosen !== null && !tallies.has(chosen)) tallies.set(chosen, new GroupTally());
  const all = Array.from(tallies, ([group, tally]) => {
    const item = estimated(tally);
    return Object.assign(item, { group, name: groupName(grouping, group), sureness: sureness(item) });
  });
  all.sort(grouping.period ? (a, b) => a.group - b.group : GROUP_ORDERS[groupViews[i].order].compare);
  return { all, shown: all.filter(({ group }, rank) => rank < groupViews[i].shown || group === chosen) };
}

// After the click, the focus goes to the first of the new rows, whose ids start with `rowId`.
function showMore(i, { all, shown }, rowId) {
  if (shown.length === all.length) return "";
  return button(`more-${rowId}`, "link", () => {
    const next = all[groupViews[i].shown];
    groupViews[i].shown *= 3;
    update();
    byId(`${rowId}-${next.group}`).focus();
  }, `These are the first ${number(shown.length)} of ${number(all.length)}. Show more`);
}

function groupButton(i, { group }, rowId, className, ...children) {
  const node = button(`${rowId}-${group}`, className, () => chooseGroup(i, group), ...children);
  node.ariaPressed = filters.chosenGroups[i] === group;
  return node;
}

function groupChart(selection, i, ranked) {
  const { name } = groupings[i], view = groupViews[i], color = selectionColor();
  const whole = tallyAll(selection, selection.rowsIgnoring(i));
  const items = ranked.shown.map((item) => ({ ...item, color, isThin: item.value !== null && measure().isThin(item.tally, whole) }));
  const axis = axisFor(items);
  const note = GROUP_ORDERS[view.order].note + (items.some((item) => item.isThin) ? " A pale bar rests on little text." : "");
  const subtitle = caption({ ownGroupings: [i] });
  const part = ranked.shown.length < ranked.all.length ? `These are ${ranked.shown.length} of ${number(ranked.all.length)} groups.` : "";
  const orders = Object.entries(GROUP_ORDERS).map(([key, order]) => [key, order.name]);
  const card = element("section", "card groups",
    heading(`By ${name}`,
      chooser(`order-${i}`, `Order of ${name}`, orders, view.order, (order) => (view.order = order)),
      downloadButton(`by ${name}`, "csv", () =>
        csv([name, ...TALLY_COLUMNS], ranked.all.map((item) => [item.name, ...tallyCells(item.tally)]), subtitle)),
      downloadButton(`by ${name}`, "svg", () => figure(
        { title: `${measure().name}, by ${name}`, subtitle, footnote: [INTERVAL_NOTE, note, part].join(" ") },
        (width) => drawBars(items, axis, width)))),
    element("p", "hint", `${measure().name}, with 95% intervals. ${note} Click a group to filter.`));
  for (const item of items) {
    card.append(groupButton(i, item, `group-${i}`, "group", element("bdi", "name", item.name),
      bar(item, axis.end, color), amount(item), element("span", "hint counts", countsText(item))));
  }
  card.append(ranked.all.length ? showMore(i, ranked, `group-${i}`) : element("p", "nothing", "No text fits these filters."));
  return card;
}

let tabledGrouping = Math.max(0, groupings.findIndex(({ period }) => !period));

// A cell is coloured only if its interval lies wholly on one side of the figure for all texts.
function comparedCell(tally, overall) {
  const estimate = estimated(tally), { low, high } = estimate;
  const side = low === null ? "" : low > overall.value ? "above" : high < overall.value ? "below" : "";
  return Object.assign(element("td", side, valueText(estimate)), { title: estimateText(estimate) });
}

function groupTable(selection, ranked) {
  const i = tabledGrouping, grouping = groupings[i], someRows = selection.rowsIgnoring(i);
  const columns = techniqueOrder.filter((technique) => selection.isTicked[technique]);
  const talliesOf = (items) => tallyTechniques(selection, someRows, (row) => grouping.members[row],
    new Map(items.map(({ group, tally }) => [group, tally])));
  const whole = tallyAll(selection, someRows), overall = techniquesOfAll(selection, someRows, whole).map(estimated);
  const line = (name, { texts }, tallies) =>
    [name, element("td", "size", number(texts)), ...columns.map((column) => comparedCell(tallies[column], overall[column]))];
  const shownTallies = talliesOf(ranked.shown);
  const header = columns.map((column) =>
    element("span", columns.length > MOST_LEVEL_HEADINGS ? "upright" : "", element("bdi", "", techniques[column].name), " ", unreliableMark(techniques[column])));
  const body = ranked.shown.map((item) =>
    line(groupButton(i, item, `cell-${i}`, "plain", element("bdi", "", item.name)), item.tally, shownTallies.get(item.group)));
  const scroller = element("div", "scroller", table("matrix", [element("bdi", "", groupingName(grouping)), "Texts", ...header],
    [line("All", whole, overall.map(({ tally }) => tally)), ...body]));
  const file = () => {
    const tallies = talliesOf(ranked.all);
    const cells = ranked.all.flatMap(({ group, name }) => columns.map((column) => [name, techniques[column].name,
      techniques[column].isUnreliable ? "yes" : "no", ...tallyCells(tallies.get(group)[column])]));
    return csv([grouping.name, "technique", "unreliable", ...TALLY_COLUMNS], cells, caption({ ownGroupings: [i], isPerTechnique: true }));
  };
  const choices = groupings.map((each, j) => [j, `By ${groupingName(each)}`]);
  return element("section", "card",
    heading("Groups by techniques",
      groupings.length > 1 ? chooser("tabled", "Rows of the table", choices, i, (j) => (tabledGrouping = j)) : "",
      downloadButton(`techniques by ${groupingName(grouping)}`, "csv", file)),
    element("p", "hint", `${measure().name}. A coloured cell's 95% interval lies wholly `,
      element("span", "above", "above"), " or ", element("span", "below", "below"), " the figure for all."),
    Object.assign(scroller, { id: "matrix", tabIndex: 0, role: "region", ariaLabel: "Groups by techniques" }),
    showMore(i, ranked, `cell-${i}`));
}
