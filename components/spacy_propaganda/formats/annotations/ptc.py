"""The PTC news corpus (SemEval-2020 Task 11), as an archive or unpacked."""

import re
import tarfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...errors import InputError
from ...records import Record, TextSpan

TECHNIQUES = {
    "Appeal_to_Authority": "Appeal to authority",
    "Appeal_to_fear-prejudice": "Appeal to fear/prejudice",
    "Black-and-White_Fallacy": "Black-and-white Fallacy/Dictatorship",
    "Causal_Oversimplification": "Causal Oversimplification",
    "Doubt": "Doubt",
    "Exaggeration,Minimisation": "Exaggeration/Minimisation",
    "Flag-Waving": "Flag-waving",
    "Loaded_Language": "Loaded Language",
    "Name_Calling,Labeling": "Name calling/Labeling",
    "Repetition": "Repetition",
    "Slogans": "Slogans",
    "Thought-terminating_Cliches": "Thought-terminating cliché",
}
# PTC gives each of these groups one label.
GROUPS = {
    "Whataboutism,Straw_Men,Red_Herring": (
        "Whataboutism",
        "Misrepresentation of Someone's Position (Straw Man)",
        "Presenting Irrelevant Data (Red Herring)",
    ),
    "Bandwagon,Reductio_ad_hitlerum": ("Bandwagon", "Reductio ad hitlerum"),
}
UNLABELLED = (
    "Smears",
    "Glittering generalities (Virtue)",
    "Obfuscation, Intentional vagueness, Confusion",
)
_LABEL_FILE = re.compile(r"(train|dev)-(?:task2-TC|task-flc-tc)\.labels")
_ARTICLE = re.compile(r"(?:^|/)(train|dev)-articles/article(\d+)\.txt$")


def read_ptc(path: Path, parts: Sequence[str] = ("train", "dev")) -> list[Record]:
    """The articles of each part that has a label file. Groups keep PTC's name for them."""
    files = dict(_files(path))
    label_files = {
        match[1]: name
        for name in files
        if (match := _LABEL_FILE.fullmatch(Path(name).name)) and match[1] in parts
    }
    if not label_files:
        raise InputError(f"{path}: no train-task2-TC.labels or train-task-flc-tc.labels in it")
    articles = {
        match[2]: Record(match[2], text, unlabelled=UNLABELLED)
        for name, text in sorted(files.items())
        if (match := _ARTICLE.search(name)) and match[1] in label_files
    }
    for name in label_files.values():
        for number, line in enumerate(files[name].splitlines(), start=1):
            if line.strip():
                _add_label(articles, line, f"{path}: {name}, line {number}")
    return list(articles.values())


def without_groups(record: Record) -> Record:
    """For training. A group's span could be any of its techniques, so they go unlabelled."""
    unsure = {name for span in record.spans for name in GROUPS.get(span.technique, ())}
    return replace(
        record,
        spans=[span for span in record.spans if span.technique not in GROUPS],
        unlabelled=(*record.unlabelled, *sorted(unsure)),
    )


def _add_label(articles: dict[str, Record], line: str, place: str) -> None:
    try:
        article, technique, start, end = line.split()
        span = TextSpan(int(start), int(end), TECHNIQUES.get(technique, technique))
    except ValueError:
        raise InputError(f"{place}: expected an article, a technique, a start and an end") from None
    if technique not in TECHNIQUES and technique not in GROUPS:
        raise InputError(f"{place}: PTC has no technique '{technique}'")
    if article not in articles:
        raise InputError(f"{place}: there is no article{article}.txt")
    if not 0 <= span.start < span.end <= len(articles[article].text):
        raise InputError(f"{place}: the span {start}-{end} lies outside its article")
    articles[article].spans.append(span)


def _files(path: Path) -> Iterator[tuple[str, str]]:
    def wanted(name: str) -> bool:
        return bool(_ARTICLE.search(name) or _LABEL_FILE.fullmatch(Path(name).name))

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
