"""These need the assets: set PROPAGANDA_ASSETS to their folder."""

import json
import os

import pytest
import spacy

from scripts.data import assets, labellers, mixes, parts, sources
from scripts.evaluation.real import answered_twice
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
    card = json.loads((sources.CORPUS.parent / "metrics" / "corpus.json").read_bytes())
    records = sources.model_labelled()
    assert len({record.id for record in records}) == len(records)
    assert all(0 <= s.start < s.end <= len(r.text) for r in records for s in r.spans)
    assert labellers.describe() == card
    assert card["written"].keys() == DEFINITIONS.keys() and min(card["written"].values()) >= 350


def test_nothing_scored_is_trained_on():
    stages = mixes.long_stage(0) + mixes.gold_memes_outside(0) + mixes.articles_outside(0)
    scored = sources.gold()[::5] + [passage for passage, _ in answered_twice(None)]
    assert not {record.text for record in stages} & {record.text for record in scored}
    articles = sources.news(held_out=True) + sources.fold_articles()[::5]
    assert not {str(record.id).split(":")[0] for record in stages} & {a.id for a in articles}
    groups = {passage.extra["group"] for passage, _ in answered_twice(None)}
    assert not {record.extra.get("group") for record in stages} & groups
    sentences = {line.text for line in parts.lines(articles) if len(line.text.split()) >= 8}
    assert not {line.text for line in parts.lines(stages)} & sentences
