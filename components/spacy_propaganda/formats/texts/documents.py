"""PDF and Word files, saved web pages and subtitles. They need the `documents` extra."""

import html
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from ...errors import InputError
from ..rows import Row, listed
from .files import MAX_RECORD, MAX_TEXT, TOO_LONG, Notify, ending, read_start

INSTALL_HINT = "in the project's folder, run: pip install '.[documents]'"
SUBTITLE_ENDINGS = (".srt", ".vtt")
_STAMP = 40  # characters; a scanned page may still have its number or a stamp as text
_MOST_MARKUP = 5 * MAX_RECORD  # bytes
_PAGE_COLUMNS = ("title", "author", "date", "url")
_SPOKEN_AT = re.compile(r"<\d[\d:]+\.\d{3}>")  # in the captions that YouTube makes
_CUE_TIMES = re.compile(r"\d *--> *\d")
_CUE_MARKUP = re.compile(r"</?[a-zA-Z0][^<>]*>|\{\\[^{}]*\}")  # <i>, <00:01.500>, {\an8}


class _Kind(NamedTuple):
    module: str
    read: Callable[[Path, str, Notify], dict[str, Any]]


def can_read(path: Path) -> bool:
    """Whether the library for this document is installed."""
    return find_spec(DOCUMENTS[ending(path)].module) is not None


def read_document(path: Path, encoding: str, name: str, notify: Notify) -> Iterator[Row]:
    yield Row(str(path), {"id": name, **DOCUMENTS[ending(path)].read(path, encoding, notify)})


def read_cues(path: Path, encoding: str, id_prefix: str) -> Iterator[Row]:
    for number, (time, text) in enumerate(_cues(path, encoding), start=1):
        yield Row(
            f"{path}, cue {number}", {"id": f"{id_prefix}{number}", "text": text, "time": time}
        )


def _pdf(path: Path, encoding: str, notify: Notify) -> dict[str, Any]:
    import pypdfium2

    texts, scans, length = [], [], 0
    try:
        with closing(pypdfium2.PdfDocument(path)) as pdf:
            for number, page in enumerate(pdf, start=1):
                with closing(page):
                    text = page.get_textpage().get_text_bounded().strip()
                    images = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
                    if len(text) < _STAMP and any(images):
                        scans.append(number)
                texts.append(text)
                if (length := length + len(text)) > 2 * MAX_TEXT:  # refused all the same
                    break
    except pypdfium2.PdfiumError as error:
        raise InputError(f"{path}: cannot read it as a PDF: {error}") from None
    advice = "Run it through OCR first, as with ocrmypdf."
    if not length or len(scans) == len(texts):
        raise InputError(f"{path}: it has no text to read, and may be a scan. {advice}")
    if scans:
        notify(f"{path}: these pages are pictures without text: {listed(scans, 10)}. {advice}")
    # PDFium has joined the words that were hyphenated at the end of a line, and marks the place.
    return {"text": re.sub("[\x02\ufffe\r]", "", "\n".join(filter(None, texts)))}


def _word(path: Path, encoding: str, notify: Notify) -> dict[str, Any]:
    import docx

    try:
        with ZipFile(path) as archive:
            size = sum(part.file_size for part in archive.infolist() if ".xml" in part.filename)
        body = docx.Document(str(path)).element.body if size <= _MOST_MARKUP else None
    except (BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{path}: cannot read it as a Word document: {error}") from None
    if body is None:
        raise InputError(f"{path}: unpacked, it passes the limit of {_MOST_MARKUP:,} bytes.")
    # `Document.paragraphs` leaves out tables, text boxes and tracked insertions.
    # A text box is stored twice, and text that was moved also where it came from.
    runs = body.xpath(".//w:r[not(ancestor::w:moveFrom or ancestor::*[local-name()='Fallback'])]")
    paragraphs: dict[Any, list[str]] = {}
    for run in runs:
        paragraphs.setdefault(next(run.iterancestors("{*}p"), None), []).append(run.text)
    text = "\n\n".join(filter(str.strip, map("".join, paragraphs.values())))
    if not text:
        raise InputError(f"{path}: it has no text to read.")
    return {"text": text}


def _web_page(path: Path, encoding: str, notify: Notify) -> dict[str, Any]:
    with warnings.catch_warnings(action="ignore"):  # about downloading, which we never do
        import trafilatura

    if path.stat().st_size > _MOST_MARKUP:
        raise InputError(f"{path}: it passes the limit of {_MOST_MARKUP:,} bytes.")
    source = path.read_bytes() if encoding == "utf-8" else read_start(path, encoding, -1)
    if (page := trafilatura.load_html(source)) is not None:
        # Asked for together with the text, these would start a needless language identifier.
        about = trafilatura.extract_metadata(page, extensive=False)
        # Without favor_precision, a short page comes with its menus.
        if text := trafilatura.extract(page, favor_precision=True, include_comments=False):
            return {"text": text} | {name: getattr(about, name) for name in _PAGE_COLUMNS}
    raise InputError(f"{path}: found no article in this page.")


def _subtitles(path: Path, encoding: str, notify: Notify) -> dict[str, Any]:
    """Sentences run on from cue to cue, so a file is one text."""
    return {"text": "\n".join(text for _, text in _cues(path, encoding))}


def _cues(path: Path, encoding: str) -> list[tuple[str, str]]:
    """The start and the words of each cue."""
    import webvtt

    source = read_start(path, encoding, MAX_RECORD + 1)
    if len(source) > MAX_RECORD:
        raise InputError(f"{path}: {TOO_LONG}.")
    kind = ending(path).lstrip(".")
    try:
        captions = webvtt.from_buffer(source.lstrip().splitlines(), kind, strict=kind == "vtt")
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        raise InputError(f"{path}: cannot read it as subtitles: {error}") from None
    if kind == "srt" and len(captions) < len(_CUE_TIMES.findall(source)):
        raise InputError(f"{path}: cannot read it as subtitles: a cue lacks its number or times.")
    is_rolling = bool(_SPOKEN_AT.search(source))  # then each cue repeats the line before it
    cues, shown = [], ""
    for caption in captions.captions:
        lines = [text for line in caption.lines if (text := _CUE_MARKUP.sub("", line).strip())]
        if is_rolling and lines[:1] == [shown]:
            del lines[0]
        if lines:
            cues.append((caption.start, html.unescape(" ".join(lines))))
            shown = lines[-1]
    return cues


DOCUMENTS = {
    ".pdf": _Kind("pypdfium2", _pdf),
    ".docx": _Kind("docx", _word),
    **dict.fromkeys((".html", ".htm"), _Kind("trafilatura", _web_page)),
    **dict.fromkeys(SUBTITLE_ENDINGS, _Kind("webvtt", _subtitles)),
}
