"""The HTML report of a file of results. This gathers its data; the page does the counting."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..errors import InputError
from ..formats.semeval import own_definitions
from ..records import Record, TextSpan
from ..techniques import DEFINITIONS
from ..text.quotations import quoted
from ..text.word_count import count_words
from .groups import Grouping, Groups
from .legend import colors
from .outcomes import marks
from .pages import fill
from .phrases import Phrases
from .provenance import Provenance
from .sample import TextSample

MAX_TEXTS = 2_000_000
# Past this, the page counts every text but holds the words of a random sample.
MAX_CHARACTERS = 30_000_000


class Report(NamedTuple):
    page: str
    notes: list[str]  # what a reader must know about the figures; the page shows them too


def build_report(
    pairs: Iterable[tuple[Record, Record | None]],
    *,
    title: str,
    group_by: Sequence[str] = (),
    day_first: bool | None = None,
    definitions: Mapping[str, str] | None = None,
    scores: Mapping[str, Any] | None = None,
    notes: Iterable[str] = (),
) -> Report:
    """`pairs` holds each result with its gold record, if any; `scores` is their official score.

    `notes` are read after the pairs, so they may be about reading those.
    """
    groupings = [Grouping(name, day_first) for name in dict.fromkeys(group_by)]
    techniques: dict[str, int] = {}
    phrases, provenance, sample = Phrases(), Provenance(), TextSample(MAX_CHARACTERS)
    defined = {**DEFINITIONS, **(definitions or {})}
    rows: list[tuple[Any, ...]] = []
    blank = 0
    for record, gold in pairs:
        if not record.text.strip():  # such as a picture: as a clean text, it would lower the share
            blank += 1
            continue
        if len(rows) == MAX_TEXTS:
            raise InputError(f"A report takes at most {MAX_TEXTS:,} texts. Split the results.")
        sample.offer(len(rows), record)
        rows.append(_row(record, gold, techniques, phrases))
        for grouping in groupings:
            grouping.add(record)
        provenance.add(record)
        defined |= own_definitions(record)
    if not rows:
        raise InputError(f"{title} holds no texts to report on.")

    all_groups, texts = [grouping.groups() for grouping in groupings], sample.texts()
    notes = [*notes, *provenance.notes(), *(groups.note for groups in all_groups if groups.note)]
    if blank:
        notes.append(f"The report leaves out the records whose text is empty: {blank:,} in all.")
    if len(texts) < len(rows):
        notes.append(
            f"The figures rest on all {len(rows):,} texts. To keep the page small, the list and "
            f"the search cover a random {len(texts):,} and leave out {len(rows) - len(texts):,}."
        )
    unreliable, color_of = provenance.unreliable(), colors(techniques)
    data = {
        "title": title,
        "origin": provenance.statement(),
        "techniques": [
            {
                "name": name,
                "color": color_of[name],
                "definition": defined.get(name, ""),
                "isUnreliable": name in unreliable,
            }
            for name in techniques
        ],
        "groupings": [_grouping(groups) for groups in all_groups],
        "phrases": phrases.commonest(),
        "rows": rows,
        "texts": texts,
    }
    return Report(fill("report.html", data=data, scores=scores, notes=notes), notes)


def _row(
    record: Record, gold: Record | None, techniques: dict[str, int], phrases: Phrases
) -> tuple[Any, ...]:
    """A text as results.js reads it. Its technique and phrases are numbered on the way."""
    if record.unread_language:
        return 0, (), record.unread_language
    found = marks(record.spans, gold)
    in_quotation = quoted(record.text, [TextSpan(*mark[:3]) for mark in found])
    spans = [
        (
            mark.start,
            mark.end,
            techniques.setdefault(mark.technique, len(techniques)),
            mark.percent,
            int(is_quoted),
            phrases.number(record.text[mark.start : mark.end]),
            *([mark.outcome] if mark.outcome else []),
        )
        for mark, is_quoted in zip(found, in_quotation)
    ]
    return count_words(record.text), spans


def _grouping(groups: Groups) -> dict[str, Any]:
    return {
        "name": groups.name,
        "labels": groups.labels,
        "members": groups.members,
        "period": groups.period,
        "starts": groups.starts and [start and start.isoformat() for start in groups.starts],
    }
