"""What our components share: labels, training, writing spans, saving."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..errors import InputError
from ..heads.calibration import calibrate
from ..heads.span_model import encode_words, head_shim
from ..techniques import DEFINITIONS
from ..text.batch import Batch, Spans
from .targets import build_targets, missing_spans_error

FORMAT = 2
Prediction = tuple[Batch, Spans]


class SpanComponent(TrainablePipe):
    """Writes overlapping, scored spans to `doc.spans[spans_key]`."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        spans_key: str,
        threshold: float,
        scorer: Callable | None,
        single_label: str | None = None,
    ) -> None:
        self.vocab, self.model, self.name = vocab, model, name
        self.cfg: dict[str, Any] = {
            "format": FORMAT,
            "spans_key": spans_key,
            "threshold": threshold,
            "queries": {},
            "calibration": None,
        }
        self.scorer = scorer
        self.single_label = single_label
        self._has_seen_key = False

    @property
    def key(self) -> str:
        return self.cfg["spans_key"]

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["queries"])

    @property
    def label_data(self) -> dict[str, str]:
        """Each label with its query."""
        return dict(self.cfg["queries"])

    def add_label(self, label: str, query: str | None = None) -> int:
        if label in self.labels:
            return 0
        if head_shim(self.model).module is not None:
            raise InputError(f"Cannot add '{label}' to '{self.name}' after it is initialized.")
        self.cfg["queries"][label] = query or DEFINITIONS.get(label, label)
        self.vocab.strings.add(label)
        return 1

    def make_batch(self, docs: Iterable[Doc]) -> Batch:
        if head_shim(self.model).module is None:
            raise InputError(
                f"'{self.name}' is untrained. Train it, or take the trained component with "
                "nlp.add_pipe('mrc_span_detector', source=spacy_propaganda.load())."
            )
        return Batch(list(docs), list(self.cfg["queries"].values()))

    def predict(self, docs: Iterable[Doc]) -> Prediction:
        batch = self.make_batch(docs)
        spans = self.model.predict(batch) if len(batch) else Spans.from_rows([])
        if self.cfg["calibration"] and len(batch):
            scores = calibrate(spans, batch.characters(spans), self.cfg["calibration"])
            spans = spans._replace(scores=scores)
        # The last digits vary with the batch.
        return batch, spans._replace(scores=spans.scores.round(4))

    def set_annotations(self, docs: Iterable[Doc], prediction: Prediction) -> None:
        batch, spans = prediction
        spans = spans.select(spans.scores >= self.cfg["threshold"])
        spans = spans.select(np.lexsort((spans.labels, spans.ends, spans.starts)))
        labels = self.labels
        starts, lasts = batch.tokens[spans.starts].tolist(), batch.tokens[spans.ends - 1].tolist()
        indices, scores = spans.labels.tolist(), spans.scores.tolist()
        cuts = np.searchsorted(spans.starts, batch.doc_bounds).tolist()
        for doc, first, end in zip(docs, cuts, cuts[1:]):
            doc.spans[self.key] = SpanGroup(
                doc,
                name=self.key,
                spans=[
                    Span(doc, starts[i], lasts[i] + 1, labels[indices[i]])
                    for i in range(first, end)
                ],
                attrs={"scores": np.array(scores[first:end])},
            )

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        # A sourced component is not initialized, so this is its first look at the data.
        self._has_seen_key |= any(self.key in eg.reference.spans for eg in examples)
        if not self._has_seen_key and any(eg.reference.spans for eg in examples):
            raise missing_spans_error(self.key, examples)
        batch = self.make_batch(eg.predicted for eg in examples)
        if not len(batch):
            return losses
        batch.targets = build_targets(batch, examples, self.key, self.labels, self.single_label)
        set_dropout_rate(self.model, drop)
        loss, backprop = self.model.begin_update(batch)
        backprop(None)
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Mapping[str, str] | Sequence[str] | None = None,
        start_from: str | None = None,
    ) -> None:
        """labels: names, or names with their queries. By default those of the data.
        start_from: a trained pipeline whose component of this name is trained further.
        """
        lengths: dict[str, list[int]] = {}
        for example in get_examples():
            for span in example.reference.spans.get(self.key, []):
                lengths.setdefault(self.single_label or span.label_, []).append(len(span))
        if not lengths:
            raise missing_spans_error(self.key, get_examples())
        self._has_seen_key = True
        if start_from:
            self.from_disk(Path(start_from, self.name), exclude=["vocab"])
        else:
            self._start_afresh(nlp, labels, lengths)
        self.cfg["calibration"] = None  # it was fitted to other weights

    def _start_afresh(
        self,
        nlp: Language | None,
        labels: Mapping[str, str] | Sequence[str] | None,
        lengths: dict[str, list[int]],
    ) -> None:
        head_shim(self.model).module = None
        if labels is None:
            # A small corpus lacks some techniques; a later training stage may have them.
            labels = list(DEFINITIONS) if lengths.keys() <= DEFINITIONS.keys() else sorted(lengths)
        for label in [self.single_label] if self.single_label else labels:
            self.add_label(label, labels.get(label) if isinstance(labels, Mapping) else None)
        self._build_head(nlp, [float(np.mean(lengths.get(label, 1))) for label in self.labels])

    def _build_head(self, nlp: Language | None, span_lengths: list[float]) -> None:
        queries = [
            nlp.make_doc(query) if nlp else Doc(self.vocab, words=query.split())
            for query in self.cfg["queries"].values()
        ]
        self.model.layers[0].initialize(X=queries)
        for _, upstream in nlp.pipeline if nlp else []:
            if self.name in getattr(upstream, "listening_components", []):
                queries = [upstream(query) for query in queries]
        batch = Batch(queries)
        words, _ = encode_words(self.model, batch, is_train=False)
        encoded = [words[batch.doc_words(i)].mean(0) for i in range(len(queries))]
        shim = head_shim(self.model)
        shim.build(words.shape[1], len(queries))
        shim.module.prepare(torch.stack(encoded), torch.tensor(span_lengths))

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        return self.scorer(examples, spans_key=self.key) if self.scorer else {}

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "SpanComponent":
        return self._restore(super().from_disk, path, exclude)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "SpanComponent":
        return self._restore(super().from_bytes, data, exclude)

    def _restore(self, load: Callable, source: Any, exclude: Iterable[str]) -> "SpanComponent":
        # The saved cfg must not overwrite what the user passed to `spacy.load(config=...)`.
        settings = {name: self.cfg[name] for name in ("spans_key", "threshold")}
        load(source, exclude=[*exclude, "model", "vocab"])
        if self.cfg["format"] > FORMAT:
            raise InputError(f"'{self.name}' was saved by a newer spacy-propaganda: upgrade it.")
        if self.cfg["format"] == 1 and self.cfg["calibration"]:
            self.cfg["calibration"].insert(3, 0.0)  # it had no weight for a span's length
        load(source, exclude=[*exclude, "cfg"])
        self.cfg.update(settings, format=FORMAT)
        return self
