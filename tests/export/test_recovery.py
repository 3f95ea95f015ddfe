import json
from pathlib import Path

import onnx
import pytest
import spacy

import spacy_propaganda
from spacy_propaganda.encoders.onnx_backbone import OnnxBackbone
from spacy_propaganda.encoders.torch_backbone import TorchBackbone
from spacy_propaganda.errors import InputError
from spacy_propaganda.export.pipelines import recover_encoders
from spacy_propaganda.export.recovery import recover
from spacy_propaganda.export.stored_graph import CONFIG_KEY
from spacy_propaganda.text.passages import Reading, split_passages
from tests import tiny
from tests.export.backbones import torch_vectors, worst_error

STORED = Path(__file__).parent.parent / "data" / "stored-pipelines"


def with_config(exported, config):
    model = onnx.load_from_string(exported.graph)
    onnx.helper.set_model_props(model, {CONFIG_KEY: json.dumps(config)} if config else {})
    return OnnxBackbone(model.SerializeToString(), exported.width)


def config_of(exported):
    (entry,) = onnx.load_from_string(exported.graph).metadata_props
    return json.loads(entry.value)


def test_a_recovered_backbone_gives_the_same_vectors_and_saves_whole(export):
    exported, windows, _ = export
    recovered = recover(exported, "nowhere", windows[:3])
    reloaded = TorchBackbone.from_dict(recovered.to_dict()).eval()
    assert worst_error(torch_vectors(reloaded, windows), exported.encode(iter(windows))) < 0.06


def test_a_graph_without_a_config_takes_its_backbones(export, tmp_path):
    exported, windows, _ = export
    bare = with_config(exported, None)
    with pytest.raises(InputError, match="does not say how its layers are arranged"):
        recover(bare, str(tmp_path / "gone"), windows)
    (tmp_path / "config.json").write_text(json.dumps(config_of(exported)))
    assert recover(bare, str(tmp_path), windows).width == exported.width


def test_a_config_that_does_not_fit_is_refused(export):
    exported, windows, _ = export
    config = config_of(exported)
    with pytest.raises(InputError, match="no weight that fits"):
        recover(with_config(exported, config | {"vocab_size": 60}), "nowhere", windows)
    if "layer_norm_eps" in config:
        with pytest.raises(InputError, match="give other vectors"):
            recover(with_config(exported, config | {"layer_norm_eps": 100.0}), "nowhere", windows)


def test_an_export_of_the_first_release_is_recovered():
    nlp = spacy.load(STORED / "format-1-crf-onnx")
    texts = [record.text for record in tiny.OVERLAPPING]
    before = [tiny.spans(nlp(text)) for text in texts]
    assert (recover_encoders(nlp), recover_encoders(nlp)) == (1, 0)
    assert any(before) and [tiny.spans(nlp(text)) for text in texts] == before


def test_training_can_start_from_an_export():
    nlp = tiny.build("crf", "nowhere")
    correction = [tiny.record("the bus leaves at noon", ("bus", tiny.NAME))]
    examples = tiny.examples(nlp, correction)
    source = str(STORED / "format-1-crf-onnx")
    nlp.config["initialize"]["components"] = {"crf_span_tagger": {"start_from": source}}
    optimizer = nlp.initialize(lambda: examples)
    assert tiny.spans(nlp(tiny.SMEAR)) == tiny.spans(spacy.load(source)(tiny.SMEAR))
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)
    tiny.assert_learnt(nlp, correction)


def test_the_fast_pipeline_is_recovered_without_a_download(monkeypatch):
    monkeypatch.delattr("spacy_propaganda.export.recovery.download")
    nlp = spacy_propaganda.load("fast")
    (shim,) = nlp.get_pipe("mrc_span_detector").model.layers[0].shims
    (passage,) = split_passages(nlp.make_doc("These traitors will destroy our great nation!"))
    windows = shim.pieces.windows(Reading(passage))
    before = shim.exported.encode(iter(windows))
    assert recover_encoders(nlp) == 1
    assert worst_error(torch_vectors(shim.module, windows), before) < 0.15
