"""Fill the templates in web/. Styles and scripts are inlined, so a page needs no other file."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_templates = Environment(
    loader=PackageLoader(__package__, "web"), autoescape=True, undefined=StrictUndefined
)
_templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def fill(template: str, **values: Any) -> str:
    page = _templates.get_template(template).render(values)
    # Half an emoji, as cut-off posts have, cannot be written as UTF-8. JSON reads the escape.
    return page.encode(errors="backslashreplace").decode()
