from pathlib import Path

import pytest
import srsly
from hypothesis import given
from hypothesis import strategies as st

from spacy_propaganda.records import TextSpan
from spacy_propaganda.scoring import covered, credits, matches, merge_overlaps, score

CASES = list(srsly.read_jsonl(Path(__file__).parent / "data" / "scorer-cases.jsonl"))
labels = st.lists(
    st.builds(
        lambda start, length, technique: TextSpan(start, start + length, technique),
        st.integers(0, 30),
        st.integers(1, 15),
        st.sampled_from("AB"),
    ),
    max_size=6,
)


@pytest.mark.parametrize("case", CASES)
def test_agrees_with_the_official_scorer(case):
    gold, predicted = (
        {
            r["id"]: [TextSpan(s["start"], s["end"], s["technique"]) for s in r["labels"]]
            for r in rows
        }
        for rows in (case["gold"], case["pred"])
    )
    scores = score(((gold[id], predicted[id]) for id in gold), merge=False)
    for name in ("precision", "recall", "f1"):
        assert scores[name] == pytest.approx(case[name], abs=1e-6)


@given(labels, labels)
def test_covered_equals_the_sum_over_all_pairs(spans, others):
    expected = [
        sum(max(min(s.end, o.end) - max(s.start, o.start), 0) for o in others) / (s.end - s.start)
        for s in spans
    ]
    assert covered(spans, others) == pytest.approx(expected)


@given(labels, labels)
def test_duplicates_gain_nothing(gold, predicted):
    once, twice = score([(gold, predicted)]), score([(gold, predicted * 2)])
    assert twice["f1"] == once["f1"]
    assert twice["recall"] <= 1
    assert twice["merged_spans"] == once["merged_spans"] + len(predicted)


def test_merging_leaves_touching_spans_and_other_techniques():
    spans = [TextSpan(0, 5, "A"), TextSpan(3, 8, "A"), TextSpan(8, 9, "A"), TextSpan(0, 9, "B")]
    assert merge_overlaps(spans) == [TextSpan(0, 8, "A"), TextSpan(8, 9, "A"), TextSpan(0, 9, "B")]


def test_the_other_figures():
    gold = [TextSpan(0, 10, "A"), TextSpan(0, 4, "B"), TextSpan(5, 6, "C")]
    scores = score([(gold, [TextSpan(0, 5, "A"), TextSpan(0, 4, "B")])])
    assert scores["per_technique"]["A"] == pytest.approx(
        {"precision": 1, "recall": 0.5, "f1": 2 / 3, "predicted": 1, "gold": 1}
    )
    assert scores["macro_f1"] == pytest.approx((2 / 3 + 1 + 0) / 3)
    assert scores["exact_f1"] == pytest.approx(0.4)
    assert scores["text_label_f1"] == pytest.approx(0.8)


def test_the_interval_holds_the_figure_and_narrows_with_more_texts():
    span = [TextSpan(0, 4, "A")]
    pairs = [(span, span), (span, [])] * 10
    few, many = score(pairs, interval=True), score(pairs * 20, interval=True)
    low, high = few["f1_interval"]
    assert low < many["f1_interval"][0] < few["f1"] < many["f1_interval"][1] < high


def test_no_texts():
    assert score([], interval=True)["f1_interval"] == [0, 0]


def test_a_match_needs_half_the_span_and_its_technique():
    spans = [TextSpan(0, 4, "A"), TextSpan(0, 4, "B"), TextSpan(2, 9, "A")]
    assert matches(spans, [TextSpan(2, 4, "A")]) == [True, False, False]


def test_a_fragment_earns_about_half_the_credit_of_the_whole_span():
    gold = [TextSpan(0, 100, "A"), TextSpan(200, 210, "A")]
    spans = [
        TextSpan(0, 100, "A"),
        TextSpan(0, 10, "A"),
        TextSpan(190, 210, "A"),
        TextSpan(0, 100, "B"),
    ]
    assert credits(spans, gold) == pytest.approx([1, 0.55, 0.75, 0])


def test_plain_tuples_score_as_text_spans_do():
    gold, predicted = [(0, 10, "A")], [(0, 3, "A"), [2, 5, "A"]]
    scores = score([(gold, predicted)])
    assert (scores["precision"], scores["recall"], scores["merged_spans"]) == (1, 0.5, 1)
