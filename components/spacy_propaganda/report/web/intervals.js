// The two measures, each with its 95% interval. `python -m scripts.evaluation.coverage` runs this
// file in simulations, and docs/intervals.md gives the method and the results.

const Z = 1.96;
// The upper end leaves room for one more text with at least this many spans. Spans come in
// clumps, so finding none rules out less than it would if they fell one by one.
const SMALLEST_CLUMP = 2;
// Texts of equal length that a group must be worth. Below this, one text has nearly all its words.
const FEWEST_TEXTS = 1.5;

// The sums over some texts from which both measures follow.
class Tally {
  texts = 0;
  words = 0;
  wordsSquared = 0;
  marked = 0;
  spans = 0;
  spansSquared = 0;
  spansByWords = 0;

  addText(words) {
    this.texts += 1;
    this.words += words;
    this.wordsSquared += words * words;
  }

  addSpans(spans, words) {
    if (spans) this.marked += 1;
    this.spans += spans;
    this.spansSquared += spans * spans;
    this.spansByWords += spans * words;
  }
}

// Student's t at 97.5%, as a series in 1/df. Its last term makes it exact at one degree of freedom.
const studentT = (df) =>
  [Z, 2.373, 2.823, 2.556, 1.59, 1.404].reduce((sum, term, power) => sum + term / df ** power, 0);

// A quantile of the gamma distribution with this mean and variance, after Wilson and Hilferty.
function gammaQuantile(mean, variance, deviate) {
  const spread = Math.sqrt(variance) / (3 * mean);
  return mean * Math.max(0, 1 - spread ** 2 + deviate * spread) ** 3;
}

// Spans per 1,000 words. The text is the unit that was sampled, so the variance comes from how
// far each text lies from the common rate. It is never taken for less than a Poisson count's.
function rate({ words, wordsSquared, spans, spansSquared, spansByWords }) {
  if (!words) return { value: null, low: null, high: null };
  const perWord = spans / words, scale = 1000 / words, value = spans * scale;
  const texts = words ** 2 / wordsSquared; // how many texts of equal length these are worth
  if (texts < FEWEST_TEXTS) return { value, low: null, high: null };
  const residuals = spansSquared - 2 * perWord * spansByWords + perWord ** 2 * wordsSquared;
  const variance = Math.max(spans, residuals / (1 - 1 / texts));
  const t = studentT(Math.max(1, texts - 1));
  const clump = Math.max(SMALLEST_CLUMP, variance / (spans || 1));
  return {
    value,
    low: spans && scale * gammaQuantile(spans, variance, -t),
    high: scale * gammaQuantile(spans + clump, variance + clump ** 2, t),
  };
}

// The percentage of texts with a span: Wilson's interval, with the continuity correction.
function share({ texts, marked }) {
  if (!texts) return { value: null, low: null, high: null };
  const end = (count, z) =>
    (100 * (count + (z * z) / 2 + z * Math.sqrt(count * (1 - count / texts) + (z * z) / 4))) / (texts + z * z);
  return {
    value: (100 * marked) / texts,
    low: marked && end(marked - 0.5, -Z),
    high: marked === texts ? 100 : end(marked + 0.5, Z),
  };
}
