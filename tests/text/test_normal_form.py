import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_propaganda.text.normal_form import normal_form
from spacy_propaganda.text.tokenizer import make_sturdy
from spacy_propaganda.text.words import read_words

STOCK, STURDY = spacy.blank("en"), spacy.blank("en")
make_sturdy(STURDY)
ODD = ["&amp;", "&nbsp;", "&#10;", "&", "\u200b", "𝗰", "ﬁ", "о", " ", "\n", "a", "n't", "!" * 300]
TEXTS = st.lists(st.sampled_from(ODD) | st.text(max_size=3), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("disguised", "plain"),
    [
        ("𝐓𝐡𝐞𝐲 𝖉𝖔𝖓'𝖙 ⓒⓐⓡⓔ, ｌｉａｒｓ！", "They don't care, liars!"),
        ("🅻🅸🅰🆁 ᴛʀᴀɪᴛᴏʀ l\u0336i\u0336e\u0336", "liar traitor lie"),
        ("Hе is а сор, thеy sаy", "He is a cop, they say"),
        ("&quot;We don&#39;t&quot; &amp;amp; they&nbsp;do", '"We don\'t" & they do'),
        ("\ufeffvi\u200dle \u200b cro\xadok!\u200b", "vile crook!"),
        ("“We don’t”", '"We don\'t"'),
    ],
)
def test_a_disguised_text_is_read_as_the_plain_one(disguised, plain):
    assert read_words(STURDY(disguised))[1:3] == read_words(STOCK(plain))[1:3]


@pytest.mark.parametrize(
    "text", ["Это сор, а не CNN", "сор", "Το ΝΑΤΟ και η ΕΕ", "R&D; a&copy=1 Tom™ ½…", "你好。"]
)
def test_what_is_no_disguise_stays(text):
    assert normal_form(text).text == text


@pytest.mark.parametrize("text", ["ВСЕ ТАК! https://t.co/a", "Це для усiх людей", "Жил в CCCР"])
def test_cyrillic_stays_beside_a_link_and_with_a_stray_latin_letter(text):
    assert normal_form(text).text == text


def test_entities_are_read_whatever_the_tokenizer():
    assert read_words(STOCK("𝗹𝗶𝗲𝘀 &amp; more")).spellings == ["lies", "&", "more"]


@given(TEXTS)
def test_the_text_stays_the_users(text):
    normal = normal_form(text)
    assert list(normal.places) == sorted(normal.places) and len(normal.places) == len(text) + 1
    assert normal.places[-1] == len(normal.text)
    assert STURDY(text).text == text


def test_a_long_run_is_cut_and_the_rest_is_tokenised_as_ever():
    words = [token.text for token in STURDY(f"They don't care{'!' * 1000} at all")]
    assert words == ["They", "do", "n't", "care", *"!" * 1000, "at", "all"]
    assert max(map(len, STURDY("x" * 1000))) == 64


def test_the_tokenizer_is_saved_with_a_users_rules(tmp_path):
    nlp = spacy.blank("en")
    nlp.tokenizer.add_special_case("gimme", [{"ORTH": "gim"}, {"ORTH": "me"}])
    make_sturdy(nlp)
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert [token.text for token in copy("𝗴𝗶𝗺𝗺𝗲")] == ["𝗴𝗶𝗺", "𝗺𝗲"]


def test_a_language_with_a_segmenter_keeps_it():
    config = {"nlp": {"tokenizer": STURDY.config["nlp"]["tokenizer"]}}
    assert len(spacy.blank("zh", config=config)("你好世界")) == 4
