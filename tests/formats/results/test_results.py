import csv

import openpyxl
import pytest
import spacy
from hypothesis import example, given, settings
from hypothesis import strategies as st

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.results.reading import read_results
from spacy_propaganda.formats.results.writing import ENDINGS, write_results
from spacy_propaganda.formats.semeval import to_line
from spacy_propaganda.records import Record, TextSpan

NLP = spacy.blank("xx")
SPANS = [TextSpan(0, 4, "Doubt", 0.5), TextSpan(0, 10, "Smears", 0.75)]


def write(path, records):
    write_results([to_line(record) for record in records], path, NLP)
    return path


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_format_is_read_back(tmp_path, ending):
    records = [
        Record("007", 'Vile liars\r\n"😀", ok', SPANS, extra={"by": "=ann"}),
        Record("007", 'Vile liars\r\n"😀", ok', SPANS, extra={"by": "bob"}),
        Record("@8", "", extra={"by": "-3"}),
        Record("9", "Vile liars " * 4000, SPANS, extra={"by": "<r>cy</r>"}),
    ]
    assert list(read_results(write(tmp_path / f"out{ending}", records))) == records
    assert list(read_results(write(tmp_path / f"none{ending}", []))) == []


@pytest.mark.parametrize("ending", [".json", ".jsonl", ".csv", ".tsv", ".xlsx"])
@settings(derandomize=True, max_examples=20, deadline=None)
@given(text=st.text("ab '\"=-@,;\t\r\n\x1b\x85\u2028😀", min_size=1))
@example(text="'=1")
def test_any_text_and_its_offsets_survive(tmp_path_factory, ending, text):
    records = [Record("1", text, [TextSpan(0, len(text), "Doubt", 0.5)])]
    path = tmp_path_factory.mktemp("any") / f"out{ending}"
    assert list(read_results(write(path, records))) == records


def test_no_text_becomes_a_formula(tmp_path):
    records = [Record("+1", "=1+1 liars", SPANS, extra={"@by": " =2"})]
    with write(tmp_path / "out.csv", records).open(encoding="utf-8-sig") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert "'=1+1 liars" in cells
    assert not any(cell.strip().startswith(("=", "+", "@")) for cell in cells)
    sheet = openpyxl.load_workbook(write(tmp_path / "out.xlsx", records)).active
    assert {cell.data_type for row in sheet.rows for cell in row} == {"s", "n", "b"}


def test_a_table_keeps_long_ids_and_clashing_or_late_columns(tmp_path):
    records = [Record(2**60 + 1, "a", extra={"Score": 12}), Record(2, "b", extra={"late": [1]})]
    first, second = read_results(write(tmp_path / "out.xlsx", records))
    assert (first.id, first.extra["input_score"], second.extra["late"]) == (
        str(2**60 + 1),
        12,
        "[1]",
    )


def test_a_long_text_is_not_repeated_for_each_span(tmp_path):
    text = "Vile liars " * 1000
    assert write(tmp_path / "out.csv", [Record(1, text, SPANS * 50)]).stat().st_size < 2 * len(text)


def test_a_table_that_was_sorted_is_refused(tmp_path):
    path = write(tmp_path / "out.csv", [Record(i, "Vile liars", SPANS) for i in range(2)])
    header, *rows = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([header, *rows[::2], *rows[1::2]]))
    with pytest.raises(InputError, match="Sort them by text_number"):
        list(read_results(path))


def test_a_private_result_stays_private(tmp_path):
    path = tmp_path / "out.json"
    path.touch(0o600)
    assert write(path, []).stat().st_mode & 0o777 == 0o600
