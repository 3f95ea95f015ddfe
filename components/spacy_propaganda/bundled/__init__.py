"""The pipelines that come with the package. Each has a folder here."""

from pathlib import Path
from typing import NamedTuple


class Bundled(NamedTuple):
    folder: Path
    is_adapter: bool  # its backbone is too large to ship: it is fetched and exported on first use
    unreliable: frozenset[str]  # the techniques that the model card names as such


_HERE = Path(__file__).parent
_HARD = frozenset(
    {
        "Appeal to fear/prejudice",
        "Bandwagon",
        "Misrepresentation of Someone's Position (Straw Man)",
        "Obfuscation, Intentional vagueness, Confusion",
        "Presenting Irrelevant Data (Red Herring)",
        "Reductio ad hitlerum",
        "Thought-terminating cliché",
    }
)
BUNDLED = {
    "fast": Bundled(
        _HERE / "fast", is_adapter=False, unreliable=_HARD | {"Glittering generalities (Virtue)"}
    ),
    "accurate": Bundled(_HERE / "accurate", is_adapter=True, unreliable=_HARD),
}
