import shutil
from collections import Counter

import pytest

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.annotations import notes as note
from spacy_propaganda.formats.annotations.reading import read_annotations


@pytest.fixture
def release_2019(tmp_path):
    for number, part in enumerate(["train", "dev", "test"]):
        (folder := tmp_path / "ptc" / part).mkdir(parents=True)
        (folder / f"article{number}.txt").write_text("Vile old liars")
        (folder / f"article{number}.labels.tsv").write_text(f"{number}\tStraw_Men\t0\t4\n")
    (tmp_path / "ptc/train/article9.txt").write_text("Not labelled")
    return tmp_path / "ptc"


def test_the_2019_release_has_each_technique_apart_and_keeps_its_test_part(release_2019):
    notes = Counter()
    records = read_annotations(release_2019, notes=notes)
    assert [record.id for record in records] == ["1", "0"]
    assert "Straw Man" in records[0].spans[0].technique
    assert records[0].unlabelled == ("Smears", "Glittering generalities (Virtue)")
    assert notes == {note.TEST_ARTICLES: 1, note.UNANNOTATED: 1}
    assert [record.id for record in read_annotations(release_2019 / "test")] == ["2"]


def test_an_archive_reads_as_its_folder(release_2019):
    shutil.make_archive(release_2019, "gztar", release_2019)
    assert read_annotations(release_2019.with_suffix(".tar.gz")) == read_annotations(release_2019)


def test_every_bad_line_is_named(release_2019):
    (release_2019 / "dev/article1.labels.tsv").write_text("1\tDoubt\t0\t99\n1\tOther\t0\t4\n")
    with pytest.raises(InputError, match=r"line 1: .*outside.*\n.*line 2: PTC has no technique"):
        read_annotations(release_2019)
