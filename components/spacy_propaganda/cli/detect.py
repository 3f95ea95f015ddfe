"""`propaganda detect`"""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, redirect_stdout
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer
from typer.core import TyperCommand

from ..detection.cluster import LOCAL_RAY, RayDetector
from ..detection.detector import Detector, Settings
from ..detection.journal import open_journal
from ..detection.language import unread_summary
from ..errors import InputError
from ..formats.results.writing import check_output, write_results
from ..formats.semeval import to_line
from ..formats.texts.sources import BadRecord, ReadOptions, Source
from ..records import Record
from .inputs import STANDARD_STREAM, BadRecords, given_texts, open_files
from .options import Encoding, IdColumn, Inputs, Lines, Model, Sheet, TextColumn, Threshold, columns
from .terminal import counted, highlighted, say

SOME_RECORDS_BAD = 3  # exit status
_RAY_ADDRESS = re.compile(r"auto|local|\S+:\d+")


class DetectCommand(TyperCommand):
    """Lets `--ray` stand without an address, for which typer has no setting."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        args = [
            f"--ray={LOCAL_RAY}"
            if arg == "--ray" and not _RAY_ADDRESS.fullmatch(following)
            else arg
            for arg, following in zip(args, [*args[1:], ""])
        ]
        return super().parse_args(ctx, args)


def detect(
    inputs: Inputs = None,
    text: Annotated[
        list[str] | None, typer.Option(help="A text to read instead. May be repeated.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="A .json, .jsonl, .csv, .tsv, .xlsx, .parquet or .spacy file; - prints JSONL. "
            "A run that was stopped resumes when it is started again.",
        ),
    ] = None,
    model: Model = "fast",
    threshold: Threshold = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    sheet: Sheet = None,
    lines: Lines = None,
    encoding: Encoding = "utf-8",
    gpu_id: Annotated[int, typer.Option(help="The GPU to use, or -1 for the CPU.")] = -1,
    ray: Annotated[
        str | None,
        typer.Option(
            metavar="[ADDRESS]", help="Run on Ray: on this machine, or at HOST:PORT or auto."
        ),
    ] = None,
) -> None:
    """Find propaganda techniques in texts."""
    if text and inputs:
        raise InputError("Give either files or --text, not both.")
    options = ReadOptions(columns(text_column, id_column), encoding, sheet, lines)
    destination = None if output == STANDARD_STREAM else output
    stdout = sys.stdout
    with redirect_stdout(sys.stderr), ExitStack() as stack:  # Ray prints its own notices
        source = given_texts(text) if text else open_files(inputs, options, stack)
        if destination:
            check_output(destination, source.files if isinstance(source, Source) else [])
        bad = BadRecords()
        records = bad.filter(source)
        # Reading ahead finds a wrong file before the pipeline is loaded.
        head = list(islice(records, 1))
        if bad.count and not head:
            raise InputError("No record could be read.")
        settings = Settings(model, threshold, gpu_id)
        detector = RayDetector(settings, ray) if ray else Detector(settings.load())
        records = chain(head, records)
        if destination:
            _save(detector, records, destination, source)
        elif output:
            stdout.buffer.writelines(map(to_line, detector.label(records)))
            stdout.flush()
        else:
            _show(detector.label(records), stdout, show_ids=not text)
    if not head:
        say("The input has no texts.")
    if bad.count:
        say(f"Left out {counted(bad.count, 'bad record')}, named above.")
        raise typer.Exit(SOME_RECORDS_BAD)


def _save(
    detector: Detector, records: Iterator[Record], path: Path, source: Iterable[Record | BadRecord]
) -> None:
    from tqdm import tqdm

    # Counting takes a second pass, which only a watched run is worth.
    total = sum(isinstance(item, Record) for item in source) if sys.stderr.isatty() else None
    with open_journal(path, detector.fingerprint()) as journal:
        records = journal.resume(records)
        if journal.texts:
            say(f"Resuming after {counted(journal.texts, 'text')}.")
        try:
            with tqdm(
                total=total, initial=journal.texts, unit=" texts", delay=1, disable=None
            ) as bar:
                for record in detector.label(records):
                    journal.add(record)
                    bar.update()
            write_results(journal, path, detector.nlp)
        except BaseException:
            if journal.texts:
                say(f"{path} was not written. The work so far is kept: run again to resume.")
            raise
    say(f"Wrote {counted(journal.texts, 'text')} with {counted(journal.spans, 'span')} to {path}")
    if journal.unread:
        say(unread_summary(journal.unread))


def _show(records: Iterable[Record], file: TextIO, *, show_ids: bool) -> None:
    from rich.console import Console

    console = Console(file=file, soft_wrap=True)
    for record in records:
        console.print(highlighted(record, show_id=show_ids))
