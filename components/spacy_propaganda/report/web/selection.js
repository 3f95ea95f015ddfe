// Which texts and spans the filters select, and their tallies.

const filters = { ticked: new Set(), chosenGroups: groupings.map(() => null) };

function select() {
  const slider = byId("confidence").valueAsNumber;
  const withQuoted = !byId("no-quoted").checked, withUnreliable = !byId("no-unreliable").checked;
  const isKept = techniques.map(({ isUnreliable }) => withUnreliable || !isUnreliable);
  const isTicked = techniques.map((_, i) => isKept[i] && (!filters.ticked.size || filters.ticked.has(i)));
  // A miss shows once the slider hides the predictions that found it.
  const isShown = (span) =>
    ((span.percent ?? 100) >= slider) === isPrediction(span) && (withQuoted || !span.isQuoted) && isKept[span.technique];
  const isCounted = (span) => isShown(span) && isPrediction(span);

  const found = search(byId("search").value).rows;
  const inGroups = (ignored) => groupings.reduce((inside, grouping, i) => {
    const chosen = filters.chosenGroups[i];
    return chosen === null || ignored.includes(i) ? inside : inside.filter((row) => grouping.members[row.number] === chosen);
  }, found);
  const spanCounts = new Int32Array(rows.length);
  for (const row of found) {
    for (const span of row.spans) if (isTicked[span.technique] && isCounted(span)) spanCounts[row.number] += 1;
  }
  const selected = inGroups([]);
  return {
    rows: selected,
    // A chart ignores its own filter, so that its other groups stay in view.
    rowsIgnoring: (...ignored) => (ignored.every((i) => filters.chosenGroups[i] === null) ? selected : inGroups(ignored)),
    spanCounts,
    isTicked,
    isShown,
    isCounted,
  };
}

class GroupTally extends Tally {
  unread = 0;
}

// The ticked techniques together, in each group. `groupOf` gives a row's group by its number.
function tallyGroups({ spanCounts }, someRows, groupOf) {
  const tallies = new Map();
  for (const { number, words, unreadLanguage } of someRows) {
    const group = groupOf(number);
    let tally = tallies.get(group);
    if (!tally) tallies.set(group, (tally = new GroupTally()));
    if (unreadLanguage) {
      tally.unread += 1;
    } else {
      tally.addText(words);
      tally.addSpans(spanCounts[number], words);
    }
  }
  return tallies;
}

const tallyAll = (selection, someRows) => tallyGroups(selection, someRows, () => 0).get(0) ?? new GroupTally();

// Each technique apart, ticked or not, in those groups that `tallies` has.
function tallyTechniques({ isCounted }, someRows, groupOf, tallies) {
  const byGroup = new Map([...tallies].map(([group, { texts, words, wordsSquared, unread }]) =>
    [group, techniques.map(() => Object.assign(new GroupTally(), { texts, words, wordsSquared, unread }))]));
  const counts = new Int32Array(techniques.length);
  for (const { number, words, spans } of someRows) {
    const byTechnique = spans.length && byGroup.get(groupOf(number));
    if (!byTechnique) continue;
    for (const span of spans) if (isCounted(span)) counts[span.technique] += 1;
    for (const { technique } of spans) {
      byTechnique[technique].addSpans(counts[technique], words);
      counts[technique] = 0;
    }
  }
  return byGroup;
}

const techniquesOfAll = (selection, someRows, total) =>
  tallyTechniques(selection, someRows, () => 0, new Map([[0, total]])).get(0);

// What a figure rests on, in words. A download carries them, so that it can stand alone.
function caption({ ownGroupings = [], isPerTechnique = false } = {}) {
  const query = byId("search").value.trim(), slider = byId("confidence");
  const ticked = [...filters.ticked].map((i) => techniques[i].name).join(" + ");
  const parts = [
    reportTitle,
    !isPerTechnique && (ticked || (!byId("no-unreliable").checked && "all techniques")),
    ...groupings.map((grouping, i) => filters.chosenGroups[i] !== null && !ownGroupings.includes(i)
      && `${grouping.name}: ${groupName(grouping, filters.chosenGroups[i])}`),
    lastSearch.pattern && `texts with “${query}”${isSampled ? " in a random sample" : ""}`,
    slider.value !== slider.min && `confidence at least ${slider.value}%`,
    byId("no-quoted").checked && "without quoted spans",
    byId("no-unreliable").checked && "without unreliable techniques",
  ];
  return parts.filter(Boolean).join(" · ");
}
