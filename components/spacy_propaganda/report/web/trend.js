// The trend over a column of dates: which lines it has, and its card.

const LINES_AT_ONCE = 5; // more cannot be told apart
const LINE_COLORS = [
  "#3f6fe0", "#e0533d", "#1a9e77", "#d9980f", "#9a5fd0", "#17a2c6", "#d6569f", "#7d9a1e",
  "#a5683a", "#6b7a90", "#7f8cf5", "#f08a4b", "#4fbf8b", "#b8336a", "#2a7f8e", "#b0a24a",
];

// For each grouping, the one that splits its trend. At first that is the one with the fewest groups.
const splitters = groupings.map((_, i) => i).filter((i) => !groupings[i].period);
const simplest = splitters.toSorted((a, b) => groupings[a].labels.length - groupings[b].labels.length)[0];
const splits = groupings.map(() => (groupings[simplest]?.labels.length <= LINE_COLORS.length ? simplest : null));

// A line for each group, or one for all, with a point for each period in which it has texts.
function trendLines(selection, i) {
  const { members, starts, labels } = groupings[i], splitter = groupings[splits[i]], periods = labels.length;
  const tallies = tallyGroups(selection, selection.rowsIgnoring(i),
    (row) => (splitter ? splitter.members[row] * periods : 0) + members[row]);
  const lines = new Map();
  for (const key of Float64Array.from(tallies.keys()).sort()) {
    const group = Math.floor(key / periods), period = key % periods, tally = tallies.get(key);
    if (!lines.has(group)) lines.set(group, { group, name: splitter ? groupName(splitter, group) : "", words: 0, all: [], points: [] });
    const line = lines.get(group), point = { period, tally };
    line.all.push(point);
    if (!starts[period] || !tally.words) continue;
    line.words += tally.words;
    line.points.push(point);
  }
  return [...lines.values()];
}

// The largest groups, and smaller ones while there is room: presidents, who follow each other, all fit.
function fittingLines(lines, periods) {
  const linesAt = new Uint8Array(periods), fitting = [];
  for (const line of lines.toSorted((a, b) => b.words - a.words)) {
    if (!line.words || fitting.length === LINE_COLORS.length) break;
    const during = linesAt.subarray(line.points[0].period, line.points.at(-1).period + 1);
    if (during.includes(LINES_AT_ONCE)) continue;
    during.forEach((count, period) => (during[period] = count + 1));
    fitting.push(line);
  }
  return fitting.sort((a, b) => a.points[0].period - b.points[0].period || a.group - b.group);
}

// A group keeps its colour while the filters change, if there are enough colours for all.
function lineColor(line, place, splitter) {
  if (!splitter) return LINE_COLORS[0];
  return LINE_COLORS[splitter.labels.length <= LINE_COLORS.length ? line.group : place];
}

function trendCard(selection, i) {
  const grouping = groupings[i], splitter = groupings[splits[i]], chosen = filters.chosenGroups[i];
  const whole = tallyAll(selection, selection.rowsIgnoring(i)), all = trendLines(selection, i);
  const lines = fittingLines(all, grouping.labels.length).map((line, place) => ({
    name: line.name,
    splitBy: splitter?.name,
    color: lineColor(line, place, splitter),
    points: line.points.map(({ period, tally }) => ({ period, ...estimated(tally), isThin: measure().isThin(tally, whole) })),
  }));
  const points = lines.flatMap((line) => line.points), drawable = all.filter((line) => line.words).length;
  const hasIntervals = points.some((point) => point.low !== null);
  const notes = [
    points.some((point) => point.isThin) && "A hollow point rests on little text; above the scale it becomes a triangle.",
    points.some((point) => point.low === null) && "A point that rests on one text has no interval.",
    lines.length < drawable && `Only the largest ${lines.length} of ${number(drawable)} groups are drawn.`,
  ].filter(Boolean).join(" ");

  const by = groupingName(grouping) + (splitter ? ` and ${splitter.name}` : ""), subtitle = caption({ ownGroupings: [i] });
  const file = () => csv([...(splitter ? [splitter.name] : []), grouping.name, "first_day", ...TALLY_COLUMNS],
    all.flatMap((line) => line.all.map(({ period, tally }) =>
      [...(splitter ? [line.name] : []), groupName(grouping, period), grouping.starts[period], ...tallyCells(tally)])), subtitle);
  const splitChoices = [[null, "One line"], ...splitters.map((j) => [j, `Split by ${groupings[j].name}`])];
  const periodChoices = [[null, `Every ${grouping.period}`], ...grouping.labels.map((_, period) => [period, groupName(grouping, period)])];
  const plot = element("div", "plot", lines.length ? "" : element("p", "nothing", "No dated text fits these filters."));
  if (lines.length) showLines(plot, grouping, lines, { chosen, label: `${measure().name}, by ${by}`, choose: (period) => chooseGroup(i, period) });
  return element("section", "card trend",
    heading(`By ${groupingName(grouping)}`,
      splitters.length ? chooser(`split-${i}`, "Split the trend", splitChoices, splits[i], (j) => (splits[i] = j)) : "",
      chooser(`period-${i}`, `Filter by ${grouping.period}`, periodChoices, chosen, (period) => (filters.chosenGroups[i] = period)),
      downloadButton(`by ${by}`, "csv", file),
      lines.length ? downloadButton(`by ${by}`, "svg", () => figure(
        { title: `${measure().name}, by ${by}`, subtitle, footnote: `${hasIntervals ? `Upright ${INTERVAL_NOTE.toLowerCase()} ` : ""}${notes}` },
        (width) => drawLines(grouping, lines, width))) : ""),
    element("p", "hint", `${measure().name}${hasIntervals ? ", with 95% intervals" : ""}. ${notes} Click a ${grouping.period} to filter.`),
    plot);
}
