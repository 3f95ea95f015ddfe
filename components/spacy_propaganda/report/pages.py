"""Fill the templates in web/. Styles and scripts are inlined, so a page needs no other file."""

from typing import Any

from jinja2 import BaseLoader, ChoiceLoader, Environment, PackageLoader, StrictUndefined


class Templates:
    """Our templates, and those of other loaders, which may extend or include ours."""

    def __init__(self, *others: BaseLoader) -> None:
        self._environment = Environment(
            loader=ChoiceLoader([*others, PackageLoader(__package__, "web")]),
            autoescape=True,
            undefined=StrictUndefined,
        )
        compact = {"ensure_ascii": False, "separators": (",", ":")}
        self._environment.policies["json.dumps_kwargs"] = compact

    def fill(self, template: str, **values: Any) -> str:
        page = self._environment.get_template(template).render(values)
        # Half an emoji, as cut-off posts have, cannot be written as UTF-8. JSON reads the escape.
        return page.encode(errors="backslashreplace").decode()


fill = Templates().fill
