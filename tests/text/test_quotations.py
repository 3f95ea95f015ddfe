import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_propaganda.records import TextSpan
from spacy_propaganda.text.quotations import quotations, quoted

FILLER = "The council met again. " * 100


@pytest.mark.parametrize(
    "marked",
    [
        'He said ["they lie"] and left.',
        'He said [“they lie,”] then [“we win."] Fine.',
        "She called it ['a sham'] and [‘the workers’ loss’], didn't she?",
        "['We don't trust 'em,'] he said of the miners' union.",
        "Il parle d’[« une honte »] et de [«\xa0mensonges\xa0»].",
        "Er sagte: [„Sie lügen“], dann [»nie wieder«] und [‚nein‘].",
        "他说：[“他们在撒谎。”]然后说[「不行」]。",
        'قال ["إنهم يكذبون"] و["لن نقبل"].',
        "Он сказал: [«Это «реформа» для воров»].",
        '["They said "never" to us,"] he said.',
        "[``Old style,''] he wrote.",
        '["First paragraph.\n\n"Second one.\n"The last."] So he said.',
        '["One sentence.\nAnd another."] So he said.',
        '["...and so on"]',
        '["A 5" nail is enough,"] he said.',
        'A 5" nail, a 6\'2" man and a 12" record.',
        "Rock 'n' roll in the '90s was the kids' choice, 'cause it's loud.",
        'A "stray mark. Then ["a real one"] and more.',
        'A "stray mark.\n\nPlain words.\n\n["A real one."]',
        "A 'stray mark.\n\nThe miners' union met.",
        f'A "stray mark. {FILLER} And another."',
    ],
)
def test_quotations_are_those_in_brackets(marked):
    text = marked.replace("[", "").replace("]", "")
    expected = [part.split("]")[0] for part in marked.split("[")[1:]]
    assert [text[start:end] for start, end in quotations(text)] == expected


def test_a_span_is_quoted_if_most_of_it_is():
    text = 'The so-called "experts" are "vile liars", he said.'
    fragments = ['so-called "experts"', "experts", 'are "vile liars"', "he said", text]
    spans = [TextSpan(text.index(f), text.index(f) + len(f), "Doubt") for f in fragments]
    assert quoted(text, spans) == [False, True, True, False, False]


@given(st.text("as5 .\n\"'“”„’«»「」"))
def test_any_span_is_quoted_as_its_characters_are(text):
    inside = [index for start, end in quotations(text) for index in range(start, end)]
    assert inside == sorted(set(inside))
    spans = [TextSpan(start, len(text), "Doubt") for start in range(len(text))]
    assert quoted(text, spans) == [
        2 * sum(index >= span.start for index in inside) > span.end - span.start for span in spans
    ]
