import weakref

from spacy_propaganda.detection.picking import pick
from spacy_propaganda.records import Record, TextSpan


def record(text, *scored, **fields):
    return Record(text, text, [TextSpan(0, 1, *span) for span in scored], **fields)


def word(number):
    return "".join(chr(ord("a") + int(digit)) for digit in str(number))


def test_techniques_take_turns_with_their_least_sure_text():
    records = [record(word(n), ("Smears", 0.5 + n / 100)) for n in range(40)]
    records += [record("sure", ("Doubt", 0.99)), record("unsure", ("Doubt", 0.7))]
    assert [r.text for r in pick(reversed(records), 4)] == ["unsure", "a", "sure", "b"]


def test_every_fifth_has_no_span_whatever_the_order():
    records = [record(word(n), *[("Smears", 0.5)] * (n % 2)) for n in range(100)]
    picked = pick(records, 10)
    assert [bool(r.spans) for r in picked] == [True, True, True, True, False] * 2
    assert pick(reversed(records), 10) == picked


def test_copies_and_texts_that_teach_nothing_are_left_out():
    post = "These corrupt clowns will destroy our great nation, and nobody in the press will say so"
    copies = [post, f"RT @ann: {post[:-6]}…", f"{post.upper()}!! https://example.org/1"]
    records = [record(text, ("Smears", 0.5), ("Doubt", 0.5)) for text in copies]
    records += [record("😀 @bob"), record("Они лгут", unread_language="ru"), record("Fine")]
    assert [r.text for r in pick(records, 10)] == [post, "Fine"]


def test_memory_holds_no_more_than_the_candidates():
    alive = []

    def records():
        for number in range(500):
            alive.append(weakref.ref(made := record(word(number), ("Smears", number / 1000))))
            yield made
        assert sum(ref() is not None for ref in alive) == 5

    assert len(pick(records(), 5)) == 5
