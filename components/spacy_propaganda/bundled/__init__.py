"""The pipelines that come with the package. Each has a folder here."""

from pathlib import Path
from typing import NamedTuple

from ..techniques import DEFINITIONS


class Bundled(NamedTuple):
    folder: Path
    is_adapter: bool  # its backbone is too large to ship: it is fetched and exported on first use
    unreliable: frozenset[str]  # the techniques that the model card names as such


FOLDER = Path(__file__).parent
_RELIABLE_IN_ALL = {
    "Appeal to authority",
    "Flag-waving",
    "Loaded Language",
    "Name calling/Labeling",
    "Slogans",
    "Smears",
    "Whataboutism",
}
_RELIABLE_IN_LARGE = {"Causal Oversimplification", "Exaggeration/Minimisation", "Repetition"}
_HARD = frozenset(DEFINITIONS) - _RELIABLE_IN_ALL
_HARD_FOR_FAST = _HARD - {"Black-and-white Fallacy/Dictatorship"}
_HARD_FOR_ACCURATE = _HARD.difference(
    _RELIABLE_IN_LARGE, {"Doubt", "Misrepresentation of Someone's Position (Straw Man)"}
)
BUNDLED = {
    "fast": Bundled(FOLDER / "fast", is_adapter=False, unreliable=_HARD_FOR_FAST),
    "accurate": Bundled(FOLDER / "accurate", is_adapter=True, unreliable=_HARD_FOR_ACCURATE),
    "multilingual": Bundled(
        FOLDER / "multilingual", is_adapter=True, unreliable=_HARD_FOR_FAST - _RELIABLE_IN_LARGE
    ),
}
