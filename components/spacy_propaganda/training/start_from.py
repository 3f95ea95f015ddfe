"""Open the trained component that `start_from` names."""

from ..bundled import BUNDLED
from ..errors import InputError
from ..export.pipelines import recover_encoders
from ..loading import load
from ..pipeline.lookup import our_components
from ..pipeline.span_component import SpanComponent


def open_trained(pipeline: str, name: str) -> SpanComponent:
    """With its own config, which alone holds the settings of a pipeline of format 1 or 2."""
    nlp = load(BUNDLED[pipeline].folder if pipeline in BUNDLED else pipeline)
    components = {component.name: component for component in our_components(nlp)}
    if name not in components:
        raise InputError(f"'{pipeline}' has no component '{name}' to start from: {nlp.pipe_names}.")
    recover_encoders(nlp)
    return components[name]
