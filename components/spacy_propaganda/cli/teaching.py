"""What `propaganda train --from` makes of the user's files, and what it tells them."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ..detection.language import language_name, unread_languages
from ..errors import InputError
from ..records import Record
from ..techniques import official_name, spelling
from ..training import coverage
from ..training.teaching import Outcome, Pupil
from .terminal import counted, printable

ALL = "all"
LEFT_OUT = "spans left out, as the texts were not labelled for their label"
UNUSED = "defined labels left out, as no text has them: {names}"
FEW_SPANS = 100  # with fewer, chance alone moves F1 by 0.05 or more


def lessons(
    pupil: Pupil,
    files: Mapping[Path, list[Record]],
    definitions: Mapping[str, str],
    labelled_for: Sequence[str],
    notes: Counter[str],
) -> list[Record]:
    """The files' records, each saying nothing about labels that its file was not labelled for."""
    name = _speller([*pupil.known, *definitions])
    files = {path: [_respelt(record, name) for record in some] for path, some in files.items()}
    everything = [record for some in files.values() for record in some]
    _check_language(pupil, everything)
    used = coverage.used_labels(everything)
    labels = [*pupil.known, *sorted(used.difference(pupil.known))]
    chosen = _chosen(labelled_for, labels)
    covered = {
        path: chosen or coverage.labelled_for(some, pupil.known, pupil.predict)
        for path, some in files.items()
    }
    records = []
    for path, some in files.items():
        # A file without any span holds the clean examples that go with the other files.
        ours = covered[path] or set().union(*covered.values())
        print(printable(f"{path}: {counted(len(some), 'text')}, {_coverage(ours, pupil)}"))
        records += [coverage.limited_to(record, ours, labels) for record in some]
    notes[LEFT_OUT] = sum(len(a.spans) - len(b.spans) for a, b in zip(everything, records))
    unused = [label for label in definitions if label not in labels]
    notes[UNUSED.format(names=", ".join(unused))] = len(unused)
    return records


def describe(outcome: Outcome, pupil: Pupil) -> str:
    """A new label has a row of its own, so that its gain hides no loss of the others."""
    groups = {label: [label] for label in outcome.new_labels}
    asked = [k for k in pupil.known if any(k not in r.unlabelled for r in outcome.held_out)]
    if asked:
        groups = {asked[0] if len(asked) == 1 else f"{len(asked)} known labels": asked} | groups
    title = f"F1 on {counted(len(outcome.held_out), 'held-out text')}"
    width = max(map(len, [title, *groups]))
    lines, remarks = [f"{title:{width}}  before  after  spans"], []
    for name, labels in groups.items():
        before, after = outcome.scores(labels)
        spans = sum(row["gold"] for row in after["per_technique"].values())
        lines.append(f"{name:{width}}  {before['f1']:6.3f}  {after['f1']:5.3f}  {spans:5,}")
        if round(after["f1"], 3) < round(before["f1"], 3):
            remarks.append(
                f"Training made it worse for {name}. Keep using '{pupil.start}', or add texts and "
                "check that they are labelled alike."
            )
        elif name in outcome.new_labels and not after["f1"]:
            remarks.append(f"It has not learnt {name}. Add texts that have it.")
    if sum(len(record.spans) for record in outcome.held_out) < FEW_SPANS:
        remarks.append("With so few held-out spans, a difference of 0.05 can be chance.")
    fitted = ", ".join(outcome.recalibrated)
    remarks.append(
        f"These texts also calibrated {fitted}. The rest of the calibration was kept."
        if fitted
        else "The calibration was kept, as the held-out spans are too few to fit one."
    )
    return "\n".join(lines + remarks)


def _speller(labels: Sequence[str]) -> Callable[[str], str]:
    """A name that differs from one of `labels` only in case or punctuation is that label."""
    by_spelling = {spelling(official_name(label)): label for label in reversed(labels)}
    return lambda name: (
        name if name in labels else by_spelling.get(spelling(official_name(name)), name)
    )


def _respelt(record: Record, name: Callable[[str], str]) -> Record:
    spans = [span._replace(technique=name(span.technique)) for span in record.spans]
    return replace(record, spans=spans, unlabelled=tuple(map(name, record.unlabelled)))


def _chosen(labelled_for: Sequence[str], labels: Sequence[str]) -> set[str]:
    chosen = set(map(_speller([*labels, ALL]), labelled_for))
    if unknown := sorted(chosen - {*labels, ALL}):
        raise InputError(
            f"--labelled-for: neither the pipeline nor the files have the label '{unknown[0]}'. "
            f"Give '{ALL}', or some of {labels}."
        )
    return set(labels) if ALL in chosen else chosen


def _coverage(labels: Collection[str], pupil: Pupil) -> str:
    if all(label in labels for label in pupil.known):
        new = "".join(f" and {label}" for label in sorted(labels) if label not in pupil.known)
        return f"taken as labelled for every label of '{pupil.start}'{new}."
    return (
        f"taken as labelled only for {', '.join(sorted(labels)) or 'no label'}. "
        "They teach nothing about the other labels; --labelled-for changes that."
    )


def _check_language(pupil: Pupil, records: Sequence[Record]) -> None:
    """A multilingual pipeline gains the texts' language. Another one cannot."""
    nlp = pupil.nlp
    found = Counter(unread_languages((record.text for record in records), nlp))
    ((language, count),) = found.most_common(1)
    if language is None or count <= len(records) / 2:
        return
    if nlp.lang != "xx":
        raise InputError(
            f"Most of these texts seem to be in {language_name(language)}, which '{pupil.start}' "
            "cannot read. Start from a pipeline that can, or leave out --from and give --lang."
        )
    nlp.meta["languages"] = sorted([*nlp.meta["languages"], language])
