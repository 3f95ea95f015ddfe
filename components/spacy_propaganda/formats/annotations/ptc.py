"""The PTC news corpus, in its releases of 2019 and of SemEval-2020, as an archive or unpacked."""

import re
import tarfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...errors import InputError
from ...records import Record, TextSpan
from ...techniques import DEFINITIONS, official_name
from . import notes as note
from .notes import Faults

ARCHIVE_ENDINGS = (".tgz", ".tar.gz", ".tar")
# The 2020 release gives each of these groups one label.
GROUPS = {
    "Whataboutism,Straw_Men,Red_Herring": (
        "Whataboutism",
        "Misrepresentation of Someone's Position (Straw Man)",
        "Presenting Irrelevant Data (Red Herring)",
    ),
    "Bandwagon,Reductio_ad_hitlerum": ("Bandwagon", "Reductio ad hitlerum"),
}
_UNLABELLED_2019 = ("Smears", "Glittering generalities (Virtue)")
UNLABELLED = (*_UNLABELLED_2019, "Obfuscation, Intentional vagueness, Confusion")
_LABEL_FILE = re.compile(r"(?:^|/)(train|dev)-(?:task2-TC|task-flc-tc)\.labels$")
_ARTICLE = re.compile(r"(?:^|/)(?:(\w+)-articles/)?article(\d+)\.txt$")
_LABELS_2019 = ".labels.tsv"  # beside each article

_Corpus = tuple[dict[str, Record], list[str]]  # the articles by id, and the label files' names


def read_ptc(
    path: Path, parts: Sequence[str] = ("train", "dev"), notes: Counter[str] | None = None
) -> list[Record]:
    """The articles of each part that has labels. Groups keep PTC's name for them."""
    files = dict(sorted(_files(path)))
    articles, label_files = _release_2020(files, parts)
    if not label_files:
        articles, label_files = _release_2019(files, parts, Counter() if notes is None else notes)
    if not label_files:
        raise InputError(
            f"{path}: a folder or archive is read as the PTC corpus, but it has no "
            "train-task2-TC.labels, train-task-flc-tc.labels or articleN.labels.tsv. "
            "Name other annotation files one by one."
        )
    faults = Faults()
    for name in label_files:
        for number, line in enumerate(files[name].removeprefix("\ufeff").splitlines(), start=1):
            if line.strip():
                with faults.caught(f"{path}: {name}, line {number}"):
                    _add_span(articles, line)
    faults.raise_any()
    return list(articles.values())


def without_groups(record: Record) -> Record:
    """For training. A group's span could be any of its techniques, so they go unlabelled."""
    unsure = {name for span in record.spans for name in GROUPS.get(span.technique, ())}
    return replace(
        record,
        spans=[span for span in record.spans if span.technique not in GROUPS],
        unlabelled=(*record.unlabelled, *sorted(unsure)),
    )


def _release_2020(files: dict[str, str], parts: Sequence[str]) -> _Corpus:
    label_files = {
        match[1]: name
        for name in files
        if (match := _LABEL_FILE.search(name)) and match[1] in parts
    }
    articles = {
        match[2]: Record(match[2], text, unlabelled=UNLABELLED)
        for name, text in files.items()
        if (match := _ARTICLE.search(name)) and match[1] in label_files
    }
    return articles, list(label_files.values())


def _release_2019(files: dict[str, str], parts: Sequence[str], notes: Counter[str]) -> _Corpus:
    articles, label_files = {}, []
    for name, text in files.items():
        if match := _ARTICLE.search(name):
            labels, part = name.removesuffix(".txt") + _LABELS_2019, Path(name).parent.name
            if labels not in files:
                notes[note.UNANNOTATED] += 1
            elif part in ("train", "dev", "test") and part not in parts:
                notes[note.TEST_ARTICLES] += 1
            else:
                articles[match[2]] = Record(match[2], text, unlabelled=_UNLABELLED_2019)
                label_files.append(labels)
    return articles, label_files


def _add_span(articles: dict[str, Record], line: str) -> None:
    try:
        article, technique, start, end = line.split()
        span = TextSpan(int(start), int(end), official_name(technique))
    except ValueError:
        raise InputError("expected an article, a technique, a start and an end") from None
    if span.technique not in DEFINITIONS and technique not in GROUPS:
        raise InputError(f"PTC has no technique '{technique}'")
    if article not in articles:
        raise InputError(f"there is no article{article}.txt")
    if not 0 <= span.start < span.end <= len(articles[article].text):
        raise InputError(f"the span {start}-{end} lies outside its article")
    articles[article].spans.append(span)


def _files(path: Path) -> Iterator[tuple[str, str]]:
    def wanted(name: str) -> bool:
        return bool(
            _ARTICLE.search(name) or _LABEL_FILE.search(name) or name.endswith(_LABELS_2019)
        )

    try:
        if path.is_dir():
            for file in path.rglob("*"):
                if wanted(name := file.relative_to(path).as_posix()):
                    yield name, file.read_bytes().decode("utf-8")
        else:
            with tarfile.open(path) as archive:
                for member in archive:
                    if wanted(member.name) and (content := archive.extractfile(member)):
                        yield member.name, content.read().decode("utf-8")
    except (tarfile.TarError, EOFError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: cannot read it as PTC: {error}") from error
