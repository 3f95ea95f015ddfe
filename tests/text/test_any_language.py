import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_propaganda.formats.docs import blank_pipeline
from spacy_propaganda.text.batch import Batch
from spacy_propaganda.text.sentences import sentence_starts
from spacy_propaganda.text.tokenizer import make_sturdy
from spacy_propaganda.text.words import read_words

NLP = blank_pipeline("xx")
PIECES = ["。", "“", "»", " ", "\n", ".", "中", "l'", "A", "a", "3", "?", "г", "\u200b"]


def words_of(nlp, text):
    return " ".join(token.text for token in nlp(text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("他说：“NATO在2020年，撒谎！”", "他 说 ： “ NATO 在 2020 年 ， 撒 谎 ！ ”"),
        ("见example.com/a网站", "见 example.com / a 网 站"),
        ("لماذا؟نعم،شكراً. #صوت_الناس", "لماذا ؟ نعم ، شكراً . # صوت _ الناس"),
        ("वह झूठा है।फिर", "वह झूठा है । फिर"),
        ("«L’État qu'il aime» aujourd'hui, dont", "« L’ État qu' il aime » aujourd'hui , dont"),
        ("dell'anno un'idea", "dell' anno un' idea"),
        ("Ankara'da 2020’de", "Ankara 'da 2020 ’de"),
        ("im Haus", "im Haus"),
        ("В.Иванов їсть м'ясо", "В. Иванов їсть м'ясо"),
    ],
)
def test_word_borders(text, words):
    assert words_of(NLP, text) == words


def test_english_is_cut_as_by_an_english_pipeline():
    text = "Mr. O'Hara's U.S. allies don't pay $1,000 :) y'all, see https://a.org/b?c=d#e"
    assert words_of(NLP, text) == words_of(blank_pipeline("en"), text)


@pytest.mark.parametrize(
    "text",
    [
        "他走了。|“为什么？”|她问。|2020年到了。",
        "لماذا؟ |لا أعرف أبداً. |قال د. علي",
        "वह यू.के. गया। |फिर आया।",
        "« Il ment. » |« Pourquoi ? » dit Mme. Roux. |« Fin. »",
        "Am 3. Mai kam der 45. Präsident. |»Gut.« |Es waren 45. |Ende",
        "В 2020 г. |А. С. Иванов дал 5 млн. рублей г. Омску. |Всё",
        "Це вул. Нова. |Там 3 тис. людей",
        "Yarışta 3. oldu. |1. Madde budur",
        "all in lower case. |it still ends",
    ],
)
def test_sentence_ends(text):
    words = read_words(NLP(text.replace("|", "")))
    starts = [words.doc[words.tokens[i]].idx for i in sentence_starts(words)]
    assert starts == [at - n for n, at in enumerate(i for i, c in enumerate(text) if c == "|")]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_is_kept_and_its_sentences_are_in_order(text):
    words = read_words(NLP(text))
    starts = sentence_starts(words)
    assert words.doc.text == text
    assert starts == sorted(set(starts) & set(range(1, len(words.tokens))))


def test_each_text_has_the_stop_words_of_its_language():
    batch = Batch([NLP("the war and the war"), NLP("der Krieg war und war der")])
    assert batch.recurrences[:, 0].tolist() == [0, 1, 0, 0, 1] + [0] * 6


def test_the_rules_are_saved_and_a_trained_pipeline_keeps_its_own(tmp_path):
    NLP.to_disk(tmp_path)
    assert len(spacy.load(tmp_path)("你好世界")) == 4
    older = spacy.blank("xx")
    older.add_pipe("sentencizer")
    make_sturdy(older)
    assert len(older("你好世界")) == 1
