"""Bring the `cfg` of a component that an earlier release saved up to today's format."""

import json
from pathlib import Path
from typing import Any

from ..errors import InputError

FORMAT = 4


def migrate(cfg: dict[str, Any], name: str, encoder_config: dict[str, Any]) -> None:
    """`encoder_config` holds the settings that the pipeline's config gives its encoder."""
    if cfg["format"] > FORMAT:
        raise InputError(f"'{name}' was saved by a newer spacy-propaganda: upgrade it.")
    if cfg["format"] < 2 and cfg["calibration"]:
        cfg["calibration"].insert(3, 0.0)  # it had no weight for a span's length
    if cfg["format"] < 3:
        if cfg["calibration"]:
            cfg["calibration"].insert(4, 0.0)  # nor one for the passage's
        cfg["run_words"] = 60  # it was trained on paragraphs, and finds less in longer runs
        cfg["encoder"] = {"short_links": False}
        if encoder_config.get("hide_sides"):  # the table was in the code
            table = Path(__file__).with_name("format_2_stand_ins.json")
            cfg["encoder"]["stand_ins"] = json.loads(table.read_bytes())
    if cfg["format"] < 4:
        cfg["screen"] = None
    cfg["format"] = FORMAT
