"""Everything but the weights that decides what an encoder makes of a text."""

from dataclasses import dataclass

from ..text.stand_ins import Table


@dataclass(frozen=True)
class EncoderSettings:
    """The defaults are those of a new encoder. `build_encoder` explains each."""

    window: int = 128
    recase: bool = True
    hide_sides: bool = False
    short_links: bool = True
    stand_ins: Table | None = None  # with `hide_sides`
    revision: str | None = None
