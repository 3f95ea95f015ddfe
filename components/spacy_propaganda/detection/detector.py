"""Label a stream of records in flat memory."""

import hashlib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InputError
from ..formats.semeval import with_definitions
from ..loading import load
from ..records import Record
from .language import identifier, unread_languages
from .origin import origin_of

if TYPE_CHECKING:
    from spacy.language import Language

CHUNK_TEXTS, CHUNK_CHARACTERS = 512, 200_000
# A memory zone forgets new words, and so must work them out again in every chunk. The first
# strings, which are the common ones, are therefore kept for good.
KEPT_STRINGS = 60_000


class Settings(NamedTuple):
    model: str | Path = "fast"
    threshold: float | None = None
    gpu_id: int = -1

    def load(self) -> "Language":
        import spacy

        if self.gpu_id >= 0:
            try:
                spacy.require_gpu(self.gpu_id)
            except (ValueError, RuntimeError) as error:
                raise InputError(f"Cannot use GPU {self.gpu_id}: {error}") from None
        with ThreadPoolExecutor() as background:
            background.submit(identifier)  # it takes half a second to unpack
            return load(self.model, threshold=self.threshold)


class Detector:
    def __init__(self, nlp: "Language") -> None:
        from ..pipeline.lookup import result_key

        self.nlp = nlp
        self.spans_key = result_key(nlp)
        self._most_strings = len(nlp.vocab.strings) + KEPT_STRINGS

    def label(self, records: Iterable[Record]) -> Iterator[Record]:
        """The records with their spans, origin and unread language, in order."""
        for chunk in chunks(records):
            yield from self.label_chunk(chunk)

    def label_chunk(self, records: list[Record]) -> list[Record]:
        from ..formats.docs import doc_spans

        nlp, key, origin = self.nlp, self.spans_key, origin_of(self.nlp)
        languages = unread_languages((record.text for record in records), nlp)
        results = []
        with nlp.memory_zone() if len(nlp.vocab.strings) > self._most_strings else nullcontext():
            docs = nlp.pipe(record.text for record in records)
            for doc, record, language in zip(docs, records, languages):
                if key not in doc.spans:
                    raise InputError(f"The pipeline writes no spans to doc.spans['{key}'].")
                spans = doc_spans(doc, key)
                result = replace(record, spans=spans, origin=origin, unread_language=language)
                results.append(
                    with_definitions(result, doc.spans[key].attrs.get("definitions", {}))
                )
        return results

    def fingerprint(self) -> str:
        """Changes with anything but the text that decides a text's spans."""
        state = origin_of(self.nlp), file_stamps(Path(str(self.nlp.path)))
        return hashlib.sha256(repr(state).encode()).hexdigest()[:8]


def file_stamps(folder: Path) -> tuple[tuple[Path, int], ...]:
    """Changes when a pipeline's files do."""
    files = sorted(folder.resolve().rglob("*"))
    return tuple((file, file.stat().st_mtime_ns) for file in files if file.is_file())


def chunks(records: Iterable[Record]) -> Iterator[list[Record]]:
    chunk, characters = [], 0
    for record in records:
        chunk.append(record)
        characters += len(record.text)
        if len(chunk) >= CHUNK_TEXTS or characters >= CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk
