import csv
import random
from collections import Counter

import openpyxl
import pytest

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.annotations import notes as note
from spacy_propaganda.formats.annotations.reading import read_annotations
from spacy_propaganda.formats.results.writing import write_results
from spacy_propaganda.formats.rows import Columns
from spacy_propaganda.formats.semeval import to_line
from spacy_propaganda.records import Record, TextSpan

RECORDS = [
    Record(
        "007",
        "🔥 Those corrupt clowns lied, and lied.",
        [TextSpan(8, 22, "Smears", 0.9), TextSpan(8, 15, "Loaded Language", 0.6)],
        extra={"author": "ann"},
    ),
    Record("b", "=The mayor’s a traitor."),
    Record("c", "Those rules are vile.", [TextSpan(16, 20, "Loaded Language", 0.4)]),
]
CLOWNS, CORRUPT = ("007", "corrupt clowns", "Smears"), ("007", "corrupt", "Loaded Language")
VILE = ("c", "vile", "Loaded Language")
NUMBERS = " ".join(map(str, range(10_000)))
ARTICLE = Record("a", NUMBERS, [TextSpan(at, at + 9, "Doubt") for at in (10, 20_000, 40_000)])


class Table:
    """Written as `detect` writes it, edited as rows of dicts, and saved as a spreadsheet would."""

    def __init__(self, path, records=RECORDS):
        self.path, self.notes = path, Counter()
        write_results([to_line(record) for record in records], path, None)
        if path.suffix == ".xlsx":
            self.header, *cells = openpyxl.load_workbook(path).active.values
        else:
            with path.open(encoding="utf-8-sig", newline="") as file:
                self.header, *cells = csv.reader(file)
        self.rows = [dict(zip(self.header, row)) for row in cells]

    def records(self):
        cells = [self.header, *([row.get(name) for name in self.header] for row in self.rows)]
        if self.path.suffix == ".xlsx":
            workbook = openpyxl.Workbook()
            for row in cells:
                workbook.active.append(row)
            for cell in (cell for row in workbook.active for cell in row if cell.data_type == "f"):
                cell.data_type = "s"
            workbook.save(self.path)
        else:
            with self.path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file, delimiter=";").writerows(cells)
        return read_annotations(self.path, notes=self.notes)

    def spans(self):
        return {
            (r.id, r.text[s.start : s.end], s.technique) for r in self.records() for s in r.spans
        }


@pytest.fixture(params=[".xlsx", ".csv"])
def path(request, tmp_path):
    return tmp_path / f"spans{request.param}"


@pytest.fixture
def table(path):
    return Table(path)


def test_sorted_rows_give_the_texts_in_their_first_order(table):
    table.rows.sort(key=lambda row: row["technique"] or "")
    assert [(r.id, r.text) for r in table.records()] == [(r.id, r.text) for r in RECORDS]
    assert table.spans() == {CLOWNS, CORRUPT, VILE}
    assert not +table.notes


def test_deleted_rows_and_cleared_techniques(table):
    table.rows[3]["technique"] = None
    del table.rows[2], table.rows[0]
    assert [(r.id, len(r.spans)) for r in table.records()] == [("007", 1), ("c", 0)]
    assert +table.notes == {note.DELETED: 1}


def test_changed_techniques(table):
    table.rows[0]["technique"] = "name calling "
    table.rows[3]["technique"] = "Slippery slope"
    changed = {(*CLOWNS[:2], "Name calling/Labeling"), (*VILE[:2], "Slippery slope")}
    assert table.spans() == {CORRUPT, *changed}


def test_an_edited_fragment_wins_over_its_old_offsets(table):
    table.rows[0]["text_fragment"] = "clowns lied"
    table.rows[3] |= {"text_fragment": None, "start": 6}
    edited = {("007", "clowns lied", "Smears"), ("c", "rules are vile", "Loaded Language")}
    assert table.spans() == {CORRUPT, *edited}
    assert +table.notes == {note.PLACED: 1}


def test_a_span_is_added_to_a_clean_text(table):
    table.rows[2] |= {"technique": "Smears", "text_fragment": "the mayor's a traitor"}
    assert ("b", "The mayor’s a traitor", "Smears") in table.spans()


@pytest.mark.parametrize("cells", [{"text_number": 3}, {"id": "c"}, {"text": RECORDS[2].text}, {}])
def test_a_new_row_finds_its_text(table, cells):
    table.rows.insert(0, {"technique": "Doubt", "text_fragment": "rules", **cells})
    assert table.spans() == {CLOWNS, CORRUPT, VILE, ("c", "rules", "Doubt")}


def test_a_new_text_and_a_copied_row(table):
    table.rows += [table.rows[0], {"text": "Wake up!", "technique": "Doubt", "text_fragment": "up"}]
    assert [len(record.spans) for record in table.records()] == [2, 0, 1, 1]


def test_each_new_text_gets_an_id_of_its_own(table):
    table.rows += [{"text": "One"}, {"text": "Two", "id": "mine"}, {"text": "Three"}]
    table.rows[2]["id"] = "added-1"
    assert [record.id for record in table.records()[3:]] == ["added-2", "mine", "added-3"]


def test_a_start_chooses_between_equal_fragments(table):
    table.rows = [table.rows[0] | {"text_fragment": "lied", "start": 33, "end": None}]
    assert table.records()[0].spans == [(33, 37, "Smears", None)]


def test_every_unclear_row_gets_its_message(table):
    unclear = {
        "occurs more than once in its text, at 23, 33": {"text_number": 1, "text_fragment": "lied"},
        "'absent' is not in its text": {"text_number": 1, "text_fragment": "absent"},
        "needs a text_fragment": {"text_number": 1},
        "has no technique": {"text_number": 1, "text_fragment": "clowns", "technique": None},
        "Write 'Loaded Language'": table.rows[0] | {"technique": "Loaded Langauge"},
        "Fill in its text_number": {"text_fragment": "Those"},
        "two ids": table.rows[0] | {"text_number": 2},
        "start must be a whole number": table.rows[0] | {"start": "x"},
    }
    table.rows += [{"technique": "Doubt"} | row for row in unclear.values()]
    with pytest.raises(InputError) as error:
        table.records()
    lines = str(error.value).splitlines()
    assert len(lines) == len(unclear)
    for number, message in enumerate(unclear, start=6):
        assert any(f" {number}: " in line and message in line for line in lines), message


def test_a_text_edited_on_one_of_its_rows_is_refused(table):
    table.rows[1]["text"] += "!"
    with pytest.raises(InputError, match="different texts"):
        table.records()


@pytest.mark.parametrize("seed", range(3))
def test_a_long_text_survives_sorting_and_a_copied_row(path, seed):
    table = Table(path, [ARTICLE])
    table.rows.append(table.rows[1] | {"technique": "Smears"})
    random.Random(seed).shuffle(table.rows)
    (record,) = table.records()
    assert (record.text, len(record.spans)) == (ARTICLE.text, 4)


@pytest.mark.parametrize(("length", "row"), [(2000, 0), (None, 0), (None, 1), (None, 3)])
def test_a_long_text_that_lost_a_cell_is_refused(path, length, row):
    spans = [TextSpan(0, 1, "Doubt"), TextSpan(2, 3, "Doubt")]
    table = Table(path, [Record("a", NUMBERS[:length], spans)])
    del table.rows[row]
    with pytest.raises(InputError, match="its text is missing, or a part of it"):
        table.records()


def test_a_table_of_the_user_s_own_needs_only_three_columns(tmp_path):
    path = tmp_path / "own.csv"
    path.write_text(
        "Words,Technique,Text Fragment\nvile liars,Doubt,vile\nfine,,\nvile liars,X,liars"
    )
    records = read_annotations(path, columns=Columns("words"))
    assert [[span[:3] for span in r.spans] for r in records] == [
        [(0, 4, "Doubt"), (5, 10, "X")],
        [],
    ]


def test_an_id_of_zero_is_an_id(path):
    table = Table(path, [Record(0, "vile liars"), Record(1, "vile")])
    table.rows.append({"id": 0, "technique": "Doubt", "text_fragment": "vile", "score": "n/a"})
    assert [len(record.spans) for record in table.records()] == [1, 0]
