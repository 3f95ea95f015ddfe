import multiprocessing
import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

import spacy_propaganda
from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.docs import doc_spans
from spacy_propaganda.heads.span_model import head_shim
from tests import tiny

ODD_TEXTS = [
    "",
    " \n\t\r\n ",
    "\x00",
    "\u200b vile \u200b",
    "😀 vile 👨‍👩‍👧 crook 🇺🇸",
    "THEY WILL DESTROY\r\n\r\nTHE TOWN\r\n",
    "İSTANBUL IS A VILE CROOK ẞ ŉ İ",
    "هذا vile نص",
    f"vile {'x' * 20_000} crook",
]
TEXTS = [record.text for record in tiny.OVERLAPPING + tiny.FLAT] + ODD_TEXTS[:-1]


@pytest.fixture(scope="module", params=[*tiny.SYSTEMS, "fast"])
def nlp(request, trained):
    return spacy_propaganda.load() if request.param == "fast" else trained(request.param)


def assert_valid(doc):
    group, labels = doc.spans["propaganda"], doc_spans(doc)
    assert len(group.attrs["scores"]) == len(group)
    assert [label[:2] for label in labels] == sorted(label[:2] for label in labels)
    ends = {}
    for start, end, technique, score in labels:
        assert ends.get(technique, 0) <= start < end
        assert 0 <= score <= 1
        ends[technique] = end
    assert not any(span[0].is_space or span[-1].is_space for span in group)


def test_odd_texts_give_valid_spans(nlp):
    for text, doc in zip(ODD_TEXTS, nlp.pipe(ODD_TEXTS), strict=True):
        assert doc.text == text
        assert_valid(doc)
    assert not nlp("").spans["propaganda"]


@given(st.lists(st.text(max_size=6) | st.sampled_from(["vile", "CROOK", "\n", " "])).map(" ".join))
def test_any_text_gives_valid_spans(nlp, text):
    assert_valid(nlp(text))


def test_the_classifier_reads_only_a_spans_surroundings(trained):
    classifier = trained("two_stage").get_pipe("span_technique_classifier")
    doc = spacy.blank("en")(f"{tiny.FLAT[0].text} " * 400)
    doc.spans["propaganda"] = [doc[1:2], doc[501:502], doc[1999:]]
    batch = classifier.make_batch([doc])
    questions = head_shim(classifier.model).module.eval().ask(batch)
    assert [len(q.reading(batch).passage.words) for q in questions] == [122, 241, 121]
    assert [span.start for span in classifier(doc).spans["propaganda"]] == [1, 501, 1999]


@pytest.mark.parametrize(
    ("system", "separator"), [("one_pass", " "), ("one_pass", "\n\n"), ("crf", " ")]
)
def test_a_document_of_100_000_words_is_read_to_its_end(trained, system, separator):
    doc = trained(system)(separator.join([" ".join([tiny.SMEAR] * 4)] * 1924))
    assert len(doc) > 100_000
    assert_valid(doc)
    assert max(span.end for span in doc.spans["propaganda"]) > len(doc) - 128


def test_the_same_spans_alone_in_any_batch_and_in_two_processes(nlp):
    alone = [doc_spans(nlp(text)) for text in TEXTS]
    assert any(alone)
    for docs in (
        nlp.pipe(TEXTS),
        list(nlp.pipe(TEXTS[::-1], batch_size=3))[::-1],
        nlp.pipe(TEXTS, n_process=2, batch_size=4),
    ):
        for doc, expected in zip(docs, alone, strict=True):
            assert tiny.spans(doc) == [span[:3] for span in expected]
            scores = [span.score for span in doc_spans(doc)]
            assert scores == pytest.approx([span.score for span in expected], abs=2e-4)


def test_workers_may_be_spawned(monkeypatch):
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context("spawn"))
    nlp = spacy_propaganda.load()
    docs = nlp.pipe(TEXTS, n_process=2, batch_size=4)
    assert list(map(tiny.spans, docs)) == [tiny.spans(nlp(text)) for text in TEXTS]


def test_pickles(nlp):
    text = tiny.FLAT[0].text
    assert doc_spans(pickle.loads(pickle.dumps(nlp))(text)) == doc_spans(nlp(text))


def test_line_endings_do_not_matter(nlp):
    text = f"{tiny.FLAT[0].text}\n{tiny.SMEAR}\n\nTHEY WILL DESTROY\n\nTHE TOWN"
    unix, windows = (
        [(span.text.split(), span.label_) for span in doc.spans["propaganda"]]
        for doc in nlp.pipe([text, text.replace("\n", "\r\n")])
    )
    assert unix == windows != []


def test_scores_survive_docbin(trained):
    doc = trained("one_pass")(tiny.SMEAR)
    (again,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("en").vocab)
    assert doc_spans(again) == doc_spans(doc) != []


def test_settings_given_at_load_take_effect(trained, tmp_path):
    trained("one_pass").to_disk(tmp_path / "saved")
    component = {"components": {"mrc_span_detector": {"threshold": 1.1}}}
    assert not spacy.load(tmp_path / "saved", config=component)(tiny.SMEAR).spans["propaganda"]
    renamed = spacy.load(tmp_path / "saved", config={"components.mrc_span_detector.spans_key": "x"})
    assert len(renamed(tiny.SMEAR).spans["x"]) == 3

    spacy_propaganda.load(tmp_path / "saved", threshold=0.9).to_disk(tmp_path / "strict")
    assert spacy.load(tmp_path / "strict").get_pipe("mrc_span_detector").cfg["threshold"] == 0.9


def test_can_be_sourced_into_another_pipeline(tmp_path):
    source = spacy_propaganda.load()
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("mrc_span_detector", name="rhetoric", source=source)
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path)):
        assert doc_spans(pipeline(tiny.SMEAR)) == doc_spans(source(tiny.SMEAR)) != []


def test_a_pipeline_from_a_newer_release_is_refused(trained, backbone):
    newer = tiny.build("one_pass", backbone).from_bytes(trained("one_pass").to_bytes())
    newer.get_pipe("mrc_span_detector").cfg["format"] += 1
    with pytest.raises(InputError, match="newer spacy-propaganda"):
        tiny.build("one_pass", backbone).from_bytes(newer.to_bytes())
