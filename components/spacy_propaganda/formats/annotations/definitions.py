"""A user's labels with their definitions."""

import json
from pathlib import Path

from ...errors import InputError
from ...techniques import official_name
from ..texts.files import open_text


def read_definitions(path: Path, encoding: str = "utf-8") -> dict[str, str]:
    shape = 'expected JSON such as {"Label": "its definition"}'
    with open_text(path, encoding) as file:
        try:
            definitions = json.load(file)
        except json.JSONDecodeError as error:
            raise InputError(f"{path}: {shape}: {error}") from None
    if not isinstance(definitions, dict) or not definitions:
        raise InputError(f"{path}: {shape}.")
    for label, definition in definitions.items():
        if not label.strip() or not isinstance(definition, str) or not definition.strip():
            raise InputError(f"{path}: the label '{label}' needs a name and a definition in words.")
    # Spelt as the annotations' labels are once read, so that the two still match.
    return {official_name(label.strip()): text for label, text in definitions.items()}
