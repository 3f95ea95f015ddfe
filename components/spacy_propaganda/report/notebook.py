"""The span view of a Doc."""

from spacy.tokens import Doc

from ..errors import InputError
from ..formats.docs import doc_spans
from ..techniques import DEFINITIONS, SPANS_KEY
from .legend import colors
from .pages import fill


class Html(str):
    """Markup that a notebook shows as such."""

    def _repr_html_(self) -> str:
        return str(self)


def render(doc: Doc, *, spans_key: str = SPANS_KEY) -> Html:
    """A self-contained HTML fragment that shows a Doc's spans. A notebook displays it."""
    if not isinstance(doc, Doc):
        raise InputError(f"render takes a Doc, as in render(nlp(text)), not {type(doc).__name__}.")
    if spans_key not in doc.spans:
        raise InputError(
            f"The Doc has no spans under '{spans_key}' (it has: {', '.join(doc.spans) or 'none'}). "
            "Run a propaganda pipeline on it, or pass spans_key."
        )
    labels = doc_spans(doc, spans_key)
    legend = {
        name: {"color": color, "definition": DEFINITIONS.get(name, "")}
        for name, color in colors(span.technique for span in labels).items()
    }
    spans = [span._asdict() | legend[span.technique] for span in labels]
    return Html(fill("notebook.html", text=doc.text, spans=spans))
