import pytest
import spacy
from thinc.api import Adam

from spacy_propaganda.formats.docs import doc_spans
from spacy_propaganda.text.batch import Batch
from tests import tiny

NAME = "mrc_span_detector"


@pytest.fixture
def nlp(trained, tmp_path):
    """Screened by a copy of itself."""
    trained("one_pass").to_disk(tmp_path / "screen")
    nlp = spacy.load(tmp_path / "screen")
    screen = {"pipeline": str(tmp_path / "screen"), "component": NAME, "lowest_score": 0.5}
    nlp.get_pipe(NAME).cfg["screen"] = screen
    return nlp


def test_only_passages_with_a_hint_are_read_and_their_spans_stay(nlp, trained, monkeypatch):
    texts = ["the bus leaves at noon", tiny.SMEAR, "", "the bus leaves at noon", tiny.SMEAR]
    read, only = [], Batch.only
    monkeypatch.setattr(Batch, "only", lambda batch, some: read.extend(some) or only(batch, some))
    found = list(map(doc_spans, nlp.pipe(texts)))
    assert read == [1, 3]
    assert found[1] and found == list(map(doc_spans, trained("one_pass").pipe(texts)))


def test_a_screen_that_sees_nothing_leaves_no_spans(nlp):
    nlp.get_pipe(NAME).cfg["screen"]["lowest_score"] = 1.1
    assert not doc_spans(nlp(tiny.SMEAR))


def test_a_screen_is_saved_and_ends_with_further_training(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    saved = spacy.load(tmp_path / "saved")
    assert saved.get_pipe(NAME).cfg["screen"] == nlp.get_pipe(NAME).cfg["screen"]
    saved.update(tiny.examples(saved, tiny.OVERLAPPING), sgd=Adam(0.001))
    assert saved.get_pipe(NAME).cfg["screen"] is None
