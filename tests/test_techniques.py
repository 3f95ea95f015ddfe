import json

import pytest

from spacy_propaganda.formats.annotations.definitions import read_definitions
from spacy_propaganda.techniques import DEFINITIONS, official_name


@pytest.mark.parametrize("name", DEFINITIONS)
def test_case_and_punctuation_do_not_matter(name):
    spellings = [name, name.upper(), name.replace(" ", "_").replace("/", ",")]
    assert {official_name(spelling) for spelling in spellings} == {name}


@pytest.mark.parametrize(
    ("other", "ours"),
    [
        ("Thought-terminating_Cliches", "Thought-terminating cliché"),
        (
            "Obfuscation,Intentional_Vagueness,Confusion",
            "Obfuscation, Intentional vagueness, Confusion",
        ),
        ("False_Dilemma-No_Choice", "Black-and-white Fallacy/Dictatorship"),
        ("Questioning_the_Reputation", "Smears"),
        ("slogan", "Slogans"),
    ],
)
def test_other_corpora_s_names(other, ours):
    assert official_name(other) == ours


@pytest.mark.parametrize(
    "name", ["Appeal_to_Values", "Bandwagon,Reductio_ad_hitlerum", "Doubt 2", "?"]
)
def test_names_that_mean_something_else_stay(name):
    assert official_name(name) == name


def test_definitions_are_spelt_as_the_annotations_will_be(tmp_path):
    (path := tmp_path / "labels.json").write_text(json.dumps({"DOUBT": "a", "Own_label": "b"}))
    assert read_definitions(path) == {"Doubt": "a", "Own_label": "b"}
