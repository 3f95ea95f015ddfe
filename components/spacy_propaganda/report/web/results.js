// The results that build.py put into the page.

const hasGold = "gold" in byId("data").dataset;
const { title: reportTitle, origin, techniques, groupings, phrases, ...packed } = JSON.parse(byId("data").textContent);

const rows = packed.rows.map(([words, spans, unreadLanguage], number) => ({
  number,
  words,
  unreadLanguage,
  spans: spans.map(([start, end, technique, percent, isQuoted, phrase, outcome]) =>
    ({ start, end, technique, percent, isQuoted, phrase, outcome })),
  id: undefined,
  text: undefined, // it stays so in the rows that the page had no room for
}));
for (const [number, id, text] of packed.texts) Object.assign(rows[number], { id, text });
const isSampled = packed.texts.length < rows.length;
const hasUnread = rows.some((row) => row.unreadLanguage);
packed.rows = packed.texts = null;

const isPrediction = (span) => span.outcome !== "miss";
const languageNames = new Intl.DisplayNames("en", { type: "language" });
const languageName = (code) => (/^[a-z]{2,3}$/.test(code) ? languageNames.of(code) : code);
const groupName = ({ labels, period }, group) => labels[group] || (period ? "(undated)" : "(empty)");
const groupingName = ({ name, period }) =>
  !period || name.toLowerCase() === period ? name : `${period} of ${name}`;
