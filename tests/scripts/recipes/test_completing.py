import numpy as np
import pytest

from scripts.data.human_labels import ANY_TECHNIQUE, TECHNIQUES
from scripts.recipes import completing
from scripts.recipes.runs import SOFT_TAGS
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.techniques import DEFINITIONS
from spacy_propaganda.text.batch import END, INSIDE, START
from tests import tiny

LOADED, SMEARS, DOUBT = map(list(DEFINITIONS).index, (tiny.LOADED, tiny.SMEARS, "Doubt"))


@pytest.fixture
def chances():
    chances = np.zeros((5, len(DEFINITIONS), 3))
    chances[:, LOADED, INSIDE] = [0, 0.4, 0.1, 0, 0.2]
    chances[:, SMEARS, INSIDE] = 0.1
    chances[:, DOUBT, INSIDE] = 0.01
    return chances


def test_a_technique_is_placed_where_the_model_suspects_it(chances):
    tags = completing.placed(chances, {tiny.LOADED, "Doubt"})[..., INSIDE]
    assert tags[:, LOADED] == pytest.approx([0, 1, 0.25, 0, 0.5])
    assert not tags[:, SMEARS].any()
    assert tags[:, DOUBT].max() == 0.01  # no place is made up


@pytest.mark.parametrize(
    ("place", "techniques", "expected"),
    [
        ((1, 2), {tiny.LOADED, tiny.SMEARS}, LOADED),
        ((0, 4), {tiny.LOADED, tiny.SMEARS}, SMEARS),
        ((1, 2), {"Doubt"}, DOUBT),
    ],
)
def test_a_span_gets_the_allowed_technique_that_fits_it_whole(chances, place, techniques, expected):
    tags, (start, end) = completing.named(chances, [place], techniques), place
    assert np.argwhere(tags[..., INSIDE] == 1).tolist() == [[i, expected] for i in range(*place)]
    assert tags[start, expected, START] == tags[end - 1, expected, END] == 1
    assert not tags[:start].any() and not tags[end:].any()


def test_offsets_become_words(chances, monkeypatch):
    spans, extra = [TextSpan(3, 8, ANY_TECHNIQUE)], {TECHNIQUES: {"Doubt"}}
    post = Record(0, "Це  не так, ні", spans, extra=extra | {SOFT_TAGS: chances * 255})
    monkeypatch.setattr(completing, "taught", lambda _, records, lang: records)
    (completed,) = completing.completed(None, [post], "xx")
    assert completed.extra[SOFT_TAGS][:, DOUBT, INSIDE].tolist() == [0, 255, 255, 0, 0]
    assert not completed.spans
