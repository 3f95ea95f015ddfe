"""The last step of training: make a pipeline small and fast."""

from spacy.language import Language

from ..errors import InputError
from ..export.pipelines import quantize_encoders


def export(nlp: Language) -> Language:
    """Export to int8 ONNX, in place."""
    if not quantize_encoders(nlp):
        raise InputError("Nothing to export: the pipeline has no torch spacy_propaganda.Encoder.")
    return nlp
