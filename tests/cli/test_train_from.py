"""`propaganda train --from`, on tiny pipelines."""

import pytest
import srsly

from spacy_propaganda.detection.origin import origin_of
from spacy_propaganda.loading import load
from spacy_propaganda.training.tuning import detector_of
from tests import tiny
from tests.tiny import LOADED, NAME, SMEARS

CALIBRATION = [0.1, 1.0, -1.0, 0.0, 0.0, 0.2, 0.3, 0.4]
QUICK = ["--epochs", "40", "--learn-rate", "0.003", "--no-wheel"]
TEXTS = [f"the vile crook {letter}secret leaves at noon" for letter in "abcdefghijklmno"]


def write(path, *spans, texts=TEXTS):
    records = [tiny.record(text, *spans) for text in texts]
    srsly.write_jsonl(path, [{"text": r.text, "label": [s[:3] for s in r.spans]} for r in records])


def found(nlp, text):
    doc = nlp(text)
    return {(span.text, span.label_) for span in doc.spans["propaganda"]}


@pytest.fixture
def start(trained, tmp_path):
    """A calibrated pipeline with a muted label, in the folder `start`."""
    trained("one_pass").to_disk(tmp_path / "start")
    nlp = load(tmp_path / "start", config={"components.mrc_span_detector.muted": [NAME]})
    detector_of(nlp).cfg["calibration"] = CALIBRATION
    nlp.to_disk(tmp_path / "start")
    srsly.write_json(tmp_path / "labels.json", {"Time": "when it happens", "Unused": "nothing"})
    write(tmp_path / "mine.jsonl", ("noon", "TIME"))
    return nlp


@pytest.fixture
def no_training(monkeypatch):
    monkeypatch.setattr("spacy_propaganda.training.teaching.train_further", lambda *a, **k: None)
    monkeypatch.setattr("spacy_propaganda.training.teaching.quantize_encoders", lambda nlp: 0)


def teach(run, *arguments):
    return run("train", *arguments, "--from", "start", "-o", "out", *QUICK)


def test_a_new_label_is_learnt_and_the_others_stay(run, start, tmp_path):
    result = teach(run, "mine.jsonl", "--labels", "labels.json")
    assert "labelled only for Time" in result.stdout and "has them: Unused" in result.stdout
    assert ["Time", "0.000", "1.000", "3"] in map(str.split, result.stdout.splitlines())
    assert "worse" not in result.stdout

    nlp = load(tmp_path / "out" / "pipeline")
    detector = detector_of(nlp)
    assert detector.label_data == tiny.QUERIES | {"Time": "when it happens"}
    assert detector.cfg["calibration"][:-1] == pytest.approx(CALIBRATION)
    assert (detector.cfg["threshold"], detector.cfg["muted"]) == (0.5, [NAME])
    assert origin_of(nlp).pipeline == "custom_spans"
    assert not any("secret" in string for string in nlp.vocab.strings)
    text = "the vile crook zsecret leaves at noon"
    assert ("vile", LOADED) in found(start, text)
    assert found(nlp, text) >= {("noon", "Time"), ("vile", LOADED)}
    assert found(nlp, tiny.SMEAR) == found(start, tiny.SMEAR)


def test_a_correction_removes_a_label_and_unmutes_another(run, start, tmp_path):
    write(tmp_path / "mine.jsonl", ("vile crook", NAME))
    result = teach(run, "mine.jsonl", "--labelled-for", "ALL")
    assert "every label of 'start'" in result.stdout
    assert found(load(tmp_path / "out" / "pipeline"), TEXTS[0]) == {("vile crook", NAME)}


def test_it_says_when_it_made_things_worse(run, start, tmp_path, no_training, monkeypatch):
    def ruin(component, *arguments, **options):
        component.model.shims[0].module.bias.data.fill_(-100)

    monkeypatch.setattr("spacy_propaganda.training.teaching.train_further", ruin)
    write(tmp_path / "mine.jsonl", ("vile", LOADED))
    result = teach(run, "mine.jsonl")
    assert f"made it worse for {LOADED}" in result.stdout
    assert "calibration was kept" in result.stdout


def test_each_file_has_its_own_labels(run, start, tmp_path, no_training):
    write(tmp_path / "smears.jsonl", ("crook", SMEARS), texts=["that crook"])
    write(tmp_path / "clean.jsonl", texts=["the bus"])
    result = teach(run, "mine.jsonl", "smears.jsonl", "clean.jsonl", "--labels", "labels.json")
    assert "smears.jsonl: 1 text, taken as labelled only for Smears." in result.stdout
    assert "clean.jsonl: 1 text, taken as labelled only for Smears, Time." in result.stdout


def test_a_table_with_columns_of_its_own(run, start, tmp_path, no_training):
    rows = [f"{text};x;Smears;crook\n{text};x;Doubt;noon\n" for text in TEXTS]
    (tmp_path / "mine.csv").write_text("words said;body;technique;text_fragment\n" + "".join(rows))
    result = teach(run, "mine.csv", "--text-column", "words said", "--labelled-for", "smears")
    assert "15 texts" in result.stdout and "15  spans left out" in result.stdout
    assert detector_of(load(tmp_path / "out" / "pipeline")).labels == tuple(tiny.QUERIES)


@pytest.mark.parametrize("system", ["crf", "per_query"])
def test_other_heads_take_a_new_label(run, start, trained, system, tmp_path, no_training):
    trained(system).to_disk(tmp_path / system)
    result = run(
        "train", "mine.jsonl", "--labels", "labels.json", "--from", system, "-o", "out", *QUICK
    )
    assert result.exit_code == 0
    nlp = load(tmp_path / "out" / "pipeline")
    assert nlp.pipeline[0][1].labels == (*tiny.QUERIES, "Time")
    old = {span for span in found(nlp, tiny.SMEAR) if span[1] != "Time"}
    assert old == found(trained(system), tiny.SMEAR)


GERMAN = [f"Der Bus {n} fährt heute Mittag nicht, weil die Straße gesperrt ist" for n in range(12)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("mine.jsonl --from start", "lacks the labels ['TIME']"),
        ("few.jsonl --from start --labels labels.json", "10 different texts with the new label"),
        ("mine.jsonl --from start --labelled-for Place", "have the label 'Place'"),
        ("mine.jsonl --from start --backbone other", "--from or --backbone"),
        ("mine.jsonl --from start --lang de", "reads 'en'"),
        ("german.jsonl --from start", "seem to be in German"),
        ("mine.jsonl --from nowhere", "No pipeline 'nowhere'"),
        ("mine.jsonl --from rules", "no propaganda component"),
        ("mine.jsonl --labelled-for Time", "needs --from"),
    ],
)
def test_refusals(run, start, rule_pipeline, tmp_path, arguments, message):
    write(tmp_path / "few.jsonl", ("noon", "Time"), texts=TEXTS[:9])
    write(tmp_path / "german.jsonl", ("Bus", SMEARS), texts=GERMAN)
    words = [rule_pipeline if word == "rules" else word for word in arguments.split()]
    result = run("train", *words, "-o", "out")
    assert result.exit_code == 1 and message in result.stderr


def test_a_multilingual_pipeline_gains_the_language(run, backbone, tmp_path, no_training):
    nlp = tiny.overfit(tiny.build("one_pass", backbone), steps=1)
    nlp.to_disk(tmp_path / "start")
    config = tmp_path / "start" / "config.cfg"
    config.write_text(config.read_text().replace('lang = "en"', 'lang = "xx"'))
    srsly.write_json(
        tmp_path / "start" / "meta.json", nlp.meta | {"lang": "xx", "languages": ["fr"]}
    )
    write(tmp_path / "german.jsonl", ("Bus", SMEARS), texts=GERMAN)
    assert teach(run, "german.jsonl").exit_code == 0
    assert load(tmp_path / "out" / "pipeline").meta["languages"] == ["de", "fr"]
