"""What the platforms' readers share."""

from typing import Any, NamedTuple

from ...rows import Columns, free_name

Fields = dict[str, Any]


class Post(NamedTuple):
    fields: Fields
    columns: Columns  # where the platform keeps the text and the id


def with_byline(fields: Fields, author: Any, date: Any) -> Fields:
    """A different `author` or `date` that the export has is kept under another name."""
    fields = dict(fields)
    for name, value in (("author", author), ("date", date)):
        if value and fields.get(name) not in (None, "", value):
            fields[free_name(name, fields)] = fields[name]
        fields[name] = value or fields.get(name)
    return fields


def unescaped(text: Any) -> Any:
    """X and Reddit escape just these three. `html.unescape` would also change a link's `&copy=`."""
    if not isinstance(text, str):
        return text
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def nested(value: Any, *keys: str) -> Any:
    """The value at this path, or None. A table has the path as one dotted name."""
    if isinstance(value, dict) and (flat := ".".join(keys)) in value:
        return value[flat]
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def objects(value: Any) -> list[Fields]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
