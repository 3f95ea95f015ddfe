// The report's filter bar, and what redraws the page.

// Every tick and chosen group shows in the bar, wherever its own chart has scrolled to.
function drawChips() {
  const chip = (id, name, remove) => {
    const node = button(id, "chip", () => {
      remove();
      update();
      (byId("chips").firstChild ?? byId("clear")).focus({ preventScroll: true });
    }, element("bdi", "", name), " ×");
    return Object.assign(node, { ariaLabel: `Remove the filter ${name}` });
  };
  byId("chips").replaceChildren(
    ...[...filters.ticked].map((i) => chip(`chip-technique-${i}`, techniques[i].name, () => filters.ticked.delete(i))),
    ...groupings.flatMap((grouping, i) => filters.chosenGroups[i] === null ? []
      : chip(`chip-group-${i}`, `${grouping.name}: ${groupName(grouping, filters.chosenGroups[i])}`, () => (filters.chosenGroups[i] = null))));
}

function drawComparisons(selection) {
  const rankings = groupings.map((grouping, i) => (!grouping.period || i === tabledGrouping) && rankGroups(selection, i));
  byId("groupings").replaceChildren(...groupings.map((grouping, i) =>
    grouping.period ? trendCard(selection, i) : groupChart(selection, i, rankings[i])));
  if (groupings.length && techniques.length) byId("groupings").append(groupTable(selection, rankings[tabledGrouping]));
  fitPlots();
}

function update() {
  if (byId("no-unreliable").checked) techniques.forEach(({ isUnreliable }, i) => isUnreliable && filters.ticked.delete(i));
  const selection = select(), total = tallyAll(selection, selection.rows), outcomes = countOutcomes(selection);
  keepingPlace(() => {
    byId("confidence-value").value = `${byId("confidence").value}%`;
    byId("sample-note").hidden = !(isSampled && lastSearch.pattern);
    drawChips();
    drawTotals(selection, total, outcomes);
    drawTechniques(selection, total, outcomes);
    drawComparisons(selection);
    drawPhrases(selection);
    drawTexts(selection);
  });
}

// Keys pressed during a long count lead to one more count, not to one each.
let pendingUpdate;
byId("filters").oninput = () => {
  cancelAnimationFrame(pendingUpdate);
  pendingUpdate = requestAnimationFrame(update);
};
byId("filters").onsubmit = (event) => event.preventDefault();
byId("show").onchange = byId("order").onchange = update;
byId("to-texts").onclick = goToTexts;
byId("previous").onclick = () => turnPage(-1);
byId("next").onclick = () => turnPage(1);
byId("clear").onclick = () => {
  const { value } = byId("measure"); // it is no filter
  byId("filters").reset();
  byId("measure").value = value;
  byId("show").selectedIndex = 0;
  filters.ticked.clear();
  filters.chosenGroups.fill(null);
  update();
};

// The browser scrolls a focused element into the window, which may be under the filter bar.
document.querySelector(".columns").addEventListener("focusin", ({ target }) => requestAnimationFrame(() => {
  const covered = byId("filters").getBoundingClientRect().bottom + 8 - target.getBoundingClientRect().top;
  if (covered > 0 && target.isConnected && target.tabIndex >= 0 && target.matches(":focus-visible")) scrollBy(0, -covered);
}));
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--bar-height", `${byId("filters").offsetHeight}px`);
  fitPlots();
}).observe(byId("filters"));

// A control that would change nothing is hidden. The slider starts at the lowest score in the results.
const lowest = Math.floor(rows.reduce((low, row) => row.spans.reduce(
  (least, span) => (isPrediction(span) ? Math.min(least, span.percent ?? 100) : least), low), 100));
Object.assign(byId("confidence"), { min: lowest, defaultValue: lowest });
byId("confidence-filter").hidden = lowest === 100;
byId("no-quoted").parentNode.hidden = !rows.some((row) => row.spans.some((span) => span.isQuoted));
byId("no-unreliable").parentNode.hidden = !techniques.some((technique) => technique.isUnreliable);
if (!hasUnread) byId("show-unread").remove();

update();
