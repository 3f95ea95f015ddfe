"""What only "multilingual" does."""

import pytest

import spacy_propaganda
from spacy_propaganda.formats.docs import doc_spans
from spacy_propaganda.text.any_language import LANGUAGES
from tests import tiny

# For each language: an insult, the sentence around it, and a plain fact.
TEXTS = {
    "ar": ("الخونة", "هؤلاء الخونة الفاسدون سيدمرون وطننا العظيم!", "يغادر القطار في الصباح."),
    "de": ("Clowns", "Diese korrupten Clowns zerstören unser Land!", "Der Zug fährt um acht."),
    "en": ("clowns", "These corrupt clowns will destroy the nation!", "The train leaves at eight."),
    "es": ("payasos", "¡Estos payasos corruptos destruirán el país!", "El tren sale a las ocho."),
    "fr": ("clowns", "Ces clowns corrompus vont détruire le pays !", "Le train part à midi."),
    "hi": ("गद्दार", "ये भ्रष्ट गद्दार हमारे देश को बर्बाद कर देंगे!", "ट्रेन सुबह आठ बजे चलती है।"),
    "it": ("pagliacci", "Questi pagliacci corrotti ci rovineranno!", "Il treno parte alle otto."),
    "pl": ("zdrajcy", "Ci skorumpowani zdrajcy zniszczą nasz kraj!", "Pociąg odjeżdża o ósmej."),
    "pt": ("palhaços", "Esses palhaços corruptos vão destruir o país!", "O trem sai às oito."),
    "ru": ("предатели", "Эти продажные предатели уничтожат нашу страну!", "Поезд уходит утром."),
    "tr": ("hainler", "Bu satılmış hainler ülkemizi mahvedecek!", "Tren saat sekizde kalkıyor."),
    "uk": ("зрадники", "Ці продажні зрадники знищать нашу країну!", "Потяг вирушає о восьмій."),
    "zh": ("小丑", "这些腐败的小丑会毁掉我们的国家！", "火车早上八点出发。"),
}  # fmt: skip


@pytest.fixture(scope="module")
def nlp():
    return spacy_propaganda.load("multilingual")


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_insult_is_found_and_a_fact_left_alone(nlp, language):
    insult, rant, fact = TEXTS[language]
    names = [rant[s.start : s.end] for s in doc_spans(nlp(rant)) if s.technique == tiny.NAME]
    assert any(insult in name and len(name) < len(rant) - 1 for name in names)
    assert not doc_spans(nlp(fact))


def test_no_span_cuts_the_first_chinese_word(nlp):
    spans = doc_spans(nlp("这些腐败的小丑！"))
    assert spans and all(1 not in (span.start, span.end) for span in spans)


def test_only_a_language_outside_its_list_is_marked_as_unread(nlp):
    japanese = "この腐った道化師たちは私たちの国を滅ぼすだろう。"
    texts = [*(rant for _, rant, _ in TEXTS.values()), japanese]
    with pytest.warns(UserWarning, match="1 in Japanese"):
        rows = spacy_propaganda.detect(texts, model=nlp)
    assert {row["text"]: row["unread_language"] for row in rows if row["unread_language"]} == {
        japanese: "ja"
    }
