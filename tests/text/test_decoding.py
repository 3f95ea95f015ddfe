import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_propaganda.heads.calibration import Evidence, calibrate, fit_calibration
from spacy_propaganda.text.batch import Spans, tag_words
from spacy_propaganda.text.decoding import decode_tags


def rows(spans):
    return sorted(zip(*(column.tolist() for column in spans[:3])))


@given(st.integers(0, 10_000), st.lists(st.integers(1, 12), min_size=1, max_size=4))
def test_spans_stay_in_their_passage_and_never_overlap_their_own_label(seed, lengths):
    bounds = np.cumsum([0, *lengths])
    spans = decode_tags(np.random.default_rng(seed).random((bounds[-1], 3, 3)) ** 2, bounds)
    taken = np.zeros((bounds[-1], 3), int)
    for start, end, label, score in zip(*spans):
        assert start < end and 0 < score <= 1
        assert not ((start < bounds) & (bounds < end)).any()
        taken[start:end, label] += 1
    assert taken.max() <= 1


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(1, 3), st.integers(1, 200)), max_size=6))
def test_certain_tags_give_back_their_spans(layout):
    gold, free = [], [0, 0]
    for label, gap, length in layout:
        gold.append((free[label] + gap, free[label] + gap + length, label, 1.0))
        free[label] += gap + length
    spans, words = Spans.from_rows(gold), max(free) + 1
    assert rows(decode_tags(tag_words(spans, words, 2), np.array([0, words]))) == rows(spans)


def test_calibration_learns_the_true_rate_by_label_and_length():
    random = np.random.default_rng(0)
    raw, labels = random.uniform(0.05, 0.95, 8000), random.integers(2, size=8000)
    lengths, passages = random.choice([5, 80], size=8000), random.choice([10, 100], size=8000)
    chance = raw**2 / (1 + labels) / (1 + (lengths > 5)) / (1 + (passages > 10))
    evidence = Evidence(labels, raw, lengths, passages)
    weights = fit_calibration(evidence, random.random(8000) < chance, 2)
    assert np.abs(calibrate(evidence, weights) - chance).mean() < 0.04
