import spacy
import torch

from scripts.recipes.weights import averaged, round_to_half_precision
from spacy_propaganda.formats.docs import doc_spans
from tests import tiny


def state(nlp):
    model = nlp.get_pipe("mrc_span_detector").model
    return [w for layer in model.walk() for shim in layer.shims for w in shim.module.parameters()]


def test_an_average_lies_halfway(backbone, tmp_path):
    for name, steps in (("earlier", 0), ("later", 5)):
        tiny.overfit(tiny.build("one_pass", backbone), steps=steps).to_disk(tmp_path / name)
    paths = tmp_path / "later", tmp_path / "earlier"
    later, earlier, mean = (state(spacy.load(path)) for path in (*paths, averaged(*paths)))
    assert not all(map(torch.equal, later, earlier))
    torch.testing.assert_close(mean, [(one + other) / 2 for one, other in zip(later, earlier)])


def test_rounded_weights_are_saved_smaller_and_whole(backbone, tmp_path):
    nlp = tiny.overfit(tiny.build("one_pass", backbone, adapter_rank=4), learn_rate=0.01)
    size = len(nlp.to_bytes())
    round_to_half_precision(nlp)
    assert len(nlp.to_bytes()) < size
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    tiny.assert_learnt(loaded)
    assert doc_spans(loaded(tiny.SMEAR)) == doc_spans(nlp(tiny.SMEAR))
