"""Where the results of `propaganda detect` go: to a file, or to the terminal."""

import json
import sys
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from ..detection.detector import Detector
from ..detection.journal import Journal, open_journal
from ..detection.language import unread_summary
from ..detection.picking import pick
from ..detection.tally import Tally
from ..formats.annotations.pre_annotations import Tool, write_tasks
from ..formats.results.writing import ENDINGS, check_output, replacing, write_results
from ..formats.semeval import from_fields, to_line
from ..formats.texts.sources import BadRecord
from ..records import Record
from ..report.legend import pipeline_definitions
from .terminal import counted, highlighted, say

if TYPE_CHECKING:
    from spacy.language import Language

_HOW_TO_CORRECT = (
    "Correct the rows, then give the file to propaganda train. To mark a text as clean, clear its "
    "technique cell: a text with no row left teaches nothing."
)


@dataclass(frozen=True)
class OutputFile:
    path: Path
    picks: int | None  # how many texts to keep for correcting, if not all
    tool: Tool | None  # the annotation tool that will import it

    def check(self, inputs: Collection[Path]) -> None:
        check_output(self.path, inputs, [self.tool.ending] if self.tool else ENDINGS)
        if self.tool:
            setup = self.path.with_suffix(self.tool.setup_ending)
            check_output(setup, inputs, [setup.suffix])

    def save(
        self, detector: Detector, records: Iterator[Record], source: Iterable[Record | BadRecord]
    ) -> None:
        with open_journal(self.path, detector.fingerprint()) as journal:
            records = journal.resume(records)
            if journal.tally.texts:
                say(f"Resuming after {counted(journal.tally.texts, 'text')}.")
            try:
                _label(detector, records, source, journal)
                self._write(journal, detector.nlp)
            except BaseException:
                if journal.tally.texts:
                    say(
                        f"{self.path} was not written. "
                        "The work so far is kept: run again to resume."
                    )
                raise

    def _write(self, journal: Journal, nlp: "Language") -> None:
        records: Iterable[Record] = (from_fields(json.loads(line)) for line in journal)
        if self.picks:
            records = picked(records, self.picks)
        tally = journal.tally
        if self.tool:
            _write_for_tool(records, self.path, self.tool, nlp)
        elif self.picks:
            write_results(list(map(to_line, records)), self.path, nlp, for_correcting=True)
            is_table = self.path.suffix.lower() in (".csv", ".tsv", ".xlsx")
            say(f"Wrote {self.path}. {_HOW_TO_CORRECT}" if is_table else f"Wrote {self.path}")
        else:
            write_results(journal, self.path, nlp)
            texts, spans = counted(tally.texts, "text"), counted(tally.spans, "span")
            say(f"Wrote {texts} with {spans} to {self.path}")
        if tally.unread and not self.picks:
            say(unread_summary(tally.unread))


def picked(records: Iterable[Record], count: int) -> list[Record]:
    tally = Tally()
    chosen = pick(map(tally.count, records), count)
    say(f"Picked {len(chosen):,} of {counted(tally.texts, 'text')}.")
    if unread := tally.unread.total():
        say(f"Passed over {counted(unread, 'text')} that the pipeline cannot read.")
    return chosen


def print_lines(records: Iterable[Record], file: TextIO) -> None:
    tally = Tally()
    file.buffer.writelines(map(to_line, map(tally.count, records)))
    file.flush()
    if tally.unread:
        say(unread_summary(tally.unread))


def show(records: Iterable[Record], file: TextIO, *, show_ids: bool) -> None:
    from rich.console import Console

    console = Console(file=file, soft_wrap=True)
    for record in records:
        console.print(highlighted(record, show_id=show_ids))


def _label(
    detector: Detector,
    records: Iterator[Record],
    source: Iterable[Record | BadRecord],
    journal: Journal,
) -> None:
    from tqdm import tqdm

    # Counting takes a second pass, which only a watched run is worth.
    total = sum(isinstance(item, Record) for item in source) if sys.stderr.isatty() else None
    with tqdm(
        total=total, initial=journal.tally.texts, unit=" texts", delay=1, disable=None
    ) as bar:
        for record in detector.label(records):
            journal.add(record)
            bar.update()


def _write_for_tool(records: Iterable[Record], path: Path, tool: Tool, nlp: "Language") -> None:
    setup = path.with_suffix(tool.setup_ending)
    with replacing(path) as tasks_file, replacing(setup) as setup_file:
        count = write_tasks(records, tool, tasks_file)
        setup_file.write(tool.setup(pipeline_definitions(nlp)).encode())
    say(f"Wrote {counted(count, 'task')} to {path}")
    say(tool.steps.format(tasks=path, setup=setup))
