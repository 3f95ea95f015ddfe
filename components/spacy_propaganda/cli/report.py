"""`propaganda report`"""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import InputError
from ..formats.annotations.notes import described
from ..formats.annotations.sources import AnnotationOptions
from ..formats.results.reading import read_results
from ..formats.results.writing import check_output, replacing
from ..formats.rows import located
from ..loading import load
from ..records import Record
from .comparing import check_comparable, pair_up, read_by_id
from .options import Encoding
from .terminal import counted, say


def report(
    results: Annotated[Path, typer.Argument(help="Results of detect, or annotations.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .html file to write.")] = Path(
        "report.html"
    ),
    group_by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN",
            help="Compare the texts by this column, such as source or user.name. For a trend, "
            "write COLUMN:year, :quarter, :month, :week or :day. May be repeated.",
        ),
    ] = None,
    day_first: Annotated[
        bool | None,
        typer.Option(
            "--day-first/--month-first",
            help="How to read 03/04/2024, if no other date of its column tells.",
            show_default=False,
        ),
    ] = None,
    title: Annotated[
        str | None, typer.Option(help="What the page and its charts call these texts.")
    ] = None,
    gold: Annotated[
        Path | None, typer.Option(help="The true spans, to show hits, misses and false alarms.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(help="Your own pipeline, if the results lack the definitions of its labels."),
    ] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Turn results into one self-contained page with rates, trends, phrases and the texts."""
    from ..report.build import build_report
    from ..report.legend import pipeline_definitions

    check_output(output, [results, gold] if gold else [results], [".html", ".htm"])
    definitions = pipeline_definitions(load(model)) if model else {}
    pairs: Iterable[tuple[Record, Record | None]]
    notes: Iterable[str]
    if gold:
        pairs, scores, notes = _compared(results, gold, encoding)
    else:
        changes: Counter[str] = Counter()
        pairs, scores = _alone(results, encoding, changes), None
        notes = described(changes, results.name)
    page, notes = build_report(
        pairs,
        title=title or results.name,
        group_by=group_by or (),
        day_first=day_first,
        definitions=definitions,
        scores=scores,
        notes=notes,
    )
    with replacing(output) as file:
        file.write(page.encode())
    for note in notes:
        say(note)
    say(f"Wrote {output}. Open it in a browser.")


def _alone(results: Path, encoding: str, notes: Counter[str]) -> Iterator[tuple[Record, None]]:
    for record in read_results(results, encoding=encoding, notes=notes):
        if record.spans and not record.text:
            raise InputError(
                f"{results}, id '{record.id}': it has spans but no text. "
                "Give the file with the texts as --gold."
            )
        yield record, None


def _compared(
    results: Path, gold: Path, encoding: str
) -> tuple[list[tuple[Record, Record]], dict[str, Any], list[str]]:
    """The results that have a gold record, their scores, and a note on the others."""
    from ..scoring import score

    options = AnnotationOptions(encoding)
    golds, everything = read_by_id(gold, options), read_by_id(results, options)
    predictions = {key: record for key, record in everything.items() if key in golds}
    check_comparable(golds, predictions, gold, results)
    spans = []
    for key, record in predictions.items():
        with located(f"{results}, id '{key}'"):
            spans.append(pair_up(golds[key], record))
        record.text = record.text or golds[key].text
        record.extra = golds[key].extra | record.extra
    notes = []
    if others := len(everything) - len(predictions):
        notes.append(f"This report leaves out {counted(others, 'text')} that {gold.name} lacks.")
    return [(record, golds[key]) for key, record in predictions.items()], score(spans), notes
