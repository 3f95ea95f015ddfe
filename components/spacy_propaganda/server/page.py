"""The page to paste a text into."""

from jinja2 import PackageLoader
from spacy.language import Language

from ..pipeline.lookup import result_key
from ..report.legend import colors, pipeline_definitions
from ..report.pages import Templates
from ..techniques import DEFINITIONS
from .messages import MAX_CHARACTERS


def home_page(nlp: Language) -> str:
    definitions = _definitions(nlp)
    legend = [
        {"name": name, "color": color, "definition": definitions[name]}
        for name, color in colors(definitions).items()
    ]
    return Templates(PackageLoader(__package__, "web")).fill(
        "server.html", legend=legend, max_characters=MAX_CHARACTERS
    )


def _definitions(nlp: Language) -> dict[str, str]:
    """Every label that the pipeline can give, those of a span ruler beside ours included."""
    key = result_key(nlp)
    writers = [pipe for _, pipe in nlp.pipeline if getattr(pipe, "key", None) == key]
    labels = [label for pipe in writers for label in getattr(pipe, "labels", ())]
    definitions = {label: DEFINITIONS.get(label, "") for label in labels}
    return definitions | pipeline_definitions(nlp) or DEFINITIONS
