"""These need the archives: set PROPAGANDA_ASSETS to their folder."""

from collections import Counter

import pytest

from scripts.data import archives, documents, pointers, real_labels, real_text, sources

pytestmark = pytest.mark.skipif(
    not (sources.assets() / "real-text").is_dir(), reason="the archives are not in the assets"
)


def held_out_passages():
    return list(map(pointers.follow, pointers.read_rows(pointers.REAL / "held-out-passages.jsonl")))


def test_the_archives_are_as_declared():
    for name, archive in archives.declared().items():
        assert archives.digest(archives.read(name)) == archive["digest"]


def test_every_label_finds_its_text():
    passages = real_labels.all_labelled(None) + real_labels.translations()
    assert len(passages) >= 11_880
    assert all(0 <= s.start < s.end <= len(p.text) for p in passages for s in p.spans)


def test_the_held_out_passages_are_balanced():
    english = [p.extra for p in held_out_passages() if p.extra["language"] == "en"]
    cells = Counter((p["genre"], real_text.held_out_groups()[p["group"]]) for p in english)
    assert list(cells.values()) == [50] * 20
    languages = Counter(p.extra["language"] for p in held_out_passages())
    assert sorted(languages.values()) == [65] * 12 + [1000]


def test_nothing_held_out_is_trained_on():
    held_out, training = held_out_passages(), real_labels.training_passages(None)
    assert not {p.text for p in held_out} & {p.text for p in training}
    assert not {p.extra["group"] for p in training} & real_text.held_out_groups().keys()


def test_half_of_ntrex_is_kept_for_parallel_sentences():
    groups = {document.group for document in documents.read("ntrex").values()}
    assert 2 * len(groups & real_text.held_out_groups().keys()) >= len(groups) == 123
    assert {len(sentence) for sentence in real_text.parallel_sentences()} == {13}
