"""Say what made a result."""

import json
from functools import cache
from importlib.metadata import version
from typing import TYPE_CHECKING

from ..bundled import BUNDLED
from ..records import Origin

if TYPE_CHECKING:
    from spacy.language import Language


def origin_of(nlp: "Language") -> Origin:
    from ..pipeline.lookup import our_components

    name, ours = nlp.meta["name"], our_components(nlp)
    threshold = float(ours[-1].cfg["threshold"]) if ours else None
    return Origin(_bundled_names().get(name, name), package_version(), threshold)


@cache
def package_version() -> str:
    return version("spacy-propaganda")


@cache
def _bundled_names() -> dict[str, str]:
    """From the name in a pipeline's meta, which its exports share, to the one that users give."""
    return {
        json.loads((bundled.folder / "meta.json").read_bytes())["name"]: name
        for name, bundled in BUNDLED.items()
    }
