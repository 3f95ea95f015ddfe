"""The parts of teaching. tests/cli/test_train_from.py has the whole."""

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_propaganda.pipeline.targets import build_targets
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.techniques import DEFINITIONS
from spacy_propaganda.training import coverage, parts, recalibration
from spacy_propaganda.training.held_out import split
from spacy_propaganda.training.rehearsal import rehearsal_texts, with_own_answers
from spacy_propaganda.training.tuning import Candidate, Tuning
from tests import tiny

KNOWN = list(DEFINITIONS)
ENGLISH = spacy.blank("en")


def marked(*labels, text="some words"):
    return Record(text, text, [TextSpan(0, 4, label) for label in labels])


@pytest.mark.parametrize(
    ("used", "is_the_pipelines", "covered"),
    [
        (["Mine"], False, ["Mine"]),
        (KNOWN[:1], True, KNOWN[:1]),
        (KNOWN[:3], False, KNOWN[:3]),
        (KNOWN[:3], True, KNOWN),
        ([*KNOWN[:6], "Mine"], False, [*KNOWN, "Mine"]),
    ],
)
def test_what_a_file_was_labelled_for(used, is_the_pipelines, covered):
    record = marked(*used)
    found = [span._replace(end=4 if is_the_pipelines else 9, score=0.5) for span in record.spans]
    assert coverage.labelled_for([record], KNOWN, lambda _: [found]) == set(covered)


def test_a_record_keeps_what_it_declares_as_unlabelled():
    record = Record(1, "text", unlabelled=("a",))
    assert coverage.limited_to(record, ["a", "b"], ["a", "b", "c"]).unlabelled == ("a", "c")


@given(st.integers(0, 1000))
def test_a_rare_new_label_is_on_both_sides_and_a_text_on_one(seed):
    records = [marked("new" if i < 10 else "old", text=f"text {i}") for i in range(100)] * 2
    training, held_out = split(records, 0.2, seed, ["new"])
    assert (len(training), len(held_out)) == (160, 40)
    assert sum(record.spans[0].technique == "new" for record in held_out) == 4
    assert not {record.text for record in training} & {record.text for record in held_out}


@given(st.lists(st.tuples(st.integers(0, 9000), st.integers(1, 400)), max_size=5))
def test_a_long_text_is_cut_without_loss(places):
    text = "The bus leaves at noon. " * 400
    spans = [TextSpan(start, start + length, str(i)) for i, (start, length) in enumerate(places)]
    cut = list(parts.in_parts(ENGLISH, [Record(1, text, spans), Record(2, " ")]))
    assert len(cut) > 3 and "".join(part.text for part in cut) == text
    for start, end, label, _ in spans:
        pieces = [p.text[s.start : s.end] for p in cut for s in coverage.only(p.spans, [label])]
        assert "".join(pieces) == text[start:end]


def test_only_a_pipeline_that_reads_english_rehearses_it():
    assert 500 <= len(" ".join(rehearsal_texts(ENGLISH, 500, 0)).split()) < 600
    assert not rehearsal_texts(spacy.blank("de"), 500, 0)
    several = spacy.blank("xx", meta={"languages": ["de", "en"]})
    assert rehearsal_texts(several, 500, 0)


@pytest.mark.parametrize("system", ["one_pass", "crf"])
def test_the_pipeline_answers_only_where_the_user_did_not(trained, system):
    nlp = trained(system)
    record = Record(1, tiny.SMEAR, [TextSpan(0, 3, "Mine")], unlabelled=(tiny.LOADED, "Other"))
    labels = [*tiny.QUERIES, "Mine", "Other"]
    component = nlp.pipeline[0][1]
    (example,) = with_own_answers(nlp, component, [record], labels)
    batch = component.make_batch([example.predicted])
    _, tags, known = build_targets(batch, [example], component.key, labels)
    assert np.argwhere(tags[..., 0] > 0.5).tolist() == [[0, 3], [4, 0]]  # "the" and "vile"
    assert known.all(axis=0).tolist() == [True, True, True, True, False]


def test_a_known_label_is_refitted_only_on_many_spans():
    held_out = [marked("few", "new")] * 99 + [marked("many")] * 100
    assert recalibration.labels_to_fit(held_out, ["new"]) == ["many", "new"]


def test_a_timid_new_label_is_lifted_over_the_threshold():
    tuning = Tuning(["old", "new"], recalibration.extended(None, ["old", "new"]), 0.25)
    raw = [[Candidate(0, 4, label, 0.1, 15, 25) for label in tuning.labels]] * 10
    assert not tuning.apply(raw[0])
    fitted = recalibration.refitted(tuning, [marked("old", "new")] * 10, raw, ["new"])
    assert [span.technique for span in fitted.apply(raw[0])] == ["new"]


@pytest.mark.parametrize(("fresh", "is_found"), [(["hard"], True), ([], False)])
def test_a_new_label_need_be_right_less_often_than_a_known_one(fresh, is_found):
    tuning = Tuning(["hard"], recalibration.extended(None, ["hard"]), 0.35)
    raw = [[Candidate(0, 4, "hard", 0.6, 15, 25)]] * 400
    held_out = [marked("hard"), marked(), marked(), marked()] * 100
    assert bool(recalibration.refitted(tuning, held_out, raw, fresh).apply(raw[0])) == is_found
