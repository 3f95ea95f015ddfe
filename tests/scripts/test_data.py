import hashlib

import pytest

from scripts.assets import fetch
from scripts.near_copies import without_near_copies
from scripts.swaps import swap_sides
from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.records import Record
from tests import tiny


def test_near_copies_go_whatever_their_case_and_punctuation():
    scored = [Record(0, "The mayor is a vile crook, and he steals!")]
    copy, other = Record(1, "THE MAYOR IS A VILE\nCROOK AND HE STEALS lol"), Record(2, "The mayor")
    assert without_near_copies([copy, other], scored) == [other]


def test_swapping_sides_keeps_case_and_spans():
    record = tiny.record("TRUMP and vile Democrats lie", ("vile Democrats", "A"), ("lie", "B"))
    swapped = swap_sides(record)
    assert swapped.text == "BIDEN and vile Republicans lie"
    assert [swapped.text[s.start : s.end] for s in swapped.labels] == ["vile Republicans", "lie"]
    assert swap_sides(swapped) == record


def test_an_asset_with_the_wrong_checksum_is_refused(tmp_path):
    source, target = tmp_path / "source", tmp_path / "assets" / "file"
    source.write_bytes(b"changed")
    checksum = hashlib.md5(b"right").hexdigest()
    asset = {"dest": "${vars.assets}/file", "url": source.as_uri(), "checksum": checksum}
    with pytest.raises(InputError, match="is not the file at"):
        fetch(asset, target.parent)
    assert not target.exists()

    source.write_bytes(b"right")
    fetch(asset, target.parent)
    assert target.read_bytes() == b"right"

    target.write_bytes(b"damaged")
    with pytest.raises(InputError, match="is not the file at"):
        fetch(asset, target.parent)
