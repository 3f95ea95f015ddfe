"""Options that several commands take."""

from typing import Annotated

import typer

Encoding = Annotated[str, typer.Option(help="The encoding of text files, such as cp1252.")]
