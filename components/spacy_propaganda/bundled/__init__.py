"""The pipelines that come with the package. Each has a folder here."""

from pathlib import Path
from typing import NamedTuple

from ..techniques import DEFINITIONS


class Bundled(NamedTuple):
    folder: Path
    is_adapter: bool  # its backbone is too large to ship: it is fetched and exported on first use
    unreliable: frozenset[str]  # the techniques that the model card names as such


FOLDER = Path(__file__).parent
_RELIABLE_IN_BOTH = {
    "Appeal to authority",
    "Flag-waving",
    "Loaded Language",
    "Name calling/Labeling",
    "Slogans",
    "Smears",
    "Whataboutism",
}
_HARD_FOR_FAST = (
    frozenset(DEFINITIONS) - _RELIABLE_IN_BOTH - {"Black-and-white Fallacy/Dictatorship"}
)
_HARD_FOR_ACCURATE = (frozenset(DEFINITIONS) - _RELIABLE_IN_BOTH) - {
    "Causal Oversimplification",
    "Doubt",
    "Exaggeration/Minimisation",
    "Misrepresentation of Someone's Position (Straw Man)",
    "Repetition",
}
BUNDLED = {
    "fast": Bundled(FOLDER / "fast", is_adapter=False, unreliable=_HARD_FOR_FAST),
    "accurate": Bundled(FOLDER / "accurate", is_adapter=True, unreliable=_HARD_FOR_ACCURATE),
}
if (FOLDER / "multilingual").is_dir():  # `spacy project run multilingual` makes it
    BUNDLED["multilingual"] = Bundled(FOLDER / "multilingual", True, _HARD_FOR_ACCURATE)
