"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from ..formats.rows import Columns

Encoding = Annotated[str, typer.Option(help="The encoding of text files, such as cp1252.")]
Model = Annotated[
    str, typer.Option(help="fast, accurate, multilingual, or a pipeline's folder or package.")
]
Threshold = Annotated[
    float | None, typer.Option(help="The lowest score that a span may have, from 0 to 1.")
]
Inputs = Annotated[
    list[Path] | None,
    typer.Argument(
        help="Tables (CSV, TSV, xlsx, Parquet), JSON, exports of X, Telegram or Reddit, text "
        "files, documents (PDF, Word, HTML, subtitles) or DocBins, or folders of them. "
        "By default, standard input."
    ),
]
TextColumn = Annotated[
    list[str] | None,
    typer.Option(
        help="The column of the texts, or a nested field such as post.body. "
        "Repeat it to join columns, such as a title and a body."
    ),
]
IdColumn = Annotated[str | None, typer.Option(help="The column or nested field of the ids.")]
Sheet = Annotated[str | None, typer.Option(help="The sheet of an xlsx workbook.")]
Lines = Annotated[
    bool | None,
    typer.Option(
        "--lines/--whole",
        help="Whether a text file holds a text a line, or is one text. "
        "By default a lone file is read by line, and each file of a folder whole.",
    ),
]


def columns(text: TextColumn, id: IdColumn) -> Columns:
    return Columns(tuple(text) if text else None, id)
