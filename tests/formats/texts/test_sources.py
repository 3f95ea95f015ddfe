import bz2
import datetime
import gzip
import io
import json
import lzma

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.rows import Columns
from spacy_propaganda.formats.texts.files import MAX_TEXT, zstd
from spacy_propaganda.formats.texts.json_rows import _Values
from spacy_propaganda.formats.texts.sources import BadRecord
from spacy_propaganda.records import Record

RECORDS = [Record("007", "Café, so; bad", extra={"by": "ann"}), Record("8", "NA", extra={"by": ""})]
ROWS = [{"id": record.id, "text": record.text, **record.extra} for record in RECORDS]
CSV = 'id,text,by\n007,"Café, so; bad",ann\n8,NA,\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CSV),
        ("a.CSV", "\ufeff" + CSV.replace("\n", "\r\n").replace("id,text", "ID,Text ")),
        ("a.csv", "Posts, May\n\n,,\n" + CSV + ",,\n\n"),
        ("a.csv", 'sep=;\nid;text;by\n007;"Café, so; bad";ann\n8;NA;\n'),
        ("a.csv", 'id, text, by\n007, "Café, so; bad", ann\n8, NA, \n'),
        ("a.csv", "Tweet ID,Tweet,by,\n" + CSV.split("\n", 1)[1]),
        ("a.tsv", "id\ttext\tby\n007\tCafé, so; bad\tann\n8\tNA\t\n"),
        ("a.txt", CSV),
        ("a.csv", CSV.replace("id,text", "paragraph_id,paragraph")),
        ("a.csv", CSV.replace("8,NA", '\ufeff"id",text,by\n8,NA')),
        ("a.json", json.dumps(ROWS, indent=1)),
        ("a.jsonl", "".join(json.dumps(row, indent=1) for row in ROWS)),
        ("a.txt", json.dumps(ROWS)),
        ("a.jsonl", json.dumps(ROWS)),
        ("a.jsonl", "\r\n\n".join(map(json.dumps, ROWS))),
        ("a.json", "\n".join(map(json.dumps, ROWS))),
    ],
)
def test_files_as_people_save_them(read, name, content):
    assert read(name, content) == RECORDS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_are_never_garbled(read, encoding):
    with pytest.raises(InputError, match="--encoding"):
        read("a.csv", CSV.encode(encoding))
    assert read("a.csv", encoding=encoding) == RECORDS


def test_one_column_keeps_its_commas_and_a_tsv_its_quotes(read):
    assert [r.text for r in read("a.csv", 'text\nno, never\n"a\nb"\n')] == ["no, never", "a\nb"]
    assert [r.text for r in read("a.tsv", 'id\ttext\n1\t"No\n2\t"So" be it\n')] == [
        '"No',
        '"So" be it',
    ]


def test_broken_csv_rows_are_named(read):
    _, wide, unclosed, last = read("a.csv", 'id,text\n1,a\n2,b,c\n3,"d\n4,e\n')
    assert "line 3: it has 3 cells" in wide.message
    assert "line 4: not valid CSV" in unclosed.message
    assert last == Record("4", "e")


@pytest.mark.parametrize(
    "content", ["id,kind,words\n1,tweet,a\n2,tweet,b\n", "id,body,message\n1,a,b\n"]
)
def test_an_unclear_text_column_lists_the_columns(read, content):
    with pytest.raises(InputError, match="Its columns: 'id', .*--text-column"):
        read("a.csv", content)


def test_named_columns_displace_ours_without_loss(read):
    records = read("a.csv", "id,text,Key,Words\n1,a,k,w\n", columns=Columns("words", "key"))
    assert records == [Record("k", "w", extra={"input_id": "1", "input_text": "a"})]


def test_xlsx_cells_are_read_as_shown(read, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes on this export"])
    sheet = workbook.create_sheet("May")
    for row in (["Posts"], [], ["ID", "TEXT", "day"], [7, 1984, datetime.date(2024, 5, 1)], [8]):
        sheet.append(row)
    sheet["A4"].number_format = "000"
    workbook.save(tmp_path / "a.xlsx")
    expected = [
        Record("007", "1984", extra={"day": "2024-05-01"}),
        Record(8, "", extra={"day": ""}),
    ]
    assert read("a.xlsx") == expected

    workbook.copy_worksheet(sheet)
    workbook.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="--sheet"):
        read("a.xlsx")
    assert read("a.xlsx", sheet="may") == expected


def test_parquet_values_become_plain(read, tmp_path):
    row = {"id": 2**60 + 1, "Text": "a", "x": float("nan"), "day": datetime.date(2024, 5, 1)}
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([row]), tmp_path / "a.parquet")
    assert read("a.parquet") == [Record(2**60 + 1, "a", extra={"x": None, "day": "2024-05-01"})]


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet", "a.spacy", "a.json", "a.jsonl"])
def test_a_damaged_file_is_named(read, name):
    with pytest.raises(InputError, match=name):
        read(name, '[{"text": "cut off"}')


def test_a_lone_text_file_is_read_by_line_and_a_folder_by_file(read, tmp_path):
    (tmp_path / "sub").mkdir()
    assert read("sub/a.txt", "one\r\n\r\ntwo") == [Record("1", "one"), Record("3", "two")]
    assert read("sub/a.txt", lines=False) == [Record("a.txt", "one\r\n\r\ntwo")]
    for name, content in {"b.jsonl": b'{"text": "x"}', "c.txt": b"\xff", ".d.txt": b"y"}.items():
        (tmp_path / name).write_bytes(content)
    first, bad, last = read(".")
    assert (first.id, last.id, last.text) == ("b.jsonl:1", "sub/a.txt", "one\r\n\r\ntwo")
    assert "c.txt: it is not utf-8" in bad.message


def test_texts_that_spacy_cannot_take_are_bad_records(read):
    long, longest, last = read("a.txt", f"{'x' * 3 * MAX_TEXT}\n{'x' * MAX_TEXT}\r\nend")
    assert "line 1: its text is longer than the limit of 1,000,000" in long.message
    assert (len(longest.text), last) == (MAX_TEXT, Record("3", "end"))
    assert isinstance(read("a.jsonl", '{"text": "a"}\n{"text": "\\ud83d"}')[1], BadRecord)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.dictionaries(st.text(), st.text() | st.integers())), st.integers(1, 9))
def test_json_is_parsed_alike_wherever_a_read_ends(rows, size):
    class Trickle(io.StringIO):
        def read(self, _):
            return super().read(size)

    assert list(_Values(Trickle(json.dumps(rows, indent=1)))) == rows


PACKERS = {".gz": gzip, ".zst": zstd, ".bz2": bz2, ".xz": lzma}


@pytest.mark.parametrize("packing", PACKERS)
@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", CSV), ("a.json", json.dumps(ROWS)), ("a", "\n".join(map(json.dumps, ROWS)))],
)
def test_compressed_files_read_as_plain_ones(read, packing, name, content):
    packed = PACKERS[packing].compress(content.encode())
    assert read(name + packing, packed) == RECORDS
    assert read(".").texts == [record.text for record in RECORDS]
    for damaged in (packed[:-9], content.encode()):
        with pytest.raises(InputError, match="cannot unpack it"):
            read(name + packing, damaged)


def test_zstd_with_the_long_window_of_reddits_dumps(read):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    assert read("RC_2024-03.zst", packer.compress(b'{"body": "a"}') + packer.flush()).texts == ["a"]


def test_text_columns_are_joined_in_the_order_given(read):
    columns = Columns(("title", "body"))
    assert read("a.csv", "Body,Title,n\nb,t,1\n,u,2\n", columns=columns) == [
        Record("1", "t\n\nb", extra={"n": "1"}),
        Record("2", "u", extra={"n": "2"}),
    ]
    assert read("a.jsonl", '{"title": null, "body": "b"}', columns=columns).texts == ["b"]
    with pytest.raises(InputError, match="no column 'title'"):
        read("a.csv", "body\nb\n", columns=columns)


def test_bytes_in_parquet_are_decoded(case, read, tmp_path):
    assert case("binary.parquet") == [Record("1", "They’re corrupt\nclowns")]
    pyarrow.parquet.write_table(pyarrow.table({"text": [b"a", b"\xff"]}), tmp_path / "a.parquet")
    assert "row 2: its text is stored as bytes that are not UTF-8" in read("a.parquet").bad[0]


def test_a_wrapped_article_is_not_cut_into_lines_unasked(case):
    with pytest.raises(InputError, match="--whole.*--lines"):
        case("wrapped-article.txt")
    assert len(case("wrapped-article.txt", lines=False)) == 1
    assert len(case("wrapped-article.txt", lines=True)) == 4


@pytest.mark.parametrize(
    "content",
    [
        "wake up\nso corrupt\nthe bus is late.\n",
        "Like, comment, share\nWake up, sheeple, now\n",
        "Comment\nWake up\n",
    ],
)
def test_posts_are_taken_neither_for_an_article_nor_for_a_table(read, content):
    assert read("a.txt", content).texts == content.splitlines()


def test_a_text_file_may_hold_a_table(case, read):
    assert case("excel-unicode.txt", encoding="utf-16") == [
        Record("007", "Wake up,\nsheeple!", extra={"author": "ann"}),
        Record("008", "The bus is late.", extra={"author": "bob"}),
    ]
    assert read("a.txt", "text\na, b\n").texts == ["a, b"]
    assert read("a.txt", "by;words\nann;a\n", columns=Columns("words")).texts == ["a"]
    assert read("a.txt", "text\na\n", lines=True).texts == ["text", "a"]


@pytest.mark.parametrize(
    "options", [{"columns": Columns("words")}, {"columns": Columns(id="key")}, {"sheet": "May"}]
)
def test_an_option_that_cannot_apply_is_not_ignored(read, options):
    with pytest.raises(InputError, match="you named a column|--sheet"):
        read("a.txt", "Wake up\n", **options)
