import csv
import json
from pathlib import Path
from unittest.mock import Mock

import openpyxl
import pyarrow.parquet
import pytest
import spacy
from hypothesis import example, given, settings
from hypothesis import strategies as st

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.annotations import corrected_table
from spacy_propaganda.formats.results.reading import read_results
from spacy_propaganda.formats.results.writing import ENDINGS, write_results
from spacy_propaganda.formats.semeval import to_line
from spacy_propaganda.records import Origin, Record, TextSpan

NLP = spacy.blank("xx")
SPANS = [TextSpan(0, 4, "Doubt", 0.5), TextSpan(0, 10, "Smears", 0.75)]
ORIGIN = Origin("fast", "0.3.0", 0.25)
STORED = Path(__file__).parents[2] / "data" / "results-0.2.0"


def write(path, records):
    write_results([to_line(record) for record in records], path, NLP)
    return path


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_format_is_read_back(tmp_path, ending):
    records = [
        Record("007", 'Vile liars\r\n"😀", ok', SPANS, extra={"by": "=ann"}),
        Record("007", 'Vile liars\r\n"😀", ok', SPANS, extra={"by": "bob"}, origin=ORIGIN),
        Record(
            "7",
            "Они лгут",
            extra={"by": "di"},
            origin=Origin("own", "0.3.0", None),
            unread_language="ru",
        ),
        Record("8", "Vile liars in it" * 2000, SPANS, extra={"by": "ed"}),
        Record("@8", "", extra={"by": "-3"}),
        Record("9", "Vile liars " * 4000, SPANS, extra={"by": "<r>cy</r>"}),
    ]
    assert list(read_results(write(tmp_path / f"out{ending}", records))) == records
    with pytest.raises(InputError, match="no records"):
        list(read_results(write(tmp_path / f"none{ending}", [])))


@pytest.mark.parametrize("ending", [".json", ".jsonl", ".csv", ".tsv", ".xlsx", ".parquet"])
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


def test_a_table_that_was_sorted_gives_the_same_results(tmp_path):
    records = [Record(str(i), "Vile liars", SPANS, origin=ORIGIN) for i in range(2)]
    path = write(tmp_path / "out.csv", records)
    header, *rows = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([header, *rows[::2], *rows[1::2]]))
    assert list(read_results(path)) == records


@pytest.mark.parametrize("ending", [".csv", ".parquet"])
def test_a_table_in_its_first_order_is_not_held_whole(tmp_path, ending, monkeypatch):
    path = write(tmp_path / f"out{ending}", [Record(i, "Vile liars", SPANS) for i in range(50)])
    parse = Mock(wraps=corrected_table.text_and_id)
    monkeypatch.setattr(corrected_table, "text_and_id", parse)
    assert next(read_results(path)).spans == SPANS
    assert parse.call_count == len(SPANS)


def test_joined_tables_do_not_mix_their_texts(tmp_path):
    one = write(tmp_path / "one.csv", [Record("a", "Vile liars", SPANS)])
    other = write(tmp_path / "other.csv", [Record("b", "Evil fools", SPANS)])
    one.write_bytes(one.read_bytes() + other.read_bytes().split(b"\n", 1)[1])
    with pytest.raises(InputError, match="text_number 1 has two ids"):
        list(read_results(one))


@pytest.mark.parametrize("ending", [".json", ".jsonl", ".csv", ".tsv", ".xlsx", ".spacy"])
def test_files_of_0_2_0_open_with_the_columns_whose_names_are_now_ours(ending):
    first, second = read_results(STORED / f"spans{ending}")
    assert first.spans == [
        TextSpan(label["start"], label["end"], label["technique"], label["score"])
        for label in json.loads((STORED / "spans.json").read_text())[0]["labels"]
    ]
    assert first.text[first.spans[0].start : first.spans[0].end] == "corrupt clowns"
    extra = {"words": "few", "pipeline": "none", "origin": "=app"}
    assert second == Record("008", "The bus is late.", extra=extra)


@pytest.mark.parametrize("ending", [".csv", ".xlsx", ".parquet"])
def test_no_column_of_the_user_is_lost_to_one_of_ours(tmp_path, ending):
    names = ["words", "Words", "input_words", "quoted", "Threshold", "unread_language", "lang"]
    record = Record("1", "a", extra={name: f"my {name}" for name in names}, origin=ORIGIN)
    [found] = read_results(write(tmp_path / f"out{ending}", [record]))
    assert list(found.extra.values()) == list(record.extra.values())
    assert (found.extra["lang"], found.origin, found.unread_language) == ("my lang", ORIGIN, None)


def test_json_never_holds_nan(tmp_path):
    nan = float("nan")
    record = Record(1, "ab", [TextSpan(0, 1, "Doubt", nan)], extra={"x": [nan, {"y": -1e999}]})
    text = write(tmp_path / "out.json", [record]).read_text()
    assert json.loads(text, parse_constant=pytest.fail)[0]["x"] == [None, {"y": None}]


def test_parquet_has_words_quotations_and_a_type_for_each_column(tmp_path):
    spans = [TextSpan(0, 5, "Doubt", 0.5), TextSpan(11, 15, "Smears", 0.75)]
    records = [
        Record(2**60, 'Liars say "vile things"', spans, extra={"n": 1, "any": 1, "huge": 2**70}),
        Record(2, "Fine", extra={"n": 0.5, "any": "\ud83d", "ok": True, "list": [1]}),
    ]
    table = pyarrow.parquet.read_table(write(tmp_path / "out.parquet", records)).to_pydict()
    assert table["id"] == [2**60, 2**60, 2]
    assert table["words"] == [4, 4, 1]
    assert table["quoted"] == [False, True, None]
    assert table["n"] == [1.0, 1.0, 0.5]
    assert table["any"] == ["1", "1", "\\ud83d"]
    assert (table["huge"][0], table["ok"][2], table["list"][2]) == (str(2**70), True, "[1]")


def test_a_table_for_correcting_keeps_an_article_whose_first_row_is_deleted(tmp_path):
    path, text = tmp_path / "out.csv", "Vile liars " * 500
    write_results([to_line(Record("1", text, SPANS))], path, NLP, for_correcting=True)
    header, _, *rows = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([header, *rows]))
    assert list(read_results(path)) == [Record("1", text, SPANS[1:])]


def test_a_table_whose_numbers_were_saved_with_points(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text(
        "text_number;id;technique;text_fragment;score;start;end;text\n"
        "1.0;a;Doubt;Vile;0,5;0.0;4.0;Vile liars\n"
    )
    assert list(read_results(path)) == [Record("a", "Vile liars", SPANS[:1])]


def test_a_private_result_stays_private(tmp_path):
    path = tmp_path / "out.json"
    path.touch(0o600)
    assert write(path, []).stat().st_mode & 0o777 == 0o600
