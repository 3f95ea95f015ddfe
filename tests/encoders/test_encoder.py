import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from spacy_propaganda.encoders.encoder import build_encoder
from spacy_propaganda.encoders.torch_backbone import BATCH_LIMITS
from spacy_propaganda.errors import InputError
from spacy_propaganda.text.passages import Reading, split_passages
from spacy_propaganda.text.stand_ins import default_table
from spacy_propaganda.text.wordpieces import Wordpieces

NLP = spacy.blank("en")


@pytest.fixture(scope="module")
def pieces(backbone):
    tokenizer = Tokenizer.from_file(f"{backbone}/tokenizer.json")
    return Wordpieces(
        tokenizer.to_str(), window=24, recase=True, short_links=True, stand_ins=default_table()
    )


def windows(pieces, text, query=None):
    (passage,) = split_passages(NLP(text))
    return pieces.windows(Reading(passage, query))


def spelt(pieces, text, query=None):
    return " ".join(map(pieces.tokenizer.id_to_token, windows(pieces, text, query)[0].ids))


@given(
    st.lists(st.sampled_from(["the", "mayor", "xyz", "q" * 40, "!"]), min_size=1, max_size=150),
    st.sampled_from([None, "an attack", "vile " * 50]),
)
def test_each_word_is_picked_once_at_its_first_piece(pieces, words, query):
    result = windows(pieces, " ".join(words), query)
    picked = np.concatenate([window.ids[window.picks] for window in result]).tolist()
    assert picked[1:] == [pieces.ids(word)[0] for word in words]
    assert max(len(window.ids) for window in result) <= 24


def test_every_window_holds_the_query(pieces):
    result = windows(pieces, "the town " * 40, "an attack")
    assert len(result) > 3
    for window in result:
        assert window.ids[1:3].tolist() == pieces.ids("an attack")
        assert window.type_ids.tolist() == [0] * 4 + [1] * 20


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("THEY WILL DESTROY PARIS", "They will destroy Paris"),
        ("the US will DESTROY us", "the U ##S will destroy us"),
        ("the town \r\nTHE BUS\r\n\r\n  us\n", "the town / The bus | us"),
    ],
)
def test_what_the_model_sees(pieces, text, expected):
    assert spelt(pieces, text) == f"[CLS] {expected} [SEP]"


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Donald Trump's a crook", "Hillary's a crook"),
        ("DEMOCRATS LIE, THE GOP STEALS", "REPUBLICANS LIE, THE DNC STEALS"),
        ("vile liberals love George Bush", "vile conservatives love biden"),
        ("@mayor lies https://t.co/a1B2c3", "@a_crook_1 lies http://example.org/the/town?bus=1"),
    ],
)
def test_the_side_that_is_named_does_not_show(pieces, text, other):
    assert spelt(pieces, text) == spelt(pieces, other)


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Trump attacks Biden", "Trump attacks Trump"),
        ("TRUMP\nBIDEN", "TRUMP"),
        ("a bush", "a Bush"),
        ("the bill Trump signed", "the Trump signed"),
    ],
)
def test_all_else_about_names_shows(pieces, text, other):
    assert spelt(pieces, text) != spelt(pieces, other)


@pytest.mark.parametrize(
    "text", ["a trump card", "HIS TRUMP CARD", "a RABBIT WARREN", "a warren", "Santa Cruz"]
)
def test_an_ordinary_word_is_no_politician(pieces, text):
    assert "O ##b ##a" not in spelt(pieces, text) and "O ##b ##a" in spelt(pieces, "a trump fan")


def test_every_word_of_a_full_name_picks_its_stand_in(pieces):
    (window,) = windows(pieces, "Joe Biden is vile")
    first_pieces = [pieces.ids(word)[0] for word in ("Obama", "Obama", "is", "vile")]
    assert window.ids[window.picks[1:]].tolist() == first_pieces


def test_special_tokens_in_a_text_are_text(pieces):
    assert pieces.tokenizer.token_to_id("[SEP]") not in pieces.ids("a [SEP] b")


def test_forward_batches_are_bounded_and_every_word_gets_a_vector(backbone):
    encoder = build_encoder(name=backbone).initialize()
    sizes = []
    encoder.shims[0].module.register_forward_pre_hook(lambda _, args: sizes.append(args[0].numel()))
    doc = NLP("the town " * 3000)
    vectors, empty = encoder.predict([doc, NLP("")])
    assert vectors.shape == (6000, 32) and empty.shape == (0, 32)
    assert np.abs(vectors).sum(axis=1).min() > 0
    assert len(sizes) > 1 and max(sizes) <= BATCH_LIMITS["cpu"][0]
    assert not doc.user_data and not doc.tensor.size


def test_a_missing_backbone_is_named(tmp_path):
    with pytest.raises(InputError, match="Cannot load the backbone .* network connection"):
        build_encoder(name=str(tmp_path / "nowhere")).initialize()


def test_a_window_too_large_for_the_backbone(backbone):
    with pytest.raises(InputError, match="at most 128 wordpieces"):
        build_encoder(name=backbone, window=512).initialize()
