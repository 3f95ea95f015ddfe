"""Label a stream of records in flat memory."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..loading import load
from ..records import Record

CHUNK_TEXTS, CHUNK_CHARACTERS = 512, 200_000
# A memory zone forgets new words, and so must work them out again in every chunk. The first
# strings, which are the common ones, are therefore kept for good.
KEPT_STRINGS = 60_000
LOCAL_RAY = "local"


class Settings(NamedTuple):
    model: str = "fast"
    threshold: float | None = None
    gpu_id: int = -1


class Detector:
    def __init__(self, settings: Settings, *, ray_address: str | None = None) -> None:
        import spacy

        from ..pipeline.lookup import result_key

        self.settings, self.ray_address = settings, ray_address
        if settings.gpu_id >= 0 and not ray_address:
            try:
                spacy.require_gpu(settings.gpu_id)
            except (ValueError, RuntimeError) as error:
                raise InputError(f"Cannot use GPU {settings.gpu_id}: {error}") from None
        self.nlp = load(settings.model, threshold=settings.threshold)
        self.folder = Path(str(self.nlp.path)).resolve()
        self.spans_key = result_key(self.nlp)
        self._most_strings = len(self.nlp.vocab.strings) + KEPT_STRINGS

    def label(self, records: Iterable[Record]) -> Iterator[Record]:
        """The records with their spans, in order."""
        labelled: Iterable[list[Record]]
        if self.ray_address:
            from .cluster import label_on_ray

            settings = self.settings
            # Workers start in another folder, and local ones without the user's cache.
            if self.ray_address == LOCAL_RAY or Path(settings.model) == self.nlp.path:
                settings = settings._replace(model=str(self.folder))
            labelled = label_on_ray(_chunks(records), settings, self.ray_address)
        else:
            labelled = map(self.label_chunk, _chunks(records))
        for chunk in labelled:
            yield from chunk

    def label_chunk(self, records: list[Record]) -> list[Record]:
        from ..formats.docs import doc_spans

        labelled = []
        is_full = len(self.nlp.vocab.strings) > self._most_strings
        with self.nlp.memory_zone() if is_full else nullcontext():
            for doc, record in zip(self.nlp.pipe(record.text for record in records), records):
                if self.spans_key not in doc.spans:
                    model = self.settings.model
                    raise InputError(f"'{model}' writes no spans to doc.spans['{self.spans_key}'].")
                labelled.append(replace(record, spans=doc_spans(doc, self.spans_key)))
        return labelled

    def fingerprint(self) -> str:
        """Changes with anything but the text that decides a text's spans."""
        files = sorted(self.folder.rglob("*"))
        stamps = [(file, file.stat().st_mtime_ns) for file in files if file.is_file()]
        state = version("spacy-propaganda"), self.settings.threshold, stamps
        return hashlib.sha256(repr(state).encode()).hexdigest()[:8]


def _chunks(records: Iterable[Record]) -> Iterator[list[Record]]:
    chunk, characters = [], 0
    for record in records:
        chunk.append(record)
        characters += len(record.text)
        if len(chunk) >= CHUNK_TEXTS or characters >= CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk
