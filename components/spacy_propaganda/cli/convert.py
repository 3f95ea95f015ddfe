"""`propaganda convert`"""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..detection.journal import Journal
from ..formats.annotations.reading import stream_annotations
from ..formats.annotations.sources import AnnotationOptions
from ..formats.results.writing import check_output, replacing, write_results
from ..records import Record
from ..techniques import SPANS_KEY
from .options import Encoding, IdColumn, Sheet, TextColumn, columns
from .terminal import counted, printable

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


def convert(
    inputs: Annotated[
        list[Path],
        typer.Argument(
            help="Exports of Label Studio, doccano or Prodigy, corrected span tables, "
            "SemEval files, DocBins or the PTC corpus."
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .spacy file; or .json, .jsonl, .csv, .xlsx.")
    ],
    lang: Annotated[str, typer.Option(help="The language whose tokenizer is used.")] = "en",
    spans_key: Annotated[str, typer.Option(help="Where a DocBin keeps the spans.")] = SPANS_KEY,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    sheet: Sheet = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Turn annotated texts into a DocBin for training."""
    check_output(output, inputs)

    from ..formats.docbin import write_docbin
    from ..formats.docs import blank_pipeline

    nlp = blank_pipeline(lang)
    options = AnnotationOptions(encoding, columns(text_column, id_column), sheet, spans_key)
    summary = _Summary()
    records = map(summary.count, stream_annotations(inputs, options, summary.notes))
    if output.suffix.lower() == ".spacy":
        with replacing(output) as file:
            write_docbin(_docs(records, nlp, spans_key, summary.notes), file)
    else:
        with tempfile.TemporaryFile() as scratch:
            lines = Journal(scratch)
            for record in records:
                lines.add(record)
            write_results(lines, output, nlp, for_correcting=True)
    print(printable(summary.describe(output)))


class _Summary:
    def __init__(self) -> None:
        self.texts = 0
        self.spans: Counter[str] = Counter()
        self.notes: Counter[str] = Counter()

    def count(self, record: Record) -> Record:
        self.texts += 1
        self.spans.update(span.technique for span in record.spans)
        return record

    def describe(self, output: Path) -> str:
        texts, spans = counted(self.texts, "text"), counted(self.spans.total(), "span")
        lines = [
            f"Wrote {texts} with {spans} to {output}",
            *(f"{count:8,}  {technique}" for technique, count in self.spans.most_common()),
            *(["Notes:"] if self.notes.total() else []),
            *(f"{count:8,}  {note}" for note, count in (+self.notes).items()),
        ]
        return "\n".join(lines)


def _docs(
    records: Iterable[Record], nlp: "Language", spans_key: str, notes: Counter[str]
) -> Iterator["Doc"]:
    from ..formats.docs import SNAPPED, count_snapped, passing_docs

    for record, doc in passing_docs(nlp, records, spans_key):
        notes[SNAPPED] += count_snapped(record, doc, spans_key)
        yield doc
