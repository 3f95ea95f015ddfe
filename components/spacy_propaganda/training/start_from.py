"""Open a component of another pipeline: the one that `start_from` names, or a screen."""

from ..bundled import BUNDLED
from ..errors import InputError
from ..export.pipelines import recover_encoders
from ..loading import load
from ..pipeline.lookup import our_components
from ..pipeline.span_component import SpanComponent


def open_component(pipeline: str, name: str, trainable: bool) -> SpanComponent:
    """With its own config, which alone holds the settings of a pipeline of format 1 or 2."""
    nlp = load(BUNDLED[pipeline].folder if trainable and pipeline in BUNDLED else pipeline)
    components = {component.name: component for component in our_components(nlp)}
    if name not in components:
        raise InputError(f"'{pipeline}' has no component '{name}' to start from: {nlp.pipe_names}.")
    if trainable:
        recover_encoders(nlp)
    return components[name]
