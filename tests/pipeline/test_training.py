from dataclasses import replace

import pytest
import spacy
from spacy.training import Example
from thinc.api import Adam

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.docs import doc_spans
from spacy_propaganda.heads.span_model import head_shim
from spacy_propaganda.pipeline.targets import build_targets
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.training.export import export
from tests import tiny


def assert_reloads(nlp, path):
    nlp.to_disk(path)
    again = spacy.load(path)
    for record in tiny.records_for(nlp):
        assert doc_spans(again(record.text)) == doc_spans(nlp(record.text))
    return again


@pytest.mark.parametrize("system", tiny.SYSTEMS)
def test_overfits_reloads_and_exports(trained, system, tmp_path):
    tiny.assert_learnt(trained(system))
    exported = export(assert_reloads(trained(system), tmp_path / "torch"))
    tiny.assert_learnt(exported)
    assert_reloads(exported, tmp_path / "onnx")
    with pytest.raises(InputError, match="exported pipeline cannot be trained"):
        exported.update(tiny.examples(exported, tiny.FLAT))


def test_an_adapter_saves_only_its_own_weights(backbone, trained, tmp_path):
    nlp = tiny.overfit(tiny.build("one_pass", backbone, adapter_rank=4))
    tiny.assert_learnt(export(assert_reloads(nlp, tmp_path)))
    whole = trained("one_pass").get_pipe("mrc_span_detector").model.to_bytes()
    assert (tmp_path / "mrc_span_detector" / "model").stat().st_size < len(whole) / 2


@pytest.mark.parametrize("factory", ["mrc_span_detector", "crf_span_tagger"])
def test_trains_on_a_shared_transformer(backbone, factory, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("transformer", config={"model": {"name": backbone}})
    listener = {
        "@architectures": "spacy-transformers.TransformerListener.v1",
        "pooling": {"@layers": "reduce_mean.v1"},
    }
    nlp.add_pipe(factory, config={"model": {"encoder": listener}})
    tiny.overfit(nlp, steps=0)
    weights = next(nlp.get_pipe("transformer").model.transformer.encoder.parameters())
    before = weights.detach().clone()
    optimizer = Adam(0.003, use_averages=False)
    for _ in range(120):
        nlp.update(tiny.examples(nlp, tiny.OVERLAPPING), sgd=optimizer)
    assert not weights.equal(before)
    tiny.assert_learnt(assert_reloads(nlp, tmp_path))


def test_trains_on_a_cnn_with_the_users_own_labels():
    nlp = spacy.blank("en")
    cnn = {
        "@architectures": "spacy.HashEmbedCNN.v2",
        "width": 32,
        "depth": 1,
        "embed_size": 200,
        "window_size": 1,
        "maxout_pieces": 2,
        "subword_features": True,
        "pretrained_vectors": None,
    }
    detector = nlp.add_pipe("mrc_span_detector", config={"model": {"encoder": cnn}})
    records = [tiny.record("the bus leaves at noon", ("at noon", "TIME"), ("bus", "VEHICLE"))]
    tiny.assert_learnt(tiny.overfit(nlp, records, labels=None, steps=60), records)
    assert detector.label_data == {"TIME": "TIME", "VEHICLE": "VEHICLE"}


def test_a_span_may_be_longer_than_the_window(backbone):
    text = "the bus leaves . " + "vile crook " * 100 + ". the town"
    records = [tiny.record(text, (("vile crook " * 100).strip(), tiny.SMEARS))]
    nlp = tiny.overfit(tiny.build("one_pass", backbone, window=32), records)
    tiny.assert_learnt(nlp, records)


@pytest.mark.parametrize("loss", ["Focal", "Asymmetric"])
@pytest.mark.parametrize(
    ("factory", "architecture"),
    [
        ("mrc_span_detector", "OnePassMRC"),
        ("mrc_span_detector", "PerQueryMRC"),
        ("span_technique_classifier", "SpanClassifier"),
    ],
)
def test_each_loss_falls_in_each_head(backbone, factory, architecture, loss):
    nlp = spacy.blank("en")
    model = {
        "@architectures": f"spacy_propaganda.{architecture}.v1",
        "encoder": tiny.encoder_config(backbone),
        "loss": {"@losses": f"spacy_propaganda.{loss}.v1"},
    }
    nlp.add_pipe(factory, config={"model": model})
    data, optimizer = tiny.examples(tiny.overfit(nlp, steps=0), tiny.FLAT), Adam(0.003)
    losses = [nlp.update(data, sgd=optimizer)[factory] for _ in range(20)]
    assert losses[-1] < losses[0] / 2


@pytest.mark.parametrize("system", ["one_pass", "per_query", "crf"])
def test_unlabelled_techniques_are_not_taught_as_absent(backbone, system):
    labelled = tiny.OVERLAPPING[1]
    silent = replace(labelled, spans=[], unlabelled=(tiny.LOADED,))
    nlp = tiny.overfit(tiny.build(system, backbone), [labelled, *[silent] * 3], steps=60)
    tiny.assert_learnt(nlp, [labelled])


@pytest.mark.parametrize(("negatives", "asked"), [(2, 3), (10, 11), (None, 20)])
def test_negative_queries_are_drawn_afresh(backbone, negatives, asked):
    nlp = tiny.overfit(tiny.build("per_query", backbone), steps=0, labels=None)
    detector = nlp.get_pipe("mrc_span_detector")
    head = head_shim(detector.model).module.train()
    head.negatives = negatives
    data = tiny.examples(nlp, tiny.OVERLAPPING[1:2])
    batch = detector.make_batch([data[0].predicted])
    batch.targets = build_targets(batch, data, detector.key, detector.labels)
    draws = {frozenset(detector.labels[q.subject] for q in head.ask(batch)) for _ in range(5)}
    assert all(len(draw) == asked and tiny.LOADED in draw for draw in draws)
    assert (len(draws) > 1) == (negatives is not None)


def test_data_under_another_key_fails_at_once_and_names_it(backbone, trained):
    nlp = tiny.build("one_pass", backbone)
    data = [Example.from_dict(nlp.make_doc("vile"), {"spans": {"sc": [(0, 4, tiny.LOADED)]}})]
    message = "no spans under the key 'propaganda'. Keys with spans: sc"
    with pytest.raises(InputError, match=message):
        nlp.initialize(lambda: data)
    nlp.from_bytes(trained("one_pass").to_bytes())  # as when sourced: it is never initialized
    with pytest.raises(InputError, match=message):
        nlp.update(data)


def test_an_unknown_label_is_not_skipped(backbone):
    nlp = tiny.overfit(tiny.build("crf", backbone), steps=0)
    with pytest.raises(InputError, match="Smeers"):
        nlp.update(tiny.examples(nlp, [tiny.record("a crook", ("crook", "Smeers"))]))


def test_an_untrained_component_says_how_to_get_a_trained_one():
    nlp = spacy.blank("en")
    nlp.add_pipe("mrc_span_detector")
    with pytest.raises(InputError, match="source=spacy_propaganda.load"):
        nlp("text")


def test_repetition_is_learnt_from_what_recurs_in_other_passages(backbone):
    filler = "The bus leaves at noon. " * 30

    def article(last):
        return f"The mayor is a crook. {filler}{last} town."

    repeated = article("Crook")
    spans = [TextSpan(15, 20, tiny.LOADED)]
    records = [Record(0, repeated, spans), Record(1, article("Vile"))]
    tiny.assert_learnt(tiny.overfit(tiny.build("one_pass", backbone), records, steps=80), records)
