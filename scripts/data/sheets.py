"""Draw sheets of passages for labellers, and take in their answers. See corpus/labelling.md.

A sheet is NAME.txt, which the labeller reads, and NAME.key, which says what each line is.
Both hold third-party text, so they stay outside the repository.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import typer

from spacy_propaganda.errors import InputError
from spacy_propaganda.records import Record

from . import answers, drawing, pointers
from .pointers import Row

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
Section = tuple[str, list[Record]]  # a heading and its passages
_READ = re.compile(r"read\s+(\d+)\s*[-–]\s*(\d+)")
_ANSWER = re.compile(r"(\d+)(?:\s+(.*))?")


@app.command()
def draw_held_out(folder: Path, seed: int = 0) -> None:
    """Draw the held-out passages; the same seed gives the same ones."""
    english = drawing.Drawer(seed, english=True).held_out()
    others = drawing.Drawer(seed, english=False).held_out()
    rows = (pointers.point_to(p) | {"language": p.extra["language"]} for p in english + others)
    pointers.write_rows(pointers.REAL / "held-out-passages.jsonl", rows)
    write_sheet(folder / "held-out.txt", [("single passages", english)], "held-out")
    write_sheet(folder / "other-held-out.txt", _by_language(others), "held-out")


@app.command()
def draw_english(folder: Path, sheets: int = 8, size: int = 1550, seed: int = 0) -> None:
    """Draw new English passages: whole documents, hard passages and random ones."""
    piles: list[list[list[Record]]] = [[] for _ in range(sheets)]
    for unit in drawing.Drawer(seed, english=True).english(sheets * size):
        min(piles, key=lambda pile: sum(map(len, pile))).append(unit)
    for pile, path in zip(piles, _new_paths(folder, "english", "training")):
        singles = [unit[0] for unit in pile if len(unit) == 1]
        wholes = [(f"document ({u[0].extra['genre']})", u) for u in pile if len(u) > 1]
        write_sheet(path, [("single passages", singles), *wholes], "training")


@app.command()
def draw_other(folder: Path, sheets: int = 7, total: int = 10_200, seed: int = 0) -> None:
    """Draw new passages in the other languages; each sheet has some of every language."""
    passages = drawing.Drawer(seed, english=False).other_languages(total)
    for number, path in zip(range(sheets), _new_paths(folder, "other", "training")):
        write_sheet(path, _by_language(passages[number::sheets]), "training")


@app.command()
def draw_translations(folder: Path, each: int = 250, seed: int = 0) -> None:
    """Draw labelled English passages, to be translated with their spans."""
    languages = drawing.TRANSLATED_LANGUAGES
    passages = drawing.Drawer(seed, english=True).to_translate(each * len(languages))
    for number, passage in enumerate(passages):
        passage.extra["language"] = languages[number % len(languages)]
    path = next(_new_paths(folder, "translate", "translated"))
    write_sheet(path, _by_language(passages, "translate into"), "translated")


@app.command()
def take(sheet: Path, answer_files: list[Path], labeller: str = "") -> None:
    """Write the labels of all that was read, and report what must be mended."""
    head, *keys = pointers.read_rows(sheet.with_suffix(".key"))
    if (head["folder"] == "held-out") != bool(re.fullmatch(r"[\w-]+", labeller)):
        raise InputError("A held-out sheet, and no other, needs --labeller with a short name.")
    given, read, problems = _read_answers(answer_files, len(keys))
    rows = []
    for number in sorted(read):
        try:
            if (answer := given.get(number, "")) != "skip":
                rows.append(_row(keys[number - 1], answer))
        except InputError as error:
            problems.append(f"{number}: {error}\n    {_one_line(keys[number - 1].get('text', ''))}")
    name = f"{sheet.stem}.{labeller}" if labeller else sheet.stem
    target = pointers.REAL / head["folder"] / f"{name}.jsonl"
    pointers.write_rows(target, rows)
    spans, marked = sum(len(row["spans"]) for row in rows), sum(bool(row["spans"]) for row in rows)
    print(*problems, f"Read {len(read)} of {len(keys)}; {len(problems)} to mend.", sep="\n")
    print(f"Wrote {len(rows)} passages, {marked} of them with spans ({spans} in all), to {target}")
    raise typer.Exit(1 if problems else 0)


def write_sheet(path: Path, sections: Iterable[Section], folder: str) -> None:
    lines, keys = [], []
    for heading, passages in sections:
        lines.append(f"# {heading}")
        for passage in passages:
            shown = _one_line(passage.text)
            if folder == "translated":
                shown += f" || {answers.write(passage.spans, passage.text)}"
                keys.append({"original": passage.id, "language": passage.extra["language"]})
            else:
                keys.append(pointers.point_to(passage) | {"text": passage.text})
            lines.append(f"{len(keys)}\t{shown}")
    pointers.write_rows(path.with_suffix(".key"), [{"folder": folder}, *keys])
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f"{path}: {len(keys)} passages")


def _read_answers(files: list[Path], size: int) -> tuple[dict[int, str], set[int], list[str]]:
    """Each number's last answer, the numbers that were read, and the problems."""
    given, read, problems = {}, set[int](), []
    for file in files:
        for line in map(str.strip, file.read_text(encoding="utf-8-sig").split("\n")):
            if (match := _READ.fullmatch(line)) and 1 <= int(match[1]) <= int(match[2]) <= size:
                read.update(range(int(match[1]), int(match[2]) + 1))
            elif match := _ANSWER.fullmatch(line):
                given[int(match[1])] = match[2] or ""
            elif line and not line.startswith("#"):
                problems.append(f"{file}: `{line}` is neither an answer nor a range in 1-{size}")
    unread = sorted(given.keys() - read)
    problems += [f"{number}: has an answer, but no `read` line covers it" for number in unread]
    return given, read, problems


def _row(key: Row, answer: str) -> Row:
    row = dict(key)
    if "original" in key:
        translation, separator, answer = answer.partition("||")
        if not (translation.strip() and separator):
            raise InputError("needs a translation, then ||, then its spans if it has any")
        text = row["text"] = translation.strip()
    else:
        text = row.pop("text")
    return row | {"spans": pointers.pack_spans(answers.parse(answer, text))}


def _by_language(passages: list[Record], heading: str = "language") -> list[Section]:
    def language(passage: Record) -> str:
        return passage.extra["language"]

    runs = groupby(sorted(passages, key=language), language)
    return [(f"{heading}: {code}", list(run)) for code, run in runs]


def _new_paths(folder: Path, name: str, answers_folder: str) -> Iterator[Path]:
    """Numbered so that no sheet and no committed labels are overwritten."""
    for number in range(1, 1000):
        path = folder / f"{name}-{number}.txt"
        if not (path.exists() or (pointers.REAL / answers_folder / f"{path.stem}.jsonl").exists()):
            yield path


def _one_line(text: str) -> str:
    return " ".join(text.split())


if __name__ == "__main__":
    try:
        app()
    except (InputError, OSError) as error:
        raise SystemExit(f"Error: {error}") from None
