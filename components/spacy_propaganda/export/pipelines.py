"""Swap a pipeline's torch encoders for int8 ONNX ones, and back."""

from collections.abc import Iterator

from spacy.language import Language

from ..encoders.encoder import EncoderShim, encoder_shim
from ..pipeline.lookup import our_components
from ..text.passages import Reading, split_passages
from ..text.wordpieces import Window


def quantize_encoders(nlp: Language) -> int:
    """In place. Gives the number of encoders that were swapped."""
    from .quantization import quantize  # here, so that a cached export loads without the exporter

    swapped = 0
    for shim, samples in _encoders_with_samples(nlp):
        if shim.module is not None:
            shim.exported, shim.module = quantize(shim.module, samples), None
            swapped += 1
    return swapped


def recover_encoders(nlp: Language) -> int:
    """Make exported encoders trainable again, in place. Gives the number that were swapped."""
    from .recovery import recover

    swapped = 0
    for shim, samples in _encoders_with_samples(nlp):
        if shim.exported is not None:
            shim.hold(recover(shim.exported, shim.name, samples[:3]))
            shim.exported = None
            swapped += 1
    return swapped


def _encoders_with_samples(nlp: Language) -> Iterator[tuple[EncoderShim, list[Window]]]:
    for component in our_components(nlp):
        # A backbone's outlying channels are the same in any text, so the queries can show them.
        docs = [nlp.make_doc(f"{query}.") for query in component.label_data.values()]
        readings = [Reading(passage) for doc in docs for passage in split_passages(doc)]
        if shim := encoder_shim(component.model.layers[0]):
            yield shim, [window for r in readings for window in shim.pieces.windows(r)]
