import csv
import datetime

import pytest
from typer.testing import CliRunner

import spacy_propaganda
from spacy_propaganda import detect
from spacy_propaganda.cli import app
from spacy_propaganda.detection import in_memory
from spacy_propaganda.formats.results.reading import read_results

pandas, polars = pytest.importorskip("pandas"), pytest.importorskip("polars")

CHARGED = 'He said "these corrupt clowns will destroy our great nation!"'
TEXTS = [CHARGED, None, "The bus is late."]
DAY = datetime.date(2024, 3, 1)


def test_a_list_gives_the_rows_that_the_command_writes(tmp_path):
    path = tmp_path / "out.csv"
    CliRunner().invoke(app, ["detect", "--text", CHARGED, "--text", TEXTS[2], "-o", str(path)])
    rows = detect(text for text in TEXTS if text)
    with path.open(encoding="utf-8-sig") as file:
        assert [list(row.items()) for row in csv.DictReader(file)] == [
            [(name, "" if value is None else str(value)) for name, value in row.items()]
            for row in rows
        ]
    assert (rows[0]["words"], rows[-2]["quoted"], rows[-1]["technique"]) == (10, True, None)


@pytest.mark.parametrize("missing", [None, float("nan"), pandas.NA])
def test_a_missing_text_keeps_its_row(missing):
    [row] = detect([{"body": missing, "day": DAY}])
    assert (row["text"], row["words"], row["technique"], row["day"]) == (None, 0, None, DAY)


@pytest.mark.parametrize("library", [pandas, polars])
def test_a_frame_gives_a_frame_with_its_other_columns_as_they_were(library):
    posts = library.DataFrame(
        {"Tweet": TEXTS, "id": [7, 8, 9], "score": [1, 2, 3], "day": [DAY] * 3}
    )
    spans, expected = detect(posts), detect(TEXTS)
    assert type(spans) is type(posts)
    assert spans["text_number"].to_list() == [row["text_number"] for row in expected]
    assert spans["input_score"].to_list() == spans["text_number"].to_list()
    assert (spans["id"].to_list()[-2:], spans["day"].dtype) == ([8, 9], posts["day"].dtype)
    assert spans["score"][0] == expected[0]["score"]
    assert list(posts.columns) == ["Tweet", "id", "score", "day"]
    assert list(detect(posts.head(0)).columns) == list(spans.columns)
    assert len(detect(posts["Tweet"])) == len(spans)


def test_a_named_index_and_chosen_columns_of_a_filtered_frame():
    posts = pandas.DataFrame({"head": ["x", "Late", None], "rest": ["x", "Again", "Bus"], 5: 1})
    posts.index = pandas.Index([30, 20, 10], name="key")
    spans = detect(posts[1:], text_column=["head", "rest"], id_column="key", threshold=1)
    assert spans[["id", "text", "5"]].values.tolist() == [[20, "Late\n\nAgain", 1], [10, "Bus", 1]]


def test_each_row_has_its_whole_article_and_the_saved_frame_opens(tmp_path):
    article = f"{CHARGED}\n\n" * 30
    spans = detect(pandas.DataFrame({"text": [article]}))
    assert len(spans) > 1
    assert len({id(text) for text in spans.text}) == 1
    spans.to_parquet(tmp_path / "spans.parquet")
    [record] = read_results(tmp_path / "spans.parquet")
    assert (record.text, len(record.spans), record.origin.pipeline) == (article, len(spans), "fast")


def test_a_threshold_holds_for_one_call_and_loads_nothing(monkeypatch):
    usual = detect(CHARGED)
    monkeypatch.setattr(in_memory.Settings, "load", pytest.fail)
    assert detect(CHARGED, threshold=0.7) == [
        row | {"threshold": 0.7} for row in usual if row["score"] >= 0.7
    ]
    assert detect(CHARGED) == usual


def test_a_folder_that_changed_is_loaded_again(tmp_path):
    import spacy

    for label in ("Doubt", "Smears"):
        nlp = spacy.blank("xx")
        ruler = nlp.add_pipe("span_ruler", config={"spans_key": "propaganda"})
        ruler.add_patterns([{"label": label, "pattern": "clowns"}])
        nlp.to_disk(tmp_path)
        assert detect(CHARGED, tmp_path) == detect(CHARGED, nlp)


def test_a_foreign_text_is_marked_with_a_warning():
    with pytest.warns(UserWarning, match="1 in Russian"):
        rows = detect(["The bus is late.", "Правительство снова лжёт народу"], threshold=1)
    assert [row["unread_language"] for row in rows] == [None, "ru"]


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["fine", 3], {}, "Text 2: its text must be a string"),
        ({"text": ["a"]}, {}, "not a dict"),
        (pandas.DataFrame({"a": ["x"]}), {}, "Its columns: 'a'.*text_column="),
        (["a"], {"threshold": 2}, "between 0 and 1"),
    ],
)
def test_refusals_name_the_cause(texts, options, message):
    with pytest.raises(ValueError, match=message):
        spacy_propaganda.detect(texts, **options)


@pytest.mark.parametrize("kind", [list, pandas.DataFrame, polars.DataFrame])
def test_the_posts_of_a_platform_are_read_whole_as_by_the_command(kind):
    def texts(*posts):
        rows = detect(kind(list(posts)))
        found = [row["text"] for row in rows] if kind is list else rows["text"].to_list()
        return list(dict.fromkeys(found))

    cut = {"id_str": "1", "text": "The bus…", "truncated": True}
    assert texts(cut | {"extended_tweet": {"full_text": "The bus is late."}}) == [TEXTS[2]]
    with pytest.warns(UserWarning, match="Some tweets are cut off"):
        assert texts(cut) == ["The bus…"]
    submissions = [{"title": "Buses", "selftext": "Late"}, {"title": "Trams", "selftext": None}]
    assert texts(*submissions) == ["Buses\n\nLate", "Trams"]
