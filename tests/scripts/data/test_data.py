import hashlib
import random

import pytest

from scripts.data.assets import fetch
from scripts.data.near_copies import without_near_copies
from scripts.data.remixes import remixes
from scripts.data.swaps import NAMES, rename, swap_sides, with_unseen_names
from spacy_propaganda.errors import InputError
from spacy_propaganda.records import Record
from spacy_propaganda.text.stand_ins import default_table
from tests import tiny


def test_near_copies_go_whatever_their_case_and_punctuation():
    scored = [Record(0, "The mayor is a vile crook, and he steals!")]
    copy, other = Record(1, "THE MAYOR IS A VILE\nCROOK AND HE STEALS lol"), Record(2, "The mayor")
    assert without_near_copies([copy, other], scored) == [other]


def test_swapping_sides_keeps_case_and_spans():
    record = tiny.record("TRUMP and vile Democrats lie", ("vile Democrats", "A"), ("lie", "B"))
    swapped = swap_sides(record)
    assert swapped.text == "BIDEN and vile Republicans lie"
    assert [swapped.text[s.start : s.end] for s in swapped.spans] == ["vile Republicans", "lie"]
    assert swap_sides(swapped) == record


def test_renaming_gives_a_politician_one_new_name():
    record = tiny.record("Trump lies. Vile TRUMP", ("Vile TRUMP", "A"))
    renamed = rename(record, random.Random(0))
    name = renamed.text.split()[0]
    assert name.lower() not in NAMES and renamed.text == f"{name} lies. Vile {name.upper()}"
    assert [renamed.text[s.start : s.end] for s in renamed.spans] == [f"Vile {name.upper()}"]


def test_renaming_gives_a_country_and_its_people_one_new_name():
    text = rename(Record(0, "Russia and the Russians"), random.Random(1)).text
    country, _, _, people = text.split()
    assert country != "Russia" and country[:3] == people[:3]


def test_the_names_for_measuring_have_no_stand_ins_and_training_never_swaps_them():
    record = Record(0, "Trump Biden Obama Bush Cruz Nixon Russia China Iran Cuba Muslims Jews")
    one, other = with_unseen_names(record)
    words = f"{one.text} {other.text}".lower().split()
    assert len(set(words)) == 24 and not {*words} & {
        *NAMES,
        *default_table()["given_names"].split(),
    }
    assert all(rename(r, random.Random(0), widely=True) == r for r in (one, other))
    renamed = (rename(record, random.Random(seed), widely=True).text for seed in range(300))
    assert not {*words} & {*" ".join(renamed).lower().split()}
    assert len({*(r.text for r in with_unseen_names(Record(0, "Democrats and a bush")))}) == 1


def test_a_scored_text_inside_a_longer_one_is_a_near_copy():
    meme = Record(0, "The mayor is a vile crook, and he steals!")
    longer = Record(1, f"Posted by somebody on a Tuesday in June. {meme.text} Share this, friends")
    assert without_near_copies([longer], [meme]) == without_near_copies([meme], [longer]) == []


def test_remixes_are_new_texts_of_old_words_without_labels():
    made = remixes(tiny.OVERLAPPING, 60, random.Random(0))
    words = {word for record in tiny.OVERLAPPING for word in record.text.lower().split()}
    assert len({record.text for record in made}) > 20
    assert all(set(r.text.lower().split()) <= words and not r.spans for r in made)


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
