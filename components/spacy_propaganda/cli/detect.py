"""`propaganda detect`"""

import re
import sys
from contextlib import ExitStack, redirect_stdout
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ..detection.cluster import LOCAL_RAY, RayDetector
from ..detection.detector import Detector, Settings
from ..errors import InputError
from ..formats.annotations.pre_annotations import TOOLS
from ..formats.texts.sources import ReadOptions, Source
from .destinations import OutputFile, picked, print_lines, show
from .inputs import STANDARD_STREAM, BadRecords, given_texts, open_files
from .options import Encoding, IdColumn, Inputs, Lines, Model, Sheet, TextColumn, Threshold, columns
from .terminal import counted, say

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
    picks: Annotated[
        int | None,
        typer.Option("--pick", min=1, metavar="N", help="Keep the N texts most worth correcting."),
    ] = None,
    tool: Annotated[
        str | None,
        typer.Option(help=f"Write the output as tasks for one of: {', '.join(TOOLS)}."),
    ] = None,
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
    destination = _output_file(output, picks, tool)
    stdout = sys.stdout
    with redirect_stdout(sys.stderr), ExitStack() as stack:  # Ray prints its own notices
        source = given_texts(text) if text else open_files(inputs, options, stack)
        if destination:
            destination.check(source.files if isinstance(source, Source) else [])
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
            destination.save(detector, records, source)
        else:
            labelled = detector.label(records)
            results = picked(labelled, picks) if picks else labelled
            if output:
                print_lines(results, stdout)
            else:
                show(results, stdout, show_ids=not text)
    if not head:
        say("The input has no texts.")
    if bad.count:
        say(f"Left out {counted(bad.count, 'bad record')}, named above.")
        raise typer.Exit(SOME_RECORDS_BAD)


def _output_file(output: Path | None, picks: int | None, tool: str | None) -> OutputFile | None:
    if tool and tool not in TOOLS:
        raise InputError(f"No tool '{tool}': give one of {', '.join(TOOLS)}.")
    if output and output != STANDARD_STREAM:
        return OutputFile(output, picks, TOOLS[tool] if tool else None)
    if tool:
        raise InputError(f"--tool writes a file. Add --output tasks{TOOLS[tool].ending}")
    return None
