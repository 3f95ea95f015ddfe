"""Options that several commands take."""

from typing import Annotated

import typer

Encoding = Annotated[str, typer.Option(help="The encoding of text files, such as cp1252.")]
Model = Annotated[str, typer.Option(help="fast, accurate, or a pipeline's folder or package.")]
Threshold = Annotated[
    float | None, typer.Option(help="The lowest score that a span may have, from 0 to 1.")
]
