"""spaCy's DocBin files. A Doc's `user_data` holds its record's id and other columns."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..errors import InputError
from ..records import Record
from ..techniques import SPANS_KEY
from .docs import doc_spans
from .rows import Row, listed, plain
from .semeval import to_fields


def read_docbin_rows(path: Path, *, labelled: bool) -> Iterator[Row]:
    try:
        docs = DocBin().from_disk(path)
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path}: cannot read it as a DocBin.") from None
    for number, doc in enumerate(docs.get_docs(Vocab()), start=1):
        place, group = f"{path}, doc {number}", doc.spans.get(SPANS_KEY)
        if labelled and group is None:
            keys = listed(list(doc.spans))
            raise InputError(f"{place}: no spans under '{SPANS_KEY}'. Its keys: {keys}.")
        record = Record(plain(doc.user_data.get("id", str(number))), doc.text)
        if isinstance(extra := doc.user_data.get("extra"), dict):
            record.extra = plain(extra)
        if labelled and group is not None:
            record.spans = doc_spans(doc)
            record.unlabelled = tuple(group.attrs.get("unlabelled", ()))
        yield Row(place, to_fields(record))


def docbin_bytes(docs: Iterable[Doc]) -> bytes:
    return DocBin(store_user_data=True, docs=docs).to_bytes()
