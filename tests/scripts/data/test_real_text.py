"""From documents to sheets, answers and training records, on documents of our own."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from scripts.data import cutting, documents, drawing, pointers, real_labels, real_text, sheets
from scripts.data.documents import Document
from spacy_propaganda.errors import InputError
from spacy_propaganda.records import Record, TextSpan

HELD = "The bridge over the river will close for three weeks in May."
TEXTS = {
    "ppn/speech": "These clowns wrecked it.\r\n\r\nWe will win,  and we will rest.\nGood night.",
    "ppn/held": f"{HELD}\nBuses will take the long way round the lake.",
    "ppn/retweet": f"RT @town: {HELD.upper()} https://example.org/1",
    "ppn/reprint": f"{'Other news came first that day. ' * 9}{HELD}",
    "ppn/fresh": "The library opens an hour later on Mondays.",
}
DOCUMENTS = {id: Document(id, "news", "en", text, id) for id, text in TEXTS.items()}


@pytest.fixture(autouse=True)
def real(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "read", lambda source: DOCUMENTS if source == "ppn" else {})
    monkeypatch.setattr(pointers, "REAL", tmp_path / "real")
    row = pointers.point_to(cutting.passages(DOCUMENTS["ppn/held"])[0]) | {"language": "en"}
    pointers.write_rows(pointers.REAL / "held-out-passages.jsonl", [row])
    halves = {"calibration": [], "scored": ["ppn/held"]}
    (pointers.REAL / "held-out-groups.json").write_text(json.dumps(halves))
    caches = (real_text.held_out_groups, real_text.held_out_repeats)
    for cached in caches:
        cached.cache_clear()
    yield
    for cached in caches:
        cached.cache_clear()


@pytest.fixture
def take(tmp_path):
    def run(passages, answer, *options, folder="training"):
        sheet, file = tmp_path / "sheet.txt", tmp_path / "answers.txt"
        sheets.write_sheet(sheet, [("single passages", passages)], folder)
        file.write_text(answer, encoding="utf-8")
        return CliRunner().invoke(sheets.app, ["take", str(sheet), str(file), *options])

    return run


def cut(*names):
    return [passage for name in names for passage in cutting.passages(DOCUMENTS[f"ppn/{name}"])]


def marked(records):
    return [[record.text[span.start : span.end] for span in record.spans] for record in records]


def test_answers_become_pointers_and_go_back_into_their_document(take):
    assert take(cut("speech"), "1 NC clowns\n2 RE we will ~all\nread 1-3").exit_code == 0
    assert "clowns" not in (pointers.REAL / "training/sheet.jsonl").read_text()
    passages = real_labels.training_passages()
    assert marked(passages) == [["clowns"], ["We will", "we will"], []]
    [whole] = real_labels.join_whole_documents(passages)
    assert whole.text == TEXTS["ppn/speech"]
    assert marked([whole]) == [["clowns", "We will", "we will"]]
    assert real_labels.join_whole_documents(passages[:2]) == passages[:2]


@pytest.mark.parametrize(
    ("answer", "kept", "report"),
    [
        ("read 1-2", 2, "Read 2 of 3; 0 to mend"),
        ("1 skip\nread 1-3", 2, "0 to mend"),
        ("1 NC jokers\nread 1-3", 2, "1: `NC jokers` is not in the passage"),
        ("1 NC jokers\nread 1-3\n1 NC clowns", 3, "0 to mend"),
        ("3 SL *\nread 1-2", 2, "3: has an answer, but no `read` line"),
        ("read 1-4", 0, "neither an answer nor a range"),
    ],
)
def test_only_what_was_read_and_placed_is_kept(take, answer, kept, report):
    result = take(cut("speech"), answer)
    assert report in result.output
    assert result.exit_code == (0 if "0 to mend" in report else 1)
    assert len(real_labels.training_passages()) == kept


def test_held_out_text_and_its_repeats_are_never_trained_on(take):
    passages = cut("held", "retweet", "reprint", "fresh")
    take(passages, f"read 1-{len(passages)}")
    assert [p.extra["document"] for p in real_labels.training_passages()] == ["ppn/fresh"]
    assert [d.id for d in real_text.training_documents()] == ["ppn/speech", "ppn/fresh"]
    assert [d.id for d in real_text.held_out_documents()] == ["ppn/held"]


def test_each_labeller_of_a_held_out_sheet_is_kept_apart(take):
    assert "--labeller" in str(take(cut("held"), "read 1-2", folder="held-out").exception)
    take(cut("held"), "1 LL close\nread 1-2", "--labeller", "a", folder="held-out")
    take(cut("held"), "read 1-2", "--labeller", "b", folder="held-out")
    found = {name: marked(passages) for name, passages in real_labels.held_out().items()}
    assert found == {"a": [["close"], []], "b": [[], []]}
    assert real_labels.held_out(half="calibration") == {}


def test_a_translation_is_stored_with_its_text(take):
    originals = [Record(id, "Clowns!", extra={"language": "tr"}) for id in "ab"]
    result = take(originals, "1 Palyaçolar! || NC palyaçolar\nread 1-2", folder="translated")
    assert "2: needs a translation" in result.output
    [record] = real_labels.translations(["tr"])
    assert (record.text, record.spans) == (
        "Palyaçolar!",
        [TextSpan(0, 10, "Name calling/Labeling")],
    )


def test_a_changed_text_is_refused():
    row = pointers.point_to(cut("fresh")[0])
    with pytest.raises(InputError, match="not the one that was labelled"):
        pointers.follow(row | {"start": 1})


def test_a_draw_leaves_out_what_is_labelled_or_held_out(take, monkeypatch):
    take(cut("speech"), "read 1-3")
    monkeypatch.setattr(drawing, "LANGUAGES", {"en": 1})
    drawn = drawing.Drawer(0, english=False).other_languages(10)
    assert [passage.text for passage in drawn] == [TEXTS["ppn/fresh"]]


def test_the_split_of_the_human_labelled_sets_never_moves():
    scored = [number for number in range(20) if real_text.is_scored("roman-urdu", str(number))]
    assert scored == [1, 8, 10, 13, 14, 18]
    assert not real_text.may_train_on(f"roman-urdu/{scored[0]}")


@given(st.lists(st.sampled_from(["word " * 30, "End. ", "Mr. ", "\n", "\r\n\r\n", "好。", " "])))
def test_passages_are_the_whole_document_in_order(pieces):
    text = "".join(pieces)
    passages = cutting.passages(Document("ppn/any", "news", "en", text, "ppn/any"))
    assert "".join("".join(p.text for p in passages).split()) == "".join(text.split())
    assert all(text.startswith(p.text, p.extra["offset"]) for p in passages)


def test_a_long_paragraph_is_cut_between_sentences():
    sentence = f"Then Mr. Lee {'talked ' * 26}on and stopped."
    document = Document("ppn/long", "news", "en", " ".join([sentence] * 3), "ppn/long")
    assert [p.text for p in cutting.passages(document)] == [f"{sentence} {sentence}", sentence]
