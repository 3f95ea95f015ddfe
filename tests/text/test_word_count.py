import pytest

from spacy_propaganda.text.word_count import count_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", 0),
        ("!!! 😀 - ___", 0),
        ("They don't care—well-paid\nliars, all 3,000!", 7),
        ("@ann see https://example.org/a-b #vote", 4),
        ("Они снова лгут", 3),
        ("वे फिर झूठ बोलते हैं", 5),
        ("政府又在撒谎，NATO也是。", 6),
    ],
)
def test_words(text, words):
    assert count_words(text) == words
