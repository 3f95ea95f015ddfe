"""The span view of Docs."""

from collections.abc import Iterable, Mapping
from typing import Any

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


def render(
    doc: Doc | Iterable[Doc],
    *,
    spans_key: str = SPANS_KEY,
    definitions: Mapping[str, str] | None = None,
) -> Html:
    """A self-contained HTML fragment that shows the spans of a Doc, or of several.

    A notebook displays it. `definitions` explains labels of your own, by name.
    """
    is_several = isinstance(doc, Iterable) and not isinstance(doc, Doc | str)
    known = dict(DEFINITIONS)
    texts = []
    for each in doc if is_several else [doc]:
        checked = _checked(each, spans_key)
        known |= checked.spans[spans_key].attrs.get("definitions", {})
        texts.append((checked.text, doc_spans(checked, spans_key)))
    known |= definitions or {}
    color_of = colors({*known, *(span.technique for _, spans in texts for span in spans)})
    legend = {
        name: {"color": color, "definition": known.get(name, "")}
        for name, color in color_of.items()
    }
    views = [
        {"text": text, "spans": [span._asdict() | legend[span.technique] for span in spans]}
        for text, spans in texts
    ]
    return Html(fill("notebook.html", views=views))


def _checked(doc: Any, spans_key: str) -> Doc:
    if not isinstance(doc, Doc):
        raise InputError(
            "render takes a Doc or several, as in render(nlp(text)) or render(nlp.pipe(texts)), "
            f"not {type(doc).__name__}."
        )
    if spans_key not in doc.spans:
        raise InputError(
            f"The Doc has no spans under '{spans_key}' (it has: {', '.join(doc.spans) or 'none'}). "
            "Run a propaganda pipeline on it, or pass spans_key."
        )
    return doc
