import json

import pytest

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.texts.folders import OTHER_KINDS, OWN, PAGE_PARTS, REPEATED


def passed_over(reading):
    found = reading.source.inventory.passed_over
    return {why: [path.name for path in paths] for why, paths in found.items()}


@pytest.mark.parametrize(
    "inputs",
    ["outlets", ["outlets/Bugle", "outlets/Post"], ["outlets/Bugle/a.txt", "outlets/Post/b.csv"]],
)
def test_the_sub_folder_is_a_column_however_the_files_are_named(read, write, inputs):
    write("outlets/Bugle/a.txt", "a")
    write("outlets/Post/b.csv", "text,Folder\nb,inbox\n")
    assert [record.extra for record in read(inputs)] == [
        {"folder": "Bugle"},
        {"input_folder": "inbox", "folder": "Post"},
    ]


def test_only_the_levels_that_exist_get_a_column(read, write):
    write("a.txt", "a")
    assert read(".")[0].extra == {}
    write("Bugle/2024/b.txt", "b")
    assert [record.extra for record in read(".")] == [
        {"folder": "Bugle/2024", "top_folder": "Bugle"},
        {"folder": "", "top_folder": ""},
    ]


def test_links_are_followed_and_nothing_is_read_twice(read, write, tmp_path):
    write("in/real/a.txt", "a")
    write("elsewhere/b.txt", "b")
    links = {"also": "real", "linked": "../elsewhere", "loop": ".", "gone.txt": "nowhere"}
    for name, target in links.items():
        (tmp_path / "in" / name).symlink_to(target)
    reading = read("in")
    assert reading.ids == ["linked/b.txt", "real/a.txt"]
    assert passed_over(reading) == {REPEATED: ["also", "loop"], OTHER_KINDS: ["gone.txt"]}
    assert read(["in/real/a.txt", "in/real"]).texts == ["a"]


def test_the_frames_of_a_saved_page_are_not_articles(read, write):
    write("a.html", "<html><body><article><p>Wake up, sheeple!</p></article></body></html>")
    write("a_files/advert.txt", "Buy now")
    reading = read(".")
    assert (reading.ids, passed_over(reading)) == (["a.html"], {PAGE_PARTS: ["a_files"]})


@pytest.mark.parametrize(
    "article", ["Text\nWake up, sheeple!\n", "# Buses\n\n| id | text |\n|---|---|\n| 1 | Late |\n"]
)
def test_an_article_is_not_taken_for_a_table(read, write, article):
    write("a.md", article)
    write("b.txt", "id\ttext\n1\tb\n")
    assert read(".").texts == [article, "b"]


def test_gold_annotations_are_input_and_scored_spans_are_not(read, write):
    span = {"start": 0, "end": 1, "technique": "Smears", "text_fragment": "a"}
    write("gold.json", json.dumps([{"id": "1", "text": "a", "labels": [span]}]))
    write("new.jsonl", json.dumps({"id": "2", "text": "b", "labels": []}))
    write("out.jsonl", json.dumps({"id": "1", "text": "a", "labels": [span | {"score": 0.5}]}))
    reading = read(".")
    assert (reading.texts, passed_over(reading)) == (["a", "b"], {OWN: ["out.jsonl"]})


def test_unmarked_results_without_spans_are_known_by_their_input(read, write):
    write("posts.csv", "id,text\n1,A quiet day\n")
    write("out.jsonl", '{"id": "1", "text": "A quiet day", "labels": []}\n')
    assert passed_over(read(".")) == {OWN: ["out.jsonl"]}


def test_a_folder_without_input_says_what_it_holds(read, write):
    write("a.png", "")
    with pytest.raises(InputError, match="no file to read.*a.png"):
        read(".")


def test_a_file_without_a_good_record_gets_one_message(read, write):
    write("a.jsonl", '{"words": "a"}\n' * 500)
    write("b.txt", "b")
    reading = read(".")
    assert (reading.texts, len(reading.bad)) == (["b"], 1)
    assert "first 100 records are all bad" in reading.bad[0]
