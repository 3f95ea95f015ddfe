"""Turn examples into what a head should learn."""

from collections.abc import Iterable, Sequence

import numpy as np
from spacy.training import Example

from ..errors import InputError
from ..text.batch import Batch, Spans, Targets, tag_words


def build_targets(
    batch: Batch,
    examples: Sequence[Example],
    spans_key: str,
    labels: Sequence[str],
    single_label: str | None = None,
) -> Targets:
    """Three attrs of a gold span group count. `unlabelled` names techniques that the loss ignores.
    `soft_tags`, a teacher's [words, labels, 3] probabilities in 255ths, replaces the spans.
    `recurrences`, for a passage that was cut from a text, replaces the batch's own counts.
    """
    index = {label: i for i, label in enumerate(labels)}
    known = np.ones((len(batch), len(labels)), dtype=bool)
    rows, soft_tags = [], {}
    for i, example in enumerate(examples):
        group = example.reference.spans.get(spans_key)
        if group is None:
            continue
        spans = [(span.start_char, span.end_char, single_label or span.label_) for span in group]
        if unknown := {label for _, _, label in spans} - index.keys():
            raise InputError(
                f"The training data has the labels {sorted(unknown)}, which the component "
                f"lacks. It has {list(labels)}. Add them to its `labels` in [initialize]."
            )
        if "soft_tags" in group.attrs:
            soft_tags[i] = group.attrs["soft_tags"]
        elif spans:
            rows += batch.locate(i, [(start, end, index[label]) for start, end, label in spans])
        if "recurrences" in group.attrs:
            batch.recurrences[batch.doc_words(i)] = group.attrs["recurrences"]
        ignored = [index[label] for label in group.attrs.get("unlabelled", []) if label in index]
        known[batch.doc_words(i), ignored] = False
    gold = Spans.from_rows(rows)
    tags = tag_words(gold, len(batch), len(labels))
    for i, soft in soft_tags.items():
        tags[batch.doc_words(i)] = soft / 255
    return Targets(gold, tags, known)


def is_under_another_key(spans_key: str, examples: Sequence[Example]) -> bool:
    groups = [example.reference.spans for example in examples]
    return any(groups) and not any(spans_key in keys for keys in groups)


def missing_spans_error(spans_key: str, examples: Iterable[Example]) -> InputError:
    found = {key for example in examples for key, group in example.reference.spans.items() if group}
    return InputError(
        f"The gold data has no spans under the key '{spans_key}'. Keys with spans: "
        f"{', '.join(sorted(found)) or 'none'}. Set the component's `spans_key` to one of them."
    )
