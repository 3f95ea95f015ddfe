import pytest
import spacy
import srsly

from spacy_propaganda.loading import load

DEFINITIONS = {"TIME": "when it happens", "UNUSED": "never marked"}


@pytest.fixture
def annotations(tmp_path):
    """As doccano exports them."""
    texts = [f"the bus {letter}secret leaves at noon" for letter in "abcdefghijklmn"]
    rows = [{"text": text, "label": [[len(text) - 4, len(text), "TIME"]]} for text in texts]
    srsly.write_jsonl(tmp_path / "mine.jsonl", rows)
    srsly.write_json(tmp_path / "labels.json", DEFINITIONS)
    return rows


def test_from_annotations_to_a_wheel(run, annotations, backbone, tmp_path):
    options = f"--lang de --epochs 150 --learn-rate 0.003 --backbone {backbone} -o out".split()
    result = run("train", "mine.jsonl", "--labels", "labels.json", *options)
    assert result.exit_code == 0 and "F1 1.000" in result.stdout
    assert list(tmp_path.glob("out/*/dist/de_custom_spans-1.0.0-*.whl"))

    nlp = load(tmp_path / "out" / "pipeline")
    assert nlp.lang == "de" and nlp.tokenizer.rules == spacy.blank("de").tokenizer.rules
    assert nlp.get_pipe("mrc_span_detector").label_data == DEFINITIONS
    encoder = nlp.config["components"]["mrc_span_detector"]["model"]["encoder"]
    assert encoder["depth"] is None and not encoder["hide_sides"]
    assert not any("secret" in string for string in nlp.vocab.strings)
    doc = nlp("the bus zsecret leaves at noon")
    assert [(span.text, span.label_) for span in doc.spans["propaganda"]] == [("noon", "TIME")]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("labels.json", '{"PLACE": "where"}', "no definition: ['TIME']"),
        ("labels.json", '{"TIME": ""}', "needs a name and a definition"),
        ("labels.json", "TIME: when", "expected JSON"),
        ("mine.jsonl", '{"text": "at noon", "label": [[3, 7, "TIME"]]}', "at least 10"),
        ("out", "something", "already exists"),
    ],
)
def test_refusals(run, annotations, tmp_path, file, content, message):
    (tmp_path / file).write_text(content)
    result = run("train", "mine.jsonl", "--labels", "labels.json", "-o", "out")
    assert result.exit_code == 1 and message in result.stderr
