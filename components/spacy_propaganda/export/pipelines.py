"""Swap a pipeline's torch encoders for int8 ONNX ones."""

from spacy.language import Language

from ..encoders.encoder import EncoderShim
from ..pipeline.lookup import our_components
from ..text.passages import Reading, split_passages
from .quantization import quantize


def quantize_encoders(nlp: Language) -> int:
    """In place. Gives the number of encoders that were swapped."""
    swapped = 0
    for component in our_components(nlp):
        # A backbone's outlying channels are the same in any text, so the queries can show them.
        docs = [nlp.make_doc(f"{query}.") for query in component.label_data.values()]
        readings = [Reading(passage) for doc in docs for passage in split_passages(doc)]
        for shim in component.model.layers[0].shims:
            if isinstance(shim, EncoderShim) and shim.module is not None:
                samples = [window for r in readings for window in shim.pieces.windows(r)]
                shim.exported, shim.module = quantize(shim.module, samples), None
                swapped += 1
    return swapped
