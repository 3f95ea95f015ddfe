"""Fill the templates in web/. Styles and scripts are inlined, so a page needs no other file."""

from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

_templates = Environment(
    loader=ChoiceLoader(
        [PackageLoader("spacy_propaganda", f"{owner}/web") for owner in ("report", "server")]
    ),
    autoescape=True,
    undefined=StrictUndefined,
)
_templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def fill(template: str, **values: Any) -> str:
    page = _templates.get_template(template).render(values)
    # Half an emoji, as cut-off posts have, cannot be written as UTF-8. JSON reads the escape.
    return page.encode(errors="backslashreplace").decode()
