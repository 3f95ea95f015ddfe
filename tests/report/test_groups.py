from datetime import date, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.results.reading import read_results
from spacy_propaganda.records import Record
from spacy_propaganda.report.dates import read_date
from spacy_propaganda.report.groups import Grouping


def groups_of(name, *cells, day_first=None):
    grouping = Grouping(name, day_first)
    for cell in cells:
        grouping.add(Record("a", "", extra={"Post Created": cell}))
    return grouping.groups()


def labels(name, *cells, **options):
    groups = groups_of(name, *cells, **options)
    return [groups.labels[member] for member in groups.members]


def test_dates_as_platforms_write_them():
    cells = [
        "Mon Dec 18 23:20:00 +0000 2023",
        "Mon Dec 18 2023 23:20:00 GMT+0100 (Central European Standard Time)",
        "Mon, 18 Dec 2023 23:20:00 GMT",
        *(1702941600, "1702941600", 1702941600.25, 1702941600000, 1702941600000000000),
        *("2023/12/18", "2023.12.18", 20231218, "20231218232000", 45278.97),
        *("2023-12-18 23:20 UTC", "2023-12-18 23:20:00 EST", "2023-12-18T23:20:00.000Z"),
        *("2023-12-18T23:20:00-08:00", "2023-12-18 23:20:00 +0000 UTC", " 2023-12-18 "),
        *("18/12/2023", "18.12.2023 23:20:00 UTC+03:00", "18-12-23", "18-Dec-23", "18. 12. 2023"),
        *("December 18, 2023", "18th Dec 2023", "Dec 18, 2023 at 11:20 PM"),
        *(date(2023, 12, 18), datetime(2023, 12, 18, 23, 20)),
    ]
    found = labels("post created:day", *cells)
    assert [cell for cell, day in zip(cells, found) if day != "2023-12-18"] == []


@pytest.mark.parametrize(
    ("period", "expected"),
    [
        ("year", ["2023", "2023", "2023", "2023"]),
        ("quarter", ["2023-Q4", "2023-Q4", "2023-Q4", ""]),
        ("MONTH", ["2023-12", "2023-12", "2023-12", ""]),
        ("week", ["2023-W52", "", "", ""]),
    ],
)
def test_no_part_of_a_date_is_invented(period, expected):
    assert labels(f"post_created:{period}", "2023-12-31", "2023-12", "Dec 2023", 2023.0) == expected


def test_the_column_settles_the_order_of_day_and_month():
    month = "post created:month"
    assert labels(month, "03/04/2024", "18/12/2023", "2023/12/01") == ["2024-04", *["2023-12"] * 2]
    assert labels(month, "3/4/24 9:05 PM", "12/18/23 9:05 PM") == ["2024-03", "2023-12"]
    assert labels(month, "03/04/2024", day_first=True) == ["2024-04"]
    assert labels(month, "04/04/2024") == ["2024-04"]
    assert labels("post created:year", "03/04/2024") == ["2024"]
    with pytest.raises(InputError, match="'03/04/2024' may begin .* no other date"):
        labels(month, "03/04/2024", "2023-12-18", "99/01/2024")
    with pytest.raises(InputError, match="has both '18/12/2023' and '12/18/2023'"):
        labels(month, "03/04/2024", "18/12/2023", "12/18/2023")


def test_undated_texts_are_counted_and_stop_nothing():
    cells = ["n/a", None, "", "Monday", "5", 0, "10:30", "0001-01-01", "2023-02-30", [1], "9" * 400]
    groups = groups_of("post created:month", "2024-03-04", *cells)
    assert groups.labels == ["2024-03", ""]
    assert "no month for 11 of the 12 texts, such as the one with 'n/a'" in groups.note


@given(st.text("0123456789/-.: TZ+apmDec", max_size=24))
def test_any_cell_is_a_date_or_not(cell):
    day = read_date(cell)
    assert day is None or 1000 <= day.date.year < 2200


def test_a_column_of_dates_is_a_trend_without_being_told():
    assert groups_of("post created", 1990, 2020).period == "year"
    assert groups_of("post created", "2024-03-04 09:00", "2024-03-05 10:00").period == "day"
    weeks = [date.fromordinal(738_000 + 7 * week) for week in range(200)]
    assert groups_of("post created", *weeks).period == "month"
    for others in [(1, 2), (1702941600, 1702941601), ("May", "June"), ("Vote 2020", "Vote 2024")]:
        assert groups_of("post created", *others).period is None


def test_a_name_may_lead_into_a_field_or_be_the_id():
    assert labels("post created.user.name", {"User": {"name": "ann"}}, {}) == ["ann", ""]
    assert labels("ID", None) == ["a"]


def test_a_wrong_column_is_named():
    with pytest.raises(InputError, match="No column 'author'.*'Post Created.user'"):
        groups_of("author", {"user": "ann"})
    with pytest.raises(InputError, match="none of its values, such as 'blog', tells the month"):
        groups_of("post created:month", "blog")


@pytest.mark.parametrize("column", ["created_at", "created_utc", "Post Created"])
def test_the_date_columns_of_an_export(column):
    grouping = Grouping(f"{column}:month")
    for record in read_results(Path(__file__).parents[1] / "data" / "dates.jsonl"):
        grouping.add(record)
    assert grouping.groups().labels == ["2024-03"]


def test_a_column_that_the_span_table_renamed_is_found_by_its_own_name():
    grouping = Grouping("Score")
    grouping.add(Record("a", "", extra={"input_score": 12}))
    assert grouping.groups().labels == ["12"]
