// How the measures are named, written and ranked.

const number = (n) => n.toLocaleString("en");

function rounded(value) {
  if (value && value < 0.01) return "<0.01";
  return value >= 99.95 ? number(Math.round(value)) : value.toFixed(value >= 0.995 ? 1 : value ? 2 : 0);
}

function percentage(value) {
  if (value && value < 0.1) return "<0.1%";
  return value > 99.9 && value < 100 ? ">99.9%" : `${Number(value.toFixed(value < 10 || value > 99 ? 1 : 0))}%`;
}

const MEASURES = {
  rate: {
    name: "Spans per 1,000 words",
    of: rate,
    write: rounded,
    unit: "",
    // Too few words for five spans at the rate of the whole, so that one span moves it far.
    isThin: (tally, whole) => (tally.words * whole.spans) / whole.words < 5,
  },
  share: {
    name: "Share of texts with a span",
    of: share,
    write: percentage,
    unit: "%",
    isThin: (tally) => tally.texts < 10,
  },
};

const measure = () => MEASURES[byId("measure").value];
const estimated = (tally) => ({ tally, ...measure().of(tally) });
const valueText = ({ value }, { write } = measure()) => (value === null ? "–" : write(value));

const foundText = ({ spans, marked, texts }) =>
  `${counted(spans, "span")} in ${marked && marked < texts ? `${number(marked)} of ` : ""}${counted(texts, "text")}`;
const countsText = ({ tally }) =>
  [(tally.texts || !tally.unread) && foundText(tally), tally.unread && `${number(tally.unread)} not read`].filter(Boolean).join("; ");

function intervalText({ value, low, high }, { write } = measure()) {
  if (value === null) return "";
  return low === null ? "no interval" : `${write(low)}–${write(high)}`;
}

const estimateText = (estimate) => `${valueText(estimate)} (${intervalText(estimate) || "no text"}); ${countsText(estimate)}`;

// By the low end of the interval, so that a tiny group cannot lead by luck.
// Groups without an interval follow, by the low end that a Poisson count would have.
function sureness({ value, low, tally: { spans, words } }) {
  if (value === null) return [-2, 0];
  return [low ?? -1, spans && words && gammaQuantile(spans, spans, -Z) / words];
}

// An axis from zero that holds the values, and as much of the intervals as does not squash them.
// Values that rest on little text do not set it, unless few others are left.
function axisFor(all) {
  const solid = all.filter((estimate) => !estimate.isThin), estimates = solid.length > all.length / 4 ? solid : all;
  const highest = (key) => estimates.reduce((most, estimate) => Math.max(most, estimate[key] ?? 0), 0);
  const value = highest("value");
  const end = (value ? Math.max(1.03 * value, Math.min(highest("high"), 1.25 * value)) : highest("high")) || 1;
  const power = 10 ** Math.floor(Math.log10(end / 7));
  const step = [1, 2, 5, 10].find((factor) => factor * power >= end / 7) * power;
  return { end, steps: Array.from({ length: Math.floor(end / step) + 1 }, (_, i) => i * step) };
}

const stepText = (step) => step.toLocaleString("en", { maximumSignificantDigits: 6 }) + measure().unit;
