"""A colour and a definition for any label."""

import colorsys
import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..techniques import COLORS, DEFINITIONS

if TYPE_CHECKING:
    from spacy.language import Language

# Twelve hues in two shades, all light enough for dark lettering.
PALETTE = [
    "#" + bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue / 12, light, 0.7)).hex()
    for light in (0.68, 0.82)
    for hue in range(12)
]


def colors(labels: Iterable[str]) -> dict[str, str]:
    """A custom label's colour comes from its name, unless another of `labels` has taken it."""
    chosen = {label: COLORS.get(label, "") for label in sorted(set(labels))}
    free: list[str] = []
    for label in [label for label in chosen if label not in COLORS]:
        free = free or list(PALETTE)
        first = zlib.crc32(ascii(label).encode()) % len(PALETTE)
        chosen[label] = next(color for color in PALETTE[first:] + PALETTE if color in free)
        free.remove(chosen[label])
    return chosen


def pipeline_definitions(nlp: "Language") -> dict[str, str]:
    """Every label that the pipeline can give, those of a span ruler beside ours included."""
    from ..pipeline.lookup import result_key

    key = result_key(nlp)
    writers = [pipe for _, pipe in nlp.pipeline if getattr(pipe, "key", None) == key]
    labels = [label for pipe in writers for label in getattr(pipe, "labels", ())]
    definitions = {label: DEFINITIONS.get(label, "") for label in labels}
    for _, pipe in nlp.pipeline:
        definitions |= getattr(pipe, "cfg", {}).get("queries", {})
    return definitions or dict(DEFINITIONS)
