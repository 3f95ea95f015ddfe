"""The page to paste a text into."""

from jinja2 import PackageLoader
from spacy.language import Language

from ..report.legend import colors, pipeline_definitions
from ..report.pages import Templates
from .messages import MAX_CHARACTERS


def home_page(nlp: Language) -> str:
    definitions = pipeline_definitions(nlp)
    legend = [
        {"name": name, "color": color, "definition": definitions[name]}
        for name, color in colors(definitions).items()
    ]
    return Templates(PackageLoader(__package__, "web")).fill(
        "server.html", legend=legend, max_characters=MAX_CHARACTERS
    )
