import pytest

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.annotations import notes as note
from spacy_propaganda.formats.annotations.fragments import find_fragment


def fragments(records):
    return [record.text[span.start : span.end] for record in records for span in record.spans]


def quoting(text, start, end, fragment):
    span = {"start": start, "end": end, "technique": "Doubt", "text": fragment}
    return {"text": text, "labels": [span]}


@pytest.mark.parametrize(
    ("start", "unit"), [(15, None), (12, "code points"), (10, "graphemes")], ids=str
)
def test_doccano_s_counting_is_told_from_the_words(read, start, unit):
    records, notes = read(
        {"text": "🇫🇷😀 Look:\r\n corrupt clowns!", "label": [[start, start + 7, "X"]]}
    )
    assert fragments(records) == ["corrupt"]
    assert notes == ({note.RECOUNTED.format(unit=unit): 1} if unit else {})


def test_one_counting_holds_for_the_whole_file(read):
    either = {"text": "😀😀😀😀 big fat cat", "label": [[9, 12, "X"]]}
    in_code_points = {"text": "😀 corrupt", "label": [[2, 9, "X"]]}
    assert fragments(read(either)[0]) == ["big"]
    assert fragments(read(either, in_code_points)[0]) == ["fat", "corrupt"]


def test_a_sloppy_span_does_not_change_the_counting(read):
    good, sloppy = ({"text": "😀 vile liars", "label": [[a, a + 4, "X"]]} for a in (3, 2))
    assert fragments(read(sloppy, good)[0]) == [" vil", "vile"]


def test_text_without_spaces_keeps_the_tool_s_own_counting(read):
    assert fragments(read({"text": "😀他们，骗子都在", "label": [[4, 6, "X"]]})[0]) == ["，骗"]


@pytest.mark.parametrize("start", [8, 12], ids=["code points", "UTF-16"])
def test_the_fragment_tells_the_counting_of_a_repeated_word(read, start):
    (record,), notes = read(quoting("😀😀😀😀 no no, no no", start, start + 3, "no,"))
    assert record.spans[0][:2] == (8, 11)
    assert not notes


def test_label_studio_s_quoted_line_breaks_agree_with_the_text(read):
    records, notes = read(quoting("a vile\r\nliar", 2, 12, "vile\\n\\nliar"))
    assert (fragments(records), notes) == (["vile\r\nliar"], {})


@pytest.mark.parametrize(
    ("row", "place", "noted"),
    [
        (quoting("vile liars", 0, 4, "liars"), (5, 10), note.PLACED),
        (quoting("vile liars", 50, 55, "liars"), (5, 10), note.PLACED),
        (quoting("vile liars", None, None, "liars"), (5, 10), note.PLACED),
        (quoting("liars and liars.", 11, 16, "liars"), (10, 15), note.PLACED),
        (quoting("liars and liars.", 6, 9, "liars"), (6, 9), note.FRAGMENTS),
        (quoting("vile liars", 0, 4, "absent"), (0, 4), note.FRAGMENTS),
        (quoting("vile liars", 5, 11, "liars"), (5, 10), note.CLIPPED),
    ],
)
def test_a_fragment_wins_where_its_place_is_clear(read, row, place, noted):
    (record,), notes = read(row)
    assert (record.spans[0][:2], notes) == (place, {noted: 1})


@pytest.mark.parametrize(
    ("text", "typed", "place"),
    [
        ("believe the lie", "lie", (12, 15)),
        ("Liar! a liar", "liar", (8, 12)),
        ("DON’T\n  TRUST them", " don't trust ", (0, 13)),
        ("a (so-called) [x]", "(so–called) [x]", (2, 17)),
        ("#StopTheSteal", "Steal", (8, 13)),
    ],
)
def test_a_typed_fragment_is_found(text, typed, place):
    assert find_fragment(text, typed) == place


@pytest.mark.parametrize(("text", "typed"), [("ha ha ha", "ha ha"), ("骗子，是骗子们", "骗子")])
def test_an_ambiguous_fragment_is_refused_with_its_places(text, typed):
    with pytest.raises(InputError, match=r"more than once in its text, at 0, \d\."):
        find_fragment(text, typed)
