import pytest

from scripts.evaluation.coverage import RECIPES, coverage, invented, load_intervals

ESTIMATES = """(texts) => {
  const tally = new Tally();
  for (const [spans, words] of texts) {
    tally.addText(words);
    tally.addSpans(spans, words);
  }
  return { rate: rate(tally), share: share(tally) };
}"""


@pytest.fixture
def estimate(page):
    load_intervals(page)
    return lambda *texts: page.evaluate(ESTIMATES, [list(text) for text in texts])


def test_known_values(estimate, page):
    # Student's t from a table, and Newcombe's (1998) example of Wilson's corrected interval.
    assert page.evaluate("[1, 2, 5, 30].map(studentT)") == pytest.approx(
        [12.706, 4.303, 2.571, 2.042], rel=0.004
    )
    share = estimate(*[(1, 9)] * 81, *[(0, 9)] * 182)["share"]
    assert (share["low"], share["high"]) == pytest.approx((25.35, 36.82), abs=0.01)
    # Spans that fall one by one give the low end of an exact Poisson interval: 4.80 for 10.
    rate = estimate(*[(1, 1)] * 10, *[(0, 1)] * 990)["rate"]
    assert (rate["value"], rate["low"]) == pytest.approx((10, 4.8), abs=0.02)


def test_spans_that_cluster_widen_the_interval(estimate):
    even = estimate(*[(5, 100)] * 20)["rate"]
    clustered = estimate(*[(50, 100)] * 2, *[(0, 100)] * 18)["rate"]
    assert even["value"] == clustered["value"] == 50
    assert clustered["low"] < even["low"] / 2 and clustered["high"] > even["high"] * 2


def test_no_span_is_no_certainty_and_one_text_has_no_interval(estimate):
    rate = estimate(*[(0, 10)] * 100)["rate"]
    assert rate["low"] == 0 and rate["high"] > 3.69  # the Poisson limit
    for texts in [[(50, 1000)], [(50, 1000), (0, 5), (1, 5)]]:
        assert estimate(*texts)["rate"]["low"] is None


@pytest.mark.parametrize("name", RECIPES)
def test_coverage(page, name):
    load_intervals(page)
    population = invented(RECIPES[name])
    for size in (3, 10, 100):
        assert min(coverage(page, population, size, groups=1000)) > 0.91
