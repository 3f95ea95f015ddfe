import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin, Span, SpanGroup

from spacy_propaganda import select_spans
from spacy_propaganda.errors import InputError


@pytest.fixture
def doc():
    doc = spacy.blank("xx")('Those clowns called us "vile traitors"')
    spans = [Span(doc, 1, 2, "Smears"), Span(doc, 1, 2, "Doubt"), Span(doc, 5, 7, "Smears")]
    doc.spans["propaganda"] = SpanGroup(
        doc, spans=spans, attrs={"scores": np.array([0.3, 0.9, 0.6])}
    )
    return doc


def scores(spans):
    return [span._.propaganda_score for span in spans]


def test_spans_on_the_same_words_keep_their_own_scores_through_a_docbin(doc):
    [copy] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(doc.vocab)
    assert scores(copy.spans["propaganda"]) == [0.3, 0.9, 0.6]
    assert scores([copy[0:2]]) == [None]


def test_a_group_out_of_order_has_its_scores_and_a_changed_one_has_none(doc):
    spans = list(doc.spans["propaganda"])
    doc.spans["propaganda"] = SpanGroup(doc, spans=spans[::-1], attrs={"scores": [0.6, 0.9, 0.3]})
    assert scores(spans) == [0.3, 0.9, 0.6]
    doc.spans["propaganda"].append(doc[0:1])
    assert scores(spans) == [None] * 3
    with pytest.raises(InputError, match="no scores"):
        select_spans(doc, min_score=0.5)


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({"min_score": 0.6}, [0.9, 0.6]),
        ({"techniques": "Smears"}, [0.3, 0.6]),
        ({"techniques": ["Smears"], "quoted": False}, [0.3]),
        ({"keep": lambda span: len(span) > 1}, [0.6]),
        ({"min_score": 1}, []),
    ],
)
def test_selected_spans_keep_their_scores(doc, conditions, expected):
    chosen = select_spans(doc, **conditions)
    assert len(doc.spans["propaganda"]) == 3
    doc.spans["propaganda"] = chosen
    assert scores(doc.spans["propaganda"]) == expected
