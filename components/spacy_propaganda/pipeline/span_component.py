"""What our components share: labels, training, writing spans, saving."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..encoders.encoder import encoder_shim
from ..encoders.threads import fork_safe_torch
from ..errors import InputError
from ..heads.calibration import Evidence, calibrate
from ..heads.span_model import head_shim
from ..techniques import DEFINITIONS
from ..text.batch import Batch, Spans
from ..text.passages import PASSAGE_WORDS
from .migrations import FORMAT, migrate
from .screening import screened
from .starting import build_head, span_lengths
from .targets import build_targets, is_under_another_key, missing_spans_error

Prediction = tuple[Batch, Spans]


class SpanComponent(TrainablePipe):
    """Writes overlapping, scored spans to `doc.spans[spans_key]`."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        open_component: Callable[..., "SpanComponent"],
        *,
        spans_key: str,
        threshold: float,
        scorer: Callable | None,
        muted: Sequence[str] = (),
        single_label: str | None = None,
    ) -> None:
        """`open_component(pipeline, name, trainable)` gives a component of another pipeline."""
        self.vocab, self.model, self.name = vocab, model, name
        self.cfg: dict[str, Any] = {
            "format": FORMAT,
            "spans_key": spans_key,
            "threshold": threshold,
            "muted": list(muted),
            "queries": {},
            "calibration": None,
            "run_words": PASSAGE_WORDS,  # the most in a run of sentences of a long text
            "encoder": {},
            "screen": None,  # or {"pipeline": ..., "component": ..., "lowest_score": ...}
        }
        self.scorer, self.open_component = scorer, open_component
        self.single_label = single_label
        self._has_seen_key = False
        self._screen: SpanComponent | None = None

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
        return Batch(list(docs), list(self.cfg["queries"].values()), self.cfg["run_words"])

    def predict_raw(self, docs: Iterable[Doc]) -> Prediction:
        """Every span that the head finds, with its uncalibrated score."""
        batch = self.make_batch(docs)
        if not len(batch):
            return batch, Spans.from_rows([])
        with fork_safe_torch():
            if not (screen := self.cfg["screen"]):
                return batch, self.model.predict(batch)
            self._screen = self._screen or self.open_component(
                screen["pipeline"], screen["component"], trainable=False
            )
            _, hints = self._screen.predict(batch.docs)
            return batch, screened(self.model.predict, batch, hints, screen["lowest_score"])

    def predict(self, docs: Iterable[Doc]) -> Prediction:
        batch, spans = self.predict_raw(docs)
        if self.cfg["calibration"] and len(spans.starts):
            scores = calibrate(Evidence.of(batch, spans), self.cfg["calibration"])
            spans = spans._replace(scores=scores)
        # The last digits vary with the batch.
        return batch, spans._replace(scores=spans.scores.round(4))

    def set_annotations(self, docs: Iterable[Doc], prediction: Prediction) -> None:
        batch, spans = prediction
        labels = self.labels
        is_heard = np.array([label not in self.cfg["muted"] for label in labels])
        spans = spans.select((spans.scores >= self.cfg["threshold"]) & is_heard[spans.labels])
        spans = spans.select(np.lexsort((spans.labels, spans.ends, spans.starts)))
        starts, lasts = batch.tokens[spans.starts].tolist(), batch.tokens[spans.ends - 1].tolist()
        indices, scores = spans.labels.tolist(), spans.scores.tolist()
        cuts = np.searchsorted(spans.starts, batch.doc_bounds).tolist()
        # A Doc does not know its pipeline, so it carries what a view needs of a user's labels.
        own = {label: query for label, query in self.label_data.items() if label not in DEFINITIONS}
        shared = {"definitions": own} if own else {}
        for doc, first, end in zip(docs, cuts, cuts[1:]):
            doc.spans[self.key] = SpanGroup(
                doc,
                name=self.key,
                spans=[
                    Span(doc, starts[i], lasts[i] + 1, labels[indices[i]])
                    for i in range(first, end)
                ],
                attrs={"scores": np.array(scores[first:end]), **shared},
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
        if not self._has_seen_key and is_under_another_key(self.key, examples):
            raise missing_spans_error(self.key, examples)
        self.cfg["screen"] = None  # it would hide what this component now learns
        batch = self.make_batch(eg.predicted for eg in examples)
        if not len(batch):
            return losses
        batch.targets = build_targets(batch, examples, self.key, self.labels, self.single_label)
        set_dropout_rate(self.model, drop)
        with fork_safe_torch():
            loss, backprop = self.model.begin_update(batch)
            backprop(None)
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        with fork_safe_torch():
            super().finish_update(sgd)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Mapping[str, str] | Sequence[str] | None = None,
        start_from: str | None = None,
    ) -> None:
        """labels: names, or names with their queries. By default those of the data.
        start_from: a trained pipeline whose component of this name is trained further. Its labels
            are the default, and keep what they have learnt where `labels` names them.
        """
        lengths = span_lengths(get_examples(), self.key, self.single_label)
        if not lengths:
            raise missing_spans_error(self.key, get_examples())
        self._has_seen_key = True
        head, trained_queries = head_shim(self.model), {}
        if start_from:
            source = self.open_component(start_from, self.name, trainable=True)
            self.from_bytes(source.to_bytes(exclude=["vocab"]), exclude=["vocab"])
            trained_queries, self.cfg["queries"] = self.label_data, {}
        else:
            self.model.layers[0].initialize(X=[next(iter(get_examples())).predicted])
            self._note_encoder_settings()
        self.cfg["calibration"] = self.cfg["screen"] = None  # they were fitted to other weights
        trained_head, head.module = head.module, None
        self._add_labels(labels or trained_queries or _labels_of_data(lengths), trained_queries)
        build_head(self.model, self.label_data, lengths, self.vocab, nlp, self.name)
        if start_from:
            head.take_over(trained_head, self.labels, list(trained_queries))

    def _add_labels(self, labels: Iterable[str], known_queries: Mapping[str, str]) -> None:
        queries = labels if isinstance(labels, Mapping) else known_queries
        for label in [self.single_label] if self.single_label else labels:
            self.add_label(label, queries.get(label))

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        return self.scorer(examples, spans_key=self.key) if self.scorer else {}

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "SpanComponent":
        return self._restore(super().from_disk, path, exclude)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "SpanComponent":
        return self._restore(super().from_bytes, data, exclude)

    def _restore(self, load: Callable, source: Any, exclude: Iterable[str]) -> "SpanComponent":
        # The saved cfg must not overwrite what the user passed to `spacy.load(config=...)`.
        settings = {name: self.cfg[name] for name in ("spans_key", "threshold", "muted")}
        load(source, exclude=[*exclude, "model", "vocab"])
        shim = encoder_shim(self.model.layers[0])
        migrate(self.cfg, self.name, shim.chosen if shim else {})
        if shim:
            shim.settle(self.cfg["encoder"])
        with fork_safe_torch():
            load(source, exclude=[*exclude, "cfg"])
        self._note_encoder_settings()
        self.cfg.update(settings)
        return self

    def _note_encoder_settings(self) -> None:
        shim = encoder_shim(self.model.layers[0])
        self.cfg["encoder"] = asdict(shim.settings) if shim else {}


def _labels_of_data(found: Iterable[str]) -> list[str]:
    """A small corpus lacks some techniques, which a later training stage may have."""
    return list(DEFINITIONS) if set(found) <= DEFINITIONS.keys() else sorted(found)
