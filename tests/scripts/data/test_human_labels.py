"""These need the assets: set PROPAGANDA_ASSETS to their folder."""

import pytest

from scripts.data import human_labels, other_languages, sources
from spacy_propaganda.techniques import DEFINITIONS

pytestmark = pytest.mark.skipif(
    not (sources.assets() / "human-labelled").exists(), reason="the archives are missing"
)


@pytest.mark.parametrize(
    ("name", "texts", "spans"),
    [("wanlp", 556, 1171), ("armpro", 672, 1263), ("roman-urdu", 1030, 2577)],
)
def test_every_span_is_read(name, texts, spans):
    records = human_labels.read(name)
    assert (len(records), sum(len(record.spans) for record in records)) == (texts, spans)
    assert all(0 <= s.start < s.end <= len(r.text) for r in records for s in r.spans)


def test_sets_without_span_techniques_are_read_for_scoring():
    posts, sentences = human_labels.read("unlp-2025"), human_labels.read("slavic")
    assert (len(posts), sum(bool(post.spans) for post in posts)) == (3822, 2589)
    assert {s.extra["language"] for s in sentences if s.spans} == {"bg", "pl", "ru"}


def test_nothing_scored_is_trained_on():
    training = other_languages.human_labelled() + other_languages.fold_texts()
    scored = [record for name in human_labels.READERS for record in human_labels.scored(name)]
    assert {span.technique for record in training for span in record.spans} == DEFINITIONS.keys()
    training += other_languages.to_complete()
    assert not {r.extra["group"] for r in training} & {r.extra["group"] for r in scored}
    assert not {r.text for r in training} & {r.text for r in scored}
