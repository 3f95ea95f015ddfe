import random

from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.training.batching import batch_by_length
from spacy_propaganda.training.tuning import (
    Candidate,
    Tuning,
    almost_never_right,
    find_candidates,
    fit_tuning,
    predict,
)
from tests import tiny


def test_tuning_keeps_the_spans_that_tend_to_be_right():
    gold = [Record(i, "x" * 20, [TextSpan(0, 5, "A")]) for i in range(100)]
    raw = [Candidate(0, 5, "A", 0.2, 5, 1), Candidate(6, 9, "B", 0.6, 3, 1)]
    tuning = fit_tuning(gold, [raw] * 100, ["A", "B"])
    (kept,) = tuning.apply(raw)
    assert kept[:3] == (0, 5, "A") and kept.score > 0.8


def test_batches_hold_every_text_once_within_their_limits():
    random.seed(0)
    texts = [[i] * random.randint(1, 60) for i in range(1500)]
    batches = list(batch_by_length(words=100, max_texts=8)(texts))
    assert sorted(text for batch in batches for text in batch) == texts
    assert all(len(batch) <= 8 and sum(map(len, batch)) <= 100 for batch in batches)


def test_a_pipeline_gives_the_very_scores_that_its_tuning_was_fitted_for(backbone):
    nlp = tiny.overfit(tiny.build("one_pass", backbone), steps=60)
    records = [Record(0, tiny.SMEAR.replace(" ", " \r\n   ")), Record(1, ""), *tiny.OVERLAPPING]
    raw = find_candidates(nlp, records)
    tuning = Tuning(list(tiny.QUERIES), [0.0, 1.0, -1.0, -1.0, 0.5, 0.0, 0.0, 0.0], 0.1)
    tuning.install(nlp)
    assert raw[0] and list(map(sorted, predict(nlp, records))) == list(map(tuning.apply, raw))


def test_only_a_label_that_often_fires_wrongly_is_muted():
    gold = [Record(i, "x" * 20, [TextSpan(0, 5, "A")]) for i in range(12)]
    predicted = [[TextSpan(0, 5, "A"), TextSpan(0, 5, "B")]] * 11 + [[TextSpan(0, 5, "C")]]
    assert almost_never_right(gold, predicted) == ["B"]
