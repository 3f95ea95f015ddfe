"""These need the assets: set PROPAGANDA_ASSETS to their folder."""

import os
from collections import Counter

import pytest
import spacy

from scripts.data import assets, mixes, sources
from spacy_propaganda.formats.docs import count_snapped, record_to_doc
from spacy_propaganda.techniques import DEFINITIONS

pytestmark = pytest.mark.skipif(
    sources.ASSETS_VARIABLE not in os.environ, reason=f"{sources.ASSETS_VARIABLE} is not set"
)


def test_the_assets_are_as_declared(capsys):
    assets.main()
    assert "as declared" in capsys.readouterr().out


def test_every_training_span_survives_conversion():
    nlp, records = spacy.blank("en"), sources.semeval("training")
    docs = [record_to_doc(nlp, record) for record in records]
    assert sum(len(doc.spans["propaganda"]) for doc in docs) == 1498
    assert sum(map(count_snapped, records, docs)) == 14


def test_the_model_labelled_corpus_is_what_its_card_says():
    records = sources.model_labelled()
    assert len({record.id for record in records}) == len(records) >= 12_000
    assert all(0 <= s.start < s.end <= len(r.text) for r in records for s in r.spans)
    written = sources.model_labelled("written-*")
    texts = Counter(name for r in written for name in {span.technique for span in r.spans})
    assert texts.keys() == DEFINITIONS.keys() and min(texts.values()) >= 200


def test_nothing_scored_is_trained_on():
    gold = sources.gold()
    held_out = gold[::5]
    stages = mixes.long_stage(0) + mixes.gold_outside(0) + mixes.for_a_student(0)
    scored = held_out + sources.held_out_plain()
    assert not {record.text for record in stages} & {record.text for record in scored}
    articles = {a.id for a in sources.news(held_out=True) + sources.fold_articles()[::5]}
    assert not {str(record.id).split(":")[0] for record in stages} & articles
