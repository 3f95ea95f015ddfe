import pytest
import spacy
import torch

from spacy_propaganda.encoders.encoder import encoder_shim
from spacy_propaganda.errors import InputError
from spacy_propaganda.training.export import export
from tests import tiny
from tests.export.backbones import FAMILIES, WINDOW, random_backbone, window


@pytest.mark.parametrize("family", FAMILIES)
def test_training_reads_windows_as_prediction_does(family):
    backbone = random_backbone(family, layers=2)
    backbone.set_dropout(0)
    windows = [window(length) for length in (WINDOW, 3, 17, 9)]

    def vectors_and_gradients(is_train):
        backbone.train(is_train).zero_grad()
        vectors = backbone.encode(windows)
        vectors.sin().sum().backward()
        return vectors, [weight.grad for weight in backbone.parameters() if weight.requires_grad]

    torch.testing.assert_close(
        vectors_and_gradients(True), vectors_and_gradients(False), atol=1e-3, rtol=1e-3
    )


def backbone_of(nlp):
    return encoder_shim(nlp.get_pipe("mrc_span_detector").model.layers[0]).module


@pytest.mark.parametrize("adapter_rank", [0, 4])
@pytest.mark.parametrize(("cut", "trained"), [({"depth": 1}, "0"), ({"frozen_layers": 1}, "1")])
def test_a_cut_or_partly_frozen_backbone_learns_and_is_saved(
    backbone, adapter_rank, cut, trained, tmp_path
):
    nlp = tiny.build("one_pass", backbone, adapter_rank=adapter_rank, **cut)
    tiny.overfit(nlp, learn_rate=0.01).to_disk(tmp_path)
    saved = spacy.load(tmp_path)
    layers = backbone_of(saved).transformer.encoder.layer
    assert {name[0] for name, w in layers.named_parameters() if w.requires_grad} == {trained}
    assert len(layers) == cut.get("depth", 2)
    tiny.assert_learnt(export(saved) if adapter_rank else saved)


@pytest.mark.parametrize("cut", [{"depth": 3}, {"depth": 0}, {"frozen_layers": 3}])
def test_more_layers_than_there_are(backbone, cut):
    with pytest.raises(InputError, match="must be from 1 to 2"):
        tiny.overfit(tiny.build("one_pass", backbone, **cut), steps=0)
