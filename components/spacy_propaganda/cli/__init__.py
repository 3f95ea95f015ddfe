"""The `propaganda` command. Commands import spaCy themselves, so that `--help` starts at once."""

from typing import Any

import typer
from typer.core import TyperGroup

from ..errors import InputError
from . import convert, detect, score
from .terminal import say


class _Commands(TyperGroup):
    """Shows a fault in the input or on the disk as a message, without a traceback."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # as in `| head`; typer ends quietly
        except (InputError, OSError) as error:
            say(f"Error: {error}")
            raise typer.Exit(1) from None


app = typer.Typer(
    cls=_Commands,
    help="Find propaganda techniques in text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command(cls=detect.DetectCommand)(detect.detect)
app.command()(score.score)
app.command()(convert.convert)
