"""`propaganda convert`"""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ..formats.annotations.reading import read_annotations
from ..formats.results.writing import check_output, replacing, write_results
from ..formats.rows import located
from ..formats.semeval import to_line
from ..techniques import SPANS_KEY
from .options import Encoding
from .terminal import counted, printable


def convert(
    inputs: Annotated[
        list[Path],
        typer.Argument(help="SemEval, Prodigy, doccano or Label Studio files; or the PTC corpus."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .spacy file; or .json, .jsonl, .csv, .xlsx.")
    ],
    lang: Annotated[str, typer.Option(help="The language whose tokenizer is used.")] = "en",
    spans_key: Annotated[str, typer.Option(help="Where a DocBin keeps the spans.")] = SPANS_KEY,
    encoding: Encoding = "utf-8",
) -> None:
    """Turn annotated texts into a DocBin for training."""
    check_output(output, inputs)
    notes: Counter[str] = Counter()
    files = [(path, read_annotations(path, encoding=encoding, notes=notes)) for path in inputs]
    records = [record for _, found in files for record in found]

    from ..formats.docbin import docbin_bytes
    from ..formats.docs import SNAPPED, blank_pipeline, count_snapped, record_to_doc

    nlp = blank_pipeline(lang)
    if output.suffix.lower() == ".spacy":
        docs = []
        for path, found in files:
            with located(path):
                docs += [record_to_doc(nlp, record, spans_key) for record in found]
        notes[SNAPPED] = sum(count_snapped(*pair, spans_key) for pair in zip(records, docs))
        with replacing(output) as file:
            file.write(docbin_bytes(docs))
    else:
        write_results([to_line(record) for record in records], output, nlp)

    labels = Counter(span.technique for record in records for span in record.spans)
    lines = [
        f"Wrote {counted(len(records), 'text')} with {counted(labels.total(), 'span')} to {output}",
        *(f"{count:8,}  {span}" for span, count in labels.most_common()),
        *(["Notes:"] if notes.total() else []),
        *(f"{count:8,}  {note}" for note, count in notes.items() if count),
    ]
    print(printable("\n".join(lines)))
