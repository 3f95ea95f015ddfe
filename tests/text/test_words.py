import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_propaganda.formats.docs import blank_pipeline
from spacy_propaganda.text.words import read_words

LINK = "https://example.org/vile-clowns?a=1&b=2"
PIPELINES = [spacy.blank("en"), blank_pipeline("en"), blank_pipeline("xx")]


@pytest.mark.parametrize("nlp", PIPELINES)
@pytest.mark.parametrize(
    "text", ["Read [this]({}) now", "Read this:{}, now", '<a href="{}">now', "请看{}，小丑 now"]
)
def test_a_link_is_one_word_whatever_it_is_glued_to(nlp, text):
    spellings = read_words(nlp(text.format(LINK))).spellings
    assert any(LINK in word for word in spellings)
    assert spellings[-1].endswith("now")


def test_punctuation_after_a_link_stays_with_the_sentence():
    spellings = read_words(PIPELINES[1](f"See this:{LINK}. Awww.You/clowns")).spellings
    assert spellings == ["See", "this", ":", LINK, ".", "Awww", ".", "You", "/", "clowns"]


@given(st.lists(st.sampled_from([LINK, "www.", "http://", *"a /.-(]中\n"])).map("".join))
def test_joining_links_loses_no_character(text):
    for nlp in PIPELINES:
        assert "".join(read_words(nlp(text)).spellings) == "".join(text.split())
