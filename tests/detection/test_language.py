import pytest
import spacy

from spacy_propaganda.detection.language import unread_languages, unread_message, unread_summary

ENGLISH = spacy.blank("en")
GERMAN = "Die Regierung hat uns schon wieder belogen"
RUSSIAN = "Правительство снова лжёт своему народу"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (GERMAN, "de"),
        (GERMAN.upper(), "de"),
        (f"RT @the_people: {RUSSIAN} https://example.org/this-is-what-they-said #WakeUp", "ru"),
        ("Los políticos de este país nos mienten todos los días", "es"),
        ("政府又在撒谎了", "zh"),
        ("他们说 Bank of the West 又在撒谎，我们再也不会相信这些人说的任何话了", "zh"),
        ("الحكومة تكذب علينا كل يوم", "ar"),
        (f"Skip to the content of this page. {f'{GERMAN}. ' * 100}", "de"),
        ("CORRUPT CLOWNS DESTROY GREAT NATION", None),
        ("Die hard fans protest war #Россия https://example.org/de/la/en 😀", None),
        ("These 𝗰𝗼𝗿𝗿𝘂𝗽𝘁 𝗰𝗹𝗼𝘄𝗻𝘀 will 𝗱𝗲𝘀𝘁𝗿𝗼𝘆 our great nation!", None),
        ("Thеsе соrruрt сlоwns will dеstrоy оur grеаt nаtiоn!", None),
        ("lol", None),
        ("😀😀😀 12:30 ‼️", None),
        ("", None),
    ],
)
def test_what_an_english_pipeline_cannot_read(text, expected):
    assert unread_languages([text], ENGLISH) == [expected]


@pytest.mark.parametrize(
    ("lang", "meta", "expected"),
    [
        ("de", {}, [None, "ru"]),
        ("xx", {}, [None, None]),
        ("xx", {"languages": ["en", "ru"]}, ["de", None]),
        ("dsb", {}, [None, None]),  # unknown to the identifier, which would refuse all its texts
    ],
)
def test_a_pipeline_reads_its_own_languages(lang, meta, expected):
    nlp = spacy.blank(lang, meta=meta)
    assert unread_languages([GERMAN, RUSSIAN], nlp) == expected


def test_messages_name_a_pipeline_that_reads_the_language():
    assert unread_message("ru").endswith("reads Russian: use --model multilingual.")
    assert unread_message("fi").endswith("propaganda train FILE --lang fi")
    assert unread_message("sw").endswith("propaganda train FILE --lang xx")
    summary = unread_summary({"fi": 2, "ru": 1200, "de": 30, "sw": 1, "it": 1})
    assert "1,234 of the texts (1,200 in Russian, 30 in German, 2 in Finnish, 2 in other" in summary
    assert summary.endswith("reads Russian: use --model multilingual.")
    mostly_finnish = unread_summary({"fi": 70, "de": 30})
    assert "reads German: use --model multilingual. To train a pipeline for Fin" in mostly_finnish
