"""Swap a pipeline's torch encoders for int8 ONNX ones."""

from spacy.language import Language

from ..errors import InputError
from ..models.encoder import EncoderShim
from ..models.passages import Reading, split_passages
from ..models.quantization import quantize
from ..pipeline.lookup import our_components


def export(nlp: Language) -> Language:
    """Export in place. The result is smaller and faster, and can no longer be trained."""
    exported = False
    for component in our_components(nlp):
        # A backbone's outlying channels are the same in any text, so the queries can show them.
        docs = [nlp.make_doc(f"{query}.") for query in component.label_data.values()]
        readings = [Reading(passage) for doc in docs for passage in split_passages(doc)]
        for shim in component.model.layers[0].shims:
            if isinstance(shim, EncoderShim) and shim.module is not None:
                samples = [window for r in readings for window in shim.pieces.windows(r)]
                shim.exported, shim.module = quantize(shim.module, samples), None
                exported = True
    if not exported:
        raise InputError("Nothing to export: the pipeline has no torch spacy_propaganda.Encoder.")
    return nlp
