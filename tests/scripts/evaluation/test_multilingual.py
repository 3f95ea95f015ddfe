from scripts.evaluation import cross_validate, multilingual
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.training.tuning import Candidate
from tests import tiny

SMEAR, DOUBT = TextSpan(0, 4, tiny.SMEARS, 0.5), TextSpan(2, 8, "Doubt", 0.5)


def test_a_character_counts_once_whatever_its_techniques():
    records = [Record(0, "", [TextSpan(0, 4, "any")]), Record(1, "", [TextSpan(0, 4, "any")])]
    scores = multilingual.by_character(records, [[SMEAR, DOUBT], []])
    assert scores == {"texts": 2, "precision": 0.5, "recall": 0.5, "f1": 0.5}


def test_a_text_counts_as_found_with_any_span():
    records = [Record(0, "", [SMEAR]), Record(1, ""), Record(2, "")]
    scores = multilingual.by_text(records, [[DOUBT], [DOUBT], []])
    assert (scores["precision"], scores["recall"]) == (0.5, 1)


def test_a_technique_that_a_set_lacks_is_no_mistake():
    record = Record(0, "", [SMEAR], unlabelled=("Doubt",))
    assert multilingual.by_span([record], [[SMEAR, DOUBT]])["f1"] == 1


def test_each_language_is_compared_with_english(monkeypatch):
    spans = {"one": [SMEAR], "two": [SMEAR, DOUBT], "none": []}
    monkeypatch.setattr(multilingual, "predict", lambda _, rows: [spans[r.text] for r in rows])
    sentences = [{"de": "one", "en": "one", "fr": "two"}, {"de": "none", "en": "none", "fr": "one"}]
    rows = multilingual.against_english(None, sentences)
    assert {language: (row["kept"], row["span_rate"]) for language, row in rows.items()} == {
        "de": (1, 1),
        "fr": (0, 3),
        "all": (0.5, 2),
    }


def test_other_languages_count_in_the_calibration(monkeypatch):
    texts = {
        name: [Record(i, "text", [SMEAR]) for i in range(20)] for name in ("memes", "news", "real")
    }
    others = {cross_validate.OTHER_LANGUAGES: [Record(i, "text") for i in range(60)]}
    monkeypatch.setattr(cross_validate, "variants", lambda all_: texts | others if all_ else texts)
    found = [Candidate(0, 4, tiny.SMEARS, 0.5, 4, 1)]
    raw = {name: [found] * len(records) for name, records in (texts | others).items()}
    english, both = (cross_validate.tuning_outside(raw, None, all_) for all_ in (False, True))
    assert both.rescore(found)[0].score < 0.6 < english.rescore(found)[0].score
