import io
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from srsly.msgpack import msgpack_encoders

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats import docbin, docs
from spacy_propaganda.formats.annotations.reading import read_annotations
from spacy_propaganda.formats.docbin import read_docbin_rows, write_docbin
from spacy_propaganda.formats.docs import passing_docs, record_to_doc
from spacy_propaganda.formats.results.reading import read_results
from spacy_propaganda.formats.semeval import from_fields
from spacy_propaganda.records import Origin, Record, TextSpan

NLP = spacy.blank("en")


@pytest.fixture
def save(tmp_path):
    """Writes a Doc for each dict of span groups, as another program would."""

    def save(*groups):
        saved = [NLP("vile liars") for _ in groups]
        for doc, labels in zip(saved, groups):
            for key, label in labels.items():
                doc.spans[key] = [doc.char_span(0, 4, label)]
        DocBin(docs=saved).to_disk(tmp_path / "other.spacy")
        return tmp_path / "other.spacy"

    return save


def test_a_result_survives_whole(tmp_path):
    spans, origin = [TextSpan(6, 10, "Doubt", 0.5)], Origin("fast", "0.3.0", 0.25)
    record = Record("07", "Don't vile\r\n", spans, ("Smears",), {"by": "ann"}, origin, "fr")
    with (path := tmp_path / "a.spacy").open("wb") as file:
        write_docbin([record_to_doc(NLP, record)], file)
    assert list(read_results(path)) == [record]
    (doc,) = DocBin().from_disk(path).get_docs(spacy.blank("xx").vocab)
    assert doc[1].norm_ == "not"
    (as_input,) = read_docbin_rows(path, labelled=False)
    assert as_input.fields == {"id": "07", "text": record.text, "labels": [], "by": "ann"}


def test_a_docbin_that_0_2_0_wrote_opens_whole():
    (record,) = read_results(Path(__file__).parents[1] / "data" / "annotations" / "0.2.0.spacy")
    spans = [TextSpan(6, 20, "Smears")]
    assert record == Record("07", "Those corrupt clowns lied.", spans, ("Doubt",))


@pytest.mark.parametrize(
    "groups", [{"sc": "Doubt", "ruler": "X"}, {"mine": "Doubt"}, {"sc": "X", "propaganda": "Doubt"}]
)
def test_one_span_group_is_chosen_for_the_whole_file(save, groups):
    others = {"ruler": "X"} if len(groups) > 1 else {}
    records = read_annotations(save(others, groups))
    assert [record.spans for record in records] == [[], [(0, 4, "Doubt", None)]]


@pytest.mark.parametrize(
    ("groups", "message"), [({"a": "X", "b": "X"}, "'a', 'b'. Choose one"), ({}, "Its keys: none")]
)
def test_an_unclear_span_group_is_refused(save, groups, message):
    with pytest.raises(InputError, match=message):
        read_annotations(save(groups))


def test_srsly_s_plug_ins_are_looked_up_once_and_left_as_they_were(monkeypatch):
    scans = []
    monkeypatch.setattr(msgpack_encoders, "get_entry_points", lambda: scans.append(1) or {})
    write_docbin((record_to_doc(NLP, Record(number, "a")) for number in range(5)), io.BytesIO())
    assert len(scans) == 1
    assert "get_all" not in vars(msgpack_encoders)


@pytest.mark.parametrize("count", [0, 1, 20, 50])
def test_a_file_written_in_parts_is_the_docbin_of_all(tmp_path, monkeypatch, count):
    monkeypatch.setattr(docbin, "_DOCS_A_PART", 20)
    monkeypatch.setattr(docs, "_DOCS_A_ZONE", 7)
    nlp = spacy.blank("en")
    records = [
        Record(n, f"new{n} isn't é", [TextSpan(0, 3 + len(str(n)), f"L{n}")]) for n in range(count)
    ]
    records[1:2] = [Record("blank", "")] * len(records[1:2])
    with (tmp_path / "a.spacy").open("wb") as file:
        docbin.write_docbin((doc for _, doc in passing_docs(nlp, records)), file)
    rows = docbin.read_docbin_rows(tmp_path / "a.spacy", labelled=True)
    assert [from_fields(row.fields) for row in rows] == records
    assert "new10" not in nlp.vocab.strings
