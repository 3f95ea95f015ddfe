import csv
import io

import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.rows import Columns
from spacy_propaganda.records import Record


def test_bare_quotes_in_a_tsv_are_text(case):
    assert case("swallow.tsv").texts == [
        '"We will never surrender…',
        "These corrupt clowns!",
        'The snow is now 12"',
        "The bus is late.",
    ]
    assert case("tsv-flip.tsv").texts == ["Wake up,\nsheeple!", 'He said "no"', '"Fake" news']


def test_an_open_quote_costs_one_row(case):
    reading = case("open-quote.csv")
    assert reading.ids == ["1", "3", "4"]
    assert len(reading.bad) == 1
    assert "line 3: not valid CSV" in reading.bad[0]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("names", ["id text", "text id", "by text", "id text by", "by text kind"])
def test_two_stray_quotes_swallow_no_rows(read, separator, names):
    texts = [f"Post number {number}" for number in range(1000)]
    texts[100], texts[300] = '"We will never', 'It is 12"'
    rows = [{"id": str(n), "text": x, "by": "ann", "kind": "news"} for n, x in enumerate(texts)]
    lines = [names.split(), *([row[name] for name in names.split()] for row in rows)]
    reading = read("a.csv", "\n".join(map(separator.join, lines)))
    if separator != "\t":
        assert "line 102: it opens a quote" in reading.bad[0]
        del texts[100]
    assert reading.texts == texts


@pytest.mark.parametrize("names", ["id text", "text id", "by text", "text by", "text"])
@pytest.mark.parametrize(
    "text",
    [
        "Wake up\nyes, you\nand you, too",
        "Wake up\n1,000 people came",
        "Wake up\nyes,you",
        "Hours\n9-9:10,9:45\n10:20,12:30\n2:15,3:30",
        "Prices rose by 10,7% in all of the zone\nand by 8,9% in the month before that one",
    ],
)
def test_a_well_quoted_text_is_never_taken_for_rows(read, names, text):
    file = io.StringIO()
    writer = csv.DictWriter(file, names.split(), extrasaction="ignore")
    writer.writeheader()
    writer.writerow({"id": 1, "by": "ann", "text": text})
    assert [getattr(item, "text", item) for item in read("a.csv", file.getvalue())] == [text]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=100)
@given(st.lists(st.text('ab ,;"\n\r', max_size=12), max_size=5), st.sampled_from(",;\t|"))
def test_what_a_csv_writer_writes_is_read_back(read, texts, separator):
    file = io.StringIO()
    rows = [("id", "text", "by"), *((n, text, "ann") for n, text in enumerate(texts))]
    csv.writer(file, delimiter=separator).writerows(rows)
    reading = read("a.csv", file.getvalue())
    assert (reading.texts, reading.bad) == (texts, [])


def test_the_rest_of_a_broken_row_is_not_a_row(read):
    reading = read("a.csv", 'id,text\n1,"He said "no\nyes, you"\n2,b\n')
    assert (reading.ids, len(reading.bad)) == (["2"], 2)


def test_quotes_that_never_end_stop_the_file(read):
    with pytest.raises(InputError, match="quotes are broken in too many rows"):
        read("a.csv", "id,text\n" + "1,a\n" * 30 + 'a","b\n' * 2000)


def test_a_short_row_is_bad(case):
    for name, ids, bad in [("raw-newline.tsv", ["2"], 2), ("trunc.csv", ["1"], 1)]:
        reading = case(name)
        assert (reading.ids, len(reading.bad)) == (ids, bad)
        assert all("it has 2 cells, but the header has 3" in message for message in reading.bad)


def test_a_second_header_is_followed(case, read):
    reading = case("joined.csv")
    assert reading == [
        Record("1", "hello", extra={"author": "ann"}),
        Record("2", "corrupt clowns", extra={"author": "bob"}),
    ]
    assert "line 3: read as another header" in reading.notices[0]
    assert read("a.csv", "id,text\n1,a\nlikes,Body,ID\n5,b,2\n").texts == ["a", "b"]
    assert read("a.csv", "by,text\nann,a\nbob,comment\ncy,text\ndi,b\ned,c\n").ids == list("12345")


def test_a_title_is_passed_over_and_named(case, read):
    reading = case("title.csv")
    assert reading == [Record("1", "hello")]
    assert "'Exported 2024-03-01'" in reading.notices[0]
    for title in ("Posts\n", "Posts\nof May\n\n", "# Exported today\n# by Ann\n"):
        assert read("a.csv", title + "text\na\n").texts == ["a"]


def test_data_is_not_taken_for_a_header(case, read):
    for name in ("late-header.csv", "headerless.csv"):
        with pytest.raises(InputError, match="is a header or data.*--text-column"):
            case(name)
    assert len(case("late-header.csv", columns=Columns("Tweets")).texts) == 4
    for content in ("post,a\ncomment,b\n", "1,post,a\n2,photo,b\n", "kind,words\ntext,a\n"):
        with pytest.raises(InputError, match="is a header or data"):
            read("a.csv", content)
    assert read("a.csv", "comment,2020\na,1\n", columns=Columns("comment")).texts == ["a"]


def test_rounded_ids_formulas_and_errors_in_xlsx_are_bad_records(case):
    reading = case("ids.xlsx")
    assert reading.ids == ["1234567890123456789", 4, 5, 8]
    causes = ["lost its last digits"] * 2 + ["formula that has no result", "error #NAME?"]
    assert all(cause in message for cause, message in zip(causes, reading.bad, strict=True))
    reading = case("pandas-eq.xlsx")
    assert reading.texts == ["fine"]
    assert "=== BREAKING === corrupt clowns" in reading.bad[0]


def test_formulas_give_their_saved_values(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["text", "likes"])
        sheet.write_row(1, 0, ["a", "=1-1"])
        sheet.write_formula(3, 0, '="b"&"c"', None, "bc")
    assert read("a.xlsx") == [
        Record("1", "a", extra={"likes": 0}),
        Record("2", "bc", extra={"likes": ""}),
    ]
