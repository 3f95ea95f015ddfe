"""Show texts and messages. A user's text can never steer the terminal."""

import sys
from typing import TYPE_CHECKING

from ..detection.language import unread_message
from ..records import Record
from ..report.legend import colors

if TYPE_CHECKING:
    from rich.text import Text

# Each stand-in is one character, so that offsets still hold.
_STAND_INS = {
    **{code: 0x2400 + code for code in range(0x20) if chr(code) not in "\n\t"},
    ord("\r"): ord(" "),
    **dict.fromkeys([*range(0x7F, 0xA0), *range(0xD800, 0xE000)], 0xFFFD),
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)], 0xFFFD),  # these reorder text
}
_FRAGMENT_WIDTH = 70


def printable(text: object) -> str:
    return str(text).translate(_STAND_INS)


def say(message: str) -> None:
    """A notice on standard error, above the progress bar if there is one."""
    from tqdm import tqdm

    tqdm.write(printable(message), file=sys.stderr)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def highlighted(record: Record, *, show_id: bool) -> "Text":
    """The text with its spans coloured, then a line for each span."""
    from rich.text import Text

    text = Text(printable(record.text))
    # Short spans are painted last, so that they show inside long ones.
    for span in sorted(record.spans, key=lambda span: span.start - span.end):
        text.stylize(_style(span.technique), span.start, span.end)
    view = Text.assemble((f"[{printable(record.id)}] " if show_id else "", "dim"), text, "\n")
    width = max((len(span.technique) for span in record.spans), default=0)
    for start, end, technique, score in record.spans:
        fragment = " ".join(printable(record.text[start:end]).split())
        if len(fragment) > _FRAGMENT_WIDTH:
            fragment = fragment[: _FRAGMENT_WIDTH - 3] + "..."
        view.append("  ").append(printable(technique), _style(technique))
        view.append(" " * (width - len(technique)))
        view.append("" if score is None else f"  {score:.2f}", "dim").append(f"  {fragment}\n")
    if record.unread_language:
        view.append(f"  {unread_message(record.unread_language)}\n", "bold")
    elif not record.spans:
        view.append("  No techniques found.\n", "dim")
    return view


def _style(technique: str) -> str:
    return f"#000000 on {colors([technique])[technique]}"
