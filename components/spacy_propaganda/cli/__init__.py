"""The `propaganda` command. Commands import spaCy themselves, so that `--help` starts at once."""

import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from ..detection.origin import package_version
from ..errors import InputError
from . import convert, detect, report, score, serve, train
from .terminal import say


class _Commands(TyperGroup):
    """Shows a fault in the input or on the disk as a message, without a traceback."""

    def invoke(self, ctx: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has Unicode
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


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(package_version())
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


app.command(cls=detect.DetectCommand)(detect.detect)
app.command()(score.score)
app.command()(convert.convert)
app.command()(train.train)
app.command()(report.report)
app.command()(serve.serve)
