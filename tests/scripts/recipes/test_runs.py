from dataclasses import replace

import pytest
import spacy
import torch
from spacy.language import Language
from spacy.training import Corpus
from thinc.api import Adam

from scripts.data import parts
from scripts.recipes import distil, loop, runs
from scripts.recipes.shapes import narrowed
from scripts.recipes.table import RECIPES
from scripts.recipes.weights import trained_weights
from spacy_propaganda.records import Record
from spacy_propaganda.techniques import DEFINITIONS
from spacy_propaganda.training.schedule import LEARN_RATE
from tests import tiny


@pytest.fixture
def train(backbone, tmp_path):
    def train(run, records, backbone=backbone):
        data = runs.write_docs(records, tmp_path / "data.spacy")
        settings = {"vars.backbone": backbone, LEARN_RATE: 6e-4, "training.batcher.words": 10}
        return runs.train(tmp_path / run, "one_pass", data, epochs=4, settings=settings)

    return train


def test_a_run_is_repeated_only_when_its_inputs_change(train):
    def trained_at(records):
        return (train("run", records) / "meta.json").stat().st_mtime_ns

    assert trained_at(tiny.FLAT) == trained_at(tiny.FLAT) != trained_at(tiny.OVERLAPPING)


def test_a_stopped_run_goes_on_to_the_same_weights(train, monkeypatch):
    expected = trained_weights(spacy.load(train("whole", tiny.OVERLAPPING)))
    update, steps = Language.update, []

    def stop_once(nlp, batch, **options):
        steps.append(batch)
        if len(steps) == 5:
            raise KeyboardInterrupt
        return update(nlp, batch, **options)

    monkeypatch.setattr(Language, "update", stop_once)
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        train("stopped", tiny.OVERLAPPING)
    nlp = spacy.load(train("stopped", tiny.OVERLAPPING))
    assert len(steps) == nlp.config["training"]["max_steps"] + 1
    torch.testing.assert_close(trained_weights(nlp), expected, rtol=0, atol=0)


def test_a_narrowed_backbone_trains(train, backbone, tmp_path):
    small = narrowed(backbone, None, 16, tmp_path / "small")
    weights = trained_weights(spacy.load(train("run", tiny.FLAT, str(small))))
    assert any(weight.shape == (16, 32) for weight in weights)


def test_a_student_learns_for_other_names_what_its_teacher_says(
    trained, backbone, tmp_path, monkeypatch
):
    trained("one_pass").to_disk(tmp_path)
    monkeypatch.setattr(distil, "SHARD_TEXTS", 2)
    shown = [Record(r.id, r.text.replace("mayor", "Paris"), r.spans) for r in tiny.OVERLAPPING]
    answered = distil.taught(tmp_path, [Record(r.id, r.text) for r in tiny.OVERLAPPING])
    renamed = [replace(record, text=other.text) for record, other in zip(answered, shown)]
    taught = runs.write_docs(renamed, tmp_path / "taught.spacy")
    student = tiny.overfit(tiny.build("one_pass", backbone), steps=0)
    examples, optimizer = list(Corpus(taught)(student)), Adam(0.003)
    assert [example.text for example in examples] == [record.text for record in shown]
    for _ in range(150):
        student.update(examples, sgd=optimizer)
    tiny.assert_learnt(student, shown)


def test_a_teachers_answers_that_no_longer_fit_the_words_teach_nothing():
    record = Record(0, "three words here", extra={runs.SOFT_TAGS: torch.zeros(2, 20, 3).numpy()})
    assert runs.training_doc(record).spans["propaganda"].attrs == {"unlabelled": list(DEFINITIONS)}


def test_a_passage_cut_from_an_article_keeps_its_spans_and_repeats():
    article = tiny.record("A crook. " + "The bus leaves. " * 40 + "Vile crook.", ("Vile", "A"))
    first, last = map(runs.training_doc, parts.passages([article]))
    assert [span.text for span in last.spans["propaganda"]] == ["Vile"]
    assert first.spans["propaganda"].attrs["recurrences"][1].tolist()[:2] == [1, 0]
    assert last.spans["propaganda"].attrs["recurrences"][-2].tolist()[:2] == [1, 1]


def test_a_recipe_for_any_language_keeps_spans_inside_a_chinese_clause():
    record = tiny.record("他们是卖国贼", ("卖国贼", "A"))
    doc = runs.training_doc(record, RECIPES["multilingual"].lang)
    assert [span.text for span in doc.spans["propaganda"]] == ["卖国贼"]
