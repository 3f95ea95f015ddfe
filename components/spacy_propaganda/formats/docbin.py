"""spaCy's DocBin files. A Doc's `user_data` holds what its record has beside text and spans."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO
from unittest.mock import patch

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab
from srsly.msgpack import msgpack_decoders, msgpack_encoders

from ..errors import InputError
from ..records import Origin, Record
from ..techniques import SPANS_KEY
from .docbin_joining import join_docbins
from .docs import doc_spans
from .rows import Row, listed, located, plain
from .semeval import to_fields

_SPANCAT_KEY = "sc"
# All that a tokenizer sets. By default a DocBin has 13 numbers for each token.
_TOKEN_ATTRIBUTES = ("ORTH", "NORM")
_DOCS_A_PART, _DOCS_AT_ONCE = 2000, 100  # in writing, and in reading


def read_docbin_rows(path: Path, *, labelled: bool, spans_key: str = SPANS_KEY) -> Iterator[Row]:
    """The spans are those under `spans_key`; else under ours, spancat's or the only key."""
    try:
        docbin = DocBin().from_disk(path)
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path}: cannot read it as a DocBin.") from None
    if labelled and len(docbin):
        with located(path):
            spans_key = _choose_key(docbin, spans_key)
    for number, doc in enumerate(_docs(docbin), start=1):
        record = Record(plain(doc.user_data.get("id", str(number))), doc.text)
        if isinstance(extra := doc.user_data.get("extra"), dict):
            record.extra = plain(extra)
        if labelled and spans_key in doc.spans:  # to spancat, a Doc without the key has no spans
            _add_results(record, doc, spans_key)
        yield Row(f"{path}, doc {number}", to_fields(record))


def write_docbin(docs: Iterable[Doc], file: BinaryIO) -> None:
    """Memory stays flat if `docs` is a generator: no Doc is kept."""
    try:
        with _without_registry_scans():
            join_docbins(_parts(iter(docs)), file)
    except (OverflowError, UnicodeEncodeError) as error:
        raise InputError(f"A DocBin cannot hold one of the values ({error}): use .jsonl.") from None


def _parts(docs: Iterator[Doc]) -> Iterator[bytes]:
    while True:
        part = DocBin(_TOKEN_ATTRIBUTES, store_user_data=True, docs=islice(docs, _DOCS_A_PART))
        yield part.to_bytes()
        if len(part) < _DOCS_A_PART:
            return


def _add_results(record: Record, doc: Doc, spans_key: str) -> None:
    record.spans = doc_spans(doc, spans_key)
    record.unlabelled = tuple(doc.spans[spans_key].attrs.get("unlabelled", ()))
    record.unread_language = doc.user_data.get("unread_language")
    origin = doc.user_data.get("origin")
    if isinstance(origin, dict) and origin.keys() == set(Origin._fields):
        record.origin = Origin(**origin)


def _choose_key(docbin: DocBin, wanted: str) -> str:
    keys: set[str] = set()
    for doc in _docs(docbin):
        if wanted in doc.spans:
            return wanted
        keys.update(doc.spans)
    found = [key for key in (SPANS_KEY, _SPANCAT_KEY) if key in keys]
    if not found and len(keys) != 1:
        advice = " Choose one with --spans-key." if keys else ""
        raise InputError(f"no spans under '{wanted}'. Its keys: {listed(sorted(keys))}.{advice}")
    return found[0] if found else keys.pop()


def _docs(docbin: DocBin) -> Iterator[Doc]:
    docs = docbin.get_docs(Vocab())
    while True:
        with _without_registry_scans():  # not held across a yield, where other code runs
            some = list(islice(docs, _DOCS_AT_ONCE))
        if not some:
            return
        yield from some


@contextmanager
def _without_registry_scans() -> Iterator[None]:
    """srsly looks through every installed entry point for its msgpack plug-ins, three times a
    Doc, which is most of a DocBin's time. Meanwhile it gets the answer of one look."""
    encoders, decoders = msgpack_encoders.get_all(), msgpack_decoders.get_all()
    with (
        patch.object(msgpack_encoders, "get_all", lambda: encoders),
        patch.object(msgpack_decoders, "get_all", lambda: decoders),
    ):
        yield
