"""Find our components in a pipeline, and change their settings."""

from spacy.language import Language

from ..techniques import SPANS_KEY
from .span_component import SpanComponent


def our_components(nlp: Language) -> list[SpanComponent]:
    """In order. The last one writes the pipeline's result."""
    return [pipe for _, pipe in nlp.pipeline if isinstance(pipe, SpanComponent)]


def result_key(nlp: Language) -> str:
    ours = our_components(nlp)
    return ours[-1].key if ours else SPANS_KEY


def change_setting(nlp: Language, component: SpanComponent, setting: str, value: object) -> None:
    component.cfg[setting] = value
    nlp.get_pipe_config(component.name)[setting] = value  # for `nlp.to_disk`
