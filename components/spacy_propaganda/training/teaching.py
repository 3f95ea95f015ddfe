"""Teach a trained pipeline a user's corrections, or new labels."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import spacy
from spacy.language import Language

from ..errors import InputError
from ..export.pipelines import quantize_encoders
from ..formats.docs import doc_spans
from ..pipeline.lookup import our_components
from ..pipeline.span_component import SpanComponent
from ..records import Record
from ..scoring import score
from ..techniques import DEFINITIONS
from . import coverage, recalibration
from .further import train_further, usual_epochs
from .held_out import split
from .parts import in_parts
from .rehearsal import rehearsal_texts, with_own_answers
from .schedule import Schedule
from .tuning import DETECTOR, Predictions, Tuning, find_candidates

HELD_OUT_SHARE = 0.2


@dataclass(frozen=True)
class Outcome:
    """What the pipeline found in the held-out texts, before and after."""

    held_out: list[Record]
    before: Predictions
    after: Predictions
    new_labels: list[str]
    recalibrated: list[str]

    def scores(self, labels: Collection[str]) -> tuple[dict[str, Any], dict[str, Any]]:
        """Before and after, for these labels, on the texts that were labelled for them."""

        def of(predicted: Predictions) -> dict[str, Any]:
            return score(
                (coverage.only(record.spans, asked), coverage.only(found, asked))
                for record, found in zip(self.held_out, predicted)
                if (asked := set(labels).difference(record.unlabelled))
            )

        return of(self.before), of(self.after)


class Pupil:
    """A trained pipeline. `learn` changes `nlp` in place, and can be called once."""

    def __init__(self, start: str, nlp: Language) -> None:
        """`nlp` is what `load(start)` gave."""
        self.start, self.nlp = start, nlp
        self.component = _only_component(self.nlp, start)
        self.known = self.component.labels

    def predict(self, records: Sequence[Record]) -> Predictions:
        docs = self.component.pipe(self.nlp.make_doc(record.text) for record in records)
        return [doc_spans(doc, self.component.key) for doc in docs]

    def learn(
        self, records: Sequence[Record], definitions: Mapping[str, str], schedule: Schedule
    ) -> Outcome:
        """A record's `unlabelled` names the labels about which it says nothing."""
        used = coverage.used_labels(records)
        queries = self._queries(used, definitions)
        new = [label for label in queries if label not in self.known]
        training, held_out = split(records, HELD_OUT_SHARE, schedule.seed, new)
        before, settings = self.predict(held_out), dict(self.component.cfg)
        self._train(training, queries, schedule)
        quantize_encoders(self.nlp)
        recalibrated = self._calibrate(settings, held_out, used)
        return Outcome(held_out, before, self.predict(held_out), new, recalibrated)

    def _queries(self, used: set[str], definitions: Mapping[str, str]) -> dict[str, str]:
        defined = DEFINITIONS | self.component.label_data | dict(definitions)
        if undefined := sorted(used - defined.keys()):
            raise InputError(
                f"'{self.start}' lacks the labels {undefined}. If they are spelt rightly, define "
                f'them in a file for --labels, as in {{"{undefined[0]}": "what it means"}}.'
            )
        return {label: defined[label] for label in [*self.known, *sorted(used - {*self.known})]}

    def _train(self, records: list[Record], queries: dict[str, str], schedule: Schedule) -> None:
        nlp, component, labels = self.nlp, self.component, list(queries)
        records = list(in_parts(nlp, records))
        examples = list(with_own_answers(nlp, component, records, labels))
        words = sum(map(len, examples))
        epochs = schedule.epochs or usual_epochs(
            words, has_new_labels=len(labels) > len(self.known)
        )
        # Our texts count as lacking a new label of the user's own. A few do have it, but without
        # them it would fire freely on any text unlike the user's.
        unlabelled = tuple(label for label in labels if label in {*self.known, *DEFINITIONS})
        texts = rehearsal_texts(nlp, epochs * words, schedule.seed)
        reminders = [Record(i, text, [], unlabelled) for i, text in enumerate(texts)]
        rehearsed = list(with_own_answers(nlp, component, reminders, labels))
        spacy.util.fix_random_seed(schedule.seed)
        component.initialize(lambda: examples, nlp=nlp, labels=queries, start_from=self.start)
        train_further(
            component,
            examples,
            rehearsed,
            old_labels=len(self.known),
            epochs=epochs,
            learn_rate=schedule.learn_rate,
        )

    def _calibrate(self, old: dict[str, Any], held_out: list[Record], used: set[str]) -> list[str]:
        """`old` is the component's cfg before training. Gives the labels that were fitted anew."""
        labels = self.component.labels
        self.component.cfg["calibration"] = weights = recalibration.extended(
            old["calibration"], labels
        )
        if self.component.name != DETECTOR:
            return []
        fresh = used.difference(self.known) | used.intersection(old["muted"])
        tuning = Tuning(labels, weights, old["threshold"], sorted(set(old["muted"]) - fresh))
        fitted = recalibration.labels_to_fit(held_out, fresh)
        raw = find_candidates(self.nlp, held_out) if fitted else []
        recalibration.refitted(tuning, held_out, raw, fresh).install(self.nlp)
        return fitted


def _only_component(nlp: Language, start: str) -> SpanComponent:
    ours = our_components(nlp)
    if not ours:
        raise InputError(f"'{start}' has no propaganda component to train further.")
    listening = [n for _, pipe in nlp.pipeline for n in getattr(pipe, "listening_components", [])]
    if len(ours) > 1 or ours[0].single_label or ours[0].name in listening:
        raise InputError(
            f"The components of '{start}' depend on each other. Train them further with "
            "`spacy train` and its config's `start_from`."
        )
    return ours[0]
