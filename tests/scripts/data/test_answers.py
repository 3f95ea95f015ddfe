import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripts.data import answers
from spacy_propaganda.errors import InputError
from spacy_propaganda.records import TextSpan
from spacy_propaganda.techniques import DEFINITIONS

TEXT = " Swar is “war”. We won’t stop,\nwe won’t rest. #EndTheLies "


def test_every_technique_has_a_code():
    assert answers.CODES.keys() == DEFINITIONS.keys()


@pytest.mark.parametrize(
    ("text", "answer", "marked"),
    [
        (TEXT, "SM *", [TEXT.strip()]),
        (TEXT, 'LL,NC "war"', ["“war”", "“war”"]),
        (TEXT, "RE we won't ~all", ["We won’t", "we won’t"]),
        (TEXT, "RE WE WON'T ~2 | LL lies", ["we won’t", "Lies"]),
        (TEXT, "LL we", ["we"]),
        (TEXT, "LL stop, we", ["stop,\nwe"]),
        (TEXT, "FE stop ... rest", ["stop,\nwe won’t rest"]),
        (TEXT, "FE … is | SL rest. …", ["Swar is", "rest. #EndTheLies"]),
        ("So... what now", "DO So... what", ["So... what"]),
        ("谎言，又是谎言了", "RE 谎言 ~all", ["谎言", "谎言"]),
        ("هذا كَذِب", "LL كذب", ["كَذِب"]),
    ],
)
def test_fragments_are_placed(text, answer, marked):
    assert [text[span.start : span.end] for span in answers.parse(answer, text)] == marked


def test_a_whole_word_is_preferred():
    assert answers.parse("LL war", TEXT) == [TextSpan(10, 13, "Loaded Language")]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("LL peace | XX war", "`LL peace` is not in the passage; `XX war` has the unknown code"),
        ("LL", "needs a code, then a fragment"),
        ("LL war ~2", "only 1 occurrence"),
        ("FE Swar … won't", "more than one way"),
        ("FE rest … Swar", "not in the passage"),
    ],
)
def test_what_cannot_be_placed_is_reported(answer, message):
    with pytest.raises(InputError, match=message):
        answers.parse(answer, TEXT)


@given(st.lists(st.sampled_from(["we", "We", "will", "win!", "“it”", "да"]), min_size=1), st.data())
def test_written_spans_are_read_back(words, data):
    first = data.draw(st.integers(0, len(words) - 1))
    last = data.draw(st.integers(first, len(words) - 1))
    start, end = len(" ".join([*words[:first], ""])), len(" ".join(words[: last + 1]))
    text, spans = " ".join(words), [TextSpan(start, end, "Slogans")]
    assert answers.parse(answers.write(spans, text), text) == spans
