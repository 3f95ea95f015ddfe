from textwrap import fill

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_propaganda.text.batch import Batch
from spacy_propaganda.text.passages import LONGEST_SENTENCE, PASSAGE_WORDS, split_passages
from spacy_propaganda.text.sentences import sentence_starts
from spacy_propaganda.text.words import BLANK_LINE, LINE, read_words

NLP = spacy.blank("en")


def read(text):
    return [(passage.spellings, passage.gaps) for passage in split_passages(NLP(text))]


@pytest.mark.parametrize(
    ("lang", "text", "openers"),
    [
        ("en", 'Mr. Hill paid 3.5 million. "Why?" she asked. (Nobody knew.) So', ['"', "(", "So"]),
        ("en", "well... maybe not. all in lower case?! Yes", ["all", "Yes"]),
        ("zh", "他走了。「为什么？」她问。", ["「", "她"]),
        ("hi", "वह गया। फिर आया।", ["फिर"]),
        ("ar", "لماذا؟ لا أعرف", ["لا"]),
    ],
)
def test_sentence_ends(lang, text, openers):
    words = read_words(spacy.blank(lang)(text))
    assert [words.spellings[i] for i in sentence_starts(words)] == openers


@given(st.lists(st.integers(1, 60), min_size=5, max_size=30), st.integers(20, 90))
def test_a_long_text_is_read_in_whole_sentences_whatever_its_line_breaks(lengths, width):
    sentences = [f"The{' town' * length}." for length in [60, 60, *lengths]]
    passages = read(" ".join(sentences))
    assert passages == read("\r\n\r\n".join(sentences)) == read(fill(" ".join(sentences), width))
    assert sum(len(words) for words, _ in passages) == sum(lengths) + 120 + 2 * len(sentences)
    for words, _ in passages:
        assert words[0] == "The" and words[-1] == "." and len(words) <= PASSAGE_WORDS


def test_a_text_just_too_long_leaves_no_stub():
    assert [len(words) for words, _ in read("It is so. " * 31)] == [60, 64]


def test_line_breaks_show_in_a_meme_and_after_a_heading():
    assert read("THEY LIE.\nWE PAY\n\nWHY")[0][1][3:] == [LINE, 1, BLANK_LINE]
    assert read("Title\n\n" + "It is so. " * 40)[0][1][1] == BLANK_LINE


def test_a_text_without_full_stops_is_cut_at_its_lines_or_at_a_limit():
    assert {len(words) for words, _ in read(("the town " * 20 + "\n") * 9)} == {120}
    assert max(len(words) for words, _ in read("the town " * 2000)) == LONGEST_SENTENCE


def test_repeats_are_counted_over_the_whole_text_and_in_no_other():
    text = "Build the wall. " + "It is so. " * 60 + "Build the WALL, a wall."
    batch = Batch([NLP(text), NLP(""), NLP("wall")])
    counts = batch.recurrences.tolist()
    assert counts[:3] == [[1, 0, 1, 0], [0, 0, 1, 0], [2, 0, 1, 0]]
    assert counts[-8:-5] == [[1, 1, 1, 1], [0, 0, 1, 1], [2, 1, 1, 1]]
    assert counts[-3][:2] == [2, 2] and counts[-1] == counts[5] == [0] * 4
    parts = [part for _, part in batch.parts(100)]
    assert len(parts) > 1 and [row for p in parts for row in p.recurrences.tolist()] == counts
