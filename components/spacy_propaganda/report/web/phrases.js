// The phrases that the selected spans mark most often, and those that set the selection apart.

const PHRASES_AT_FIRST = 10;
const FEWEST_TEXTS_OF_A_PHRASE = 2;
const LEAST_KEYNESS = 3.84; // the log-likelihood ratio that chance passes one time in twenty

let phrasesShown = PHRASES_AT_FIRST;
const phraseCount = Object.keys(phrases).reduce((most, phrase) => Math.max(most, Number(phrase) + 1), 0);

// In how many texts each phrase is marked. Counting texts keeps one text's refrain from the top.
function countPhrases(someRows, isWanted) {
  const texts = new Int32Array(phraseCount), spans = new Int32Array(phraseCount), lastRow = new Int32Array(phraseCount).fill(-1);
  let total = 0;
  for (const row of someRows) {
    for (const span of row.spans) {
      const { phrase } = span;
      if (phrase < 0 || phrase >= phraseCount || !isWanted(span)) continue;
      spans[phrase] += 1;
      if (lastRow[phrase] === row.number) continue;
      lastRow[phrase] = row.number;
      texts[phrase] += 1;
      total += 1;
    }
  }
  return { texts, spans, total };
}

// Dunning's log-likelihood ratio, for a phrase counted `here` and `there`.
function keyness(here, there, totalHere, totalThere) {
  const common = (here + there) / (totalHere + totalThere);
  const term = (count, total) => count && count * Math.log(count / (common * total));
  return here > common * totalHere ? 2 * (term(here, totalHere) + term(there, totalThere)) : 0;
}

// Some texts are compared with all the others. If all are selected, the ticked techniques are compared with the rest.
function comparison({ rows: selected, isCounted, isTicked }) {
  if (selected.length === rows.length) {
    if (!filters.ticked.size) return null;
    return { name: "under the other techniques", ...countPhrases(rows, (span) => isCounted(span) && !isTicked[span.technique]) };
  }
  const isSelected = new Uint8Array(rows.length);
  for (const row of selected) isSelected[row.number] = 1;
  // A search cannot tell on which side a text without its words belongs.
  const others = rows.filter((row) => !isSelected[row.number] && (!lastSearch.pattern || row.text !== undefined));
  return { name: "in the other texts", ...countPhrases(others, (span) => isCounted(span) && isTicked[span.technique]) };
}

function phraseTable(name, hint, items, columns, file) {
  const searchFor = (phrase) => () => {
    byId("search").value = phrases[phrase];
    update();
    goToTexts();
  };
  const body = items.slice(0, phrasesShown).map((item, rank) => [
    button(`${name}-${rank}`, "plain", searchFor(item.phrase), element("bdi", "", phrases[item.phrase])),
    ...Object.values(columns).map((key) => element("td", "", number(item[key]))),
  ]);
  return Object.assign(element("div", "",
    heading(`Most ${name} phrases`, items.length ? downloadButton(`${name} phrases`, "csv", file) : ""),
    element("p", "hint", hint),
    items.length ? table("phrases", ["Phrase", ...Object.keys(columns)], body) : ""), { id: name });
}

function drawPhrases(selection) {
  const here = countPhrases(selection.rows, (span) => selection.isCounted(span) && selection.isTicked[span.technique]);
  const there = comparison(selection), frequent = [], distinctive = [];
  here.texts.forEach((texts, phrase) => {
    if (!texts || !phrases[phrase]) return;
    const item = { phrase, texts, spans: here.spans[phrase], elsewhere: there?.texts[phrase], keyness: 0 };
    frequent.push(item);
    if (!there?.total || texts < FEWEST_TEXTS_OF_A_PHRASE) return;
    item.keyness = keyness(texts, item.elsewhere, here.total, there.total);
    if (item.keyness >= LEAST_KEYNESS) distinctive.push(item);
  });
  frequent.sort((a, b) => b.texts - a.texts || b.spans - a.spans);
  distinctive.sort((a, b) => b.keyness - a.keyness);

  let distinctiveHint = "Choose a group, tick a technique or search, to see which phrases set it apart.";
  if (there) distinctiveHint = `${distinctive.length ? "Marked" : "No phrase is marked"} clearly more often here than ${there.name}.`;
  const more = button("more-phrases", "link", () => {
    const next = phrasesShown;
    phrasesShown *= 3;
    update();
    byId(`frequent-${next}`).focus();
  }, "Show more phrases");
  byId("phrases").replaceChildren(element("div", "pair",
    phraseTable("frequent", frequent.length ? "The words that spans mark. Click a phrase to search for it." : "No phrase is marked.",
      frequent, { Texts: "texts", Spans: "spans" },
      () => csv(["phrase", "texts", "spans"], frequent.map((item) => [phrases[item.phrase], item.texts, item.spans]), caption())),
    phraseTable("distinctive", distinctiveHint, distinctive, { Texts: "texts", Elsewhere: "elsewhere" },
      () => csv(["phrase", "texts", "texts_elsewhere", "log_likelihood"],
        distinctive.map((item) => [phrases[item.phrase], item.texts, item.elsewhere, item.keyness]), caption()))),
  frequent.length > phrasesShown ? more : "");
}
