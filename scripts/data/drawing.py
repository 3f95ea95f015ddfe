"""Choose the passages that labellers get."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from spacy_propaganda.records import Record

from . import cutting, real_labels, real_text, repeats, sources
from .documents import Document

# Each genre's weight among single English passages, and among those of whole documents.
GENRES = {
    "state media": 13, "UN speech": 9, "State of the Union": 8, "news": 10, "troll tweet": 14,
    "everyday tweet": 5.5, "forum": 10, "reference": 4.5, "talk": 3.5, "essay and fiction": 3,
}  # fmt: skip
WHOLE_GENRES = {
    "state media": 40, "UN speech": 30, "State of the Union": 10, "news": 14, "reference": 2,
    "talk": 2, "essay and fiction": 2,
}  # fmt: skip
WHOLE_SHARE, HARD_SHARE = 0.35, 0.45  # the rest is random
CANDIDATES_PER_HARD = 4.5
LONGEST_WHOLE = 110  # passages
# More where there is charged text. Hindi tweets are in Latin letters, so they count apart.
LANGUAGES = {
    "ar": 9.5, "zh": 8, "fr": 9, "de": 9.5, "hi": 5.5, "hi-Latn": 2, "it": 9, "pl": 9, "pt": 7,
    "ru": 10, "es": 9, "tr": 5.5, "uk": 9,
}  # fmt: skip
SOURCES = {"ppn": 10, "unlp-2025": 6, "slavic": 5, "troll-tweets": 4, "xlm-t-tweets": 3, "ntrex": 1}
HELD_OUT_PER_GENRE, HELD_OUT_PER_LANGUAGE = 100, 65
TRANSLATED_LANGUAGES = ("hi", "tr", "pt")
_MOSTLY_CLEAN = {"news", "reference", "talk", "everyday tweet", "essay and fiction"}
_COMMON = {"Loaded Language", "Name calling/Labeling", "Smears", "Exaggeration/Minimisation"}
_UNSURE = (0.2, 0.5)  # scores on both sides of the threshold
_SHORTEST = 5  # words


class Drawer:
    """Draws at random, and never a passage that repeats one labelled or drawn before."""

    def __init__(self, seed: int, english: bool) -> None:
        self.random = random.Random(seed)
        self.languages = ["en"] if english else list(LANGUAGES)
        labelled = real_labels.all_labelled(self.languages)
        self.begun = {passage.extra["document"] for passage in labelled}
        self.seen = repeats.Repeats(passage.text for passage in labelled)

    def held_out(self) -> list[Record]:
        self.seen = repeats.Repeats()  # chance alone decides, not what was labelled before
        drawn: list[Record] = []
        for number, half in enumerate(real_text.HALVES):
            documents = real_text.held_out_documents(self.languages, half)
            if self.languages == ["en"]:
                for genre in _split(documents, "genre").values():
                    drawn += islice(self._fresh(genre), HELD_OUT_PER_GENRE // 2)
            else:
                for language in _split(documents, "language").values():
                    drawn += self._by_source(language, (HELD_OUT_PER_LANGUAGE + number) // 2)
        return self._shuffled(drawn)

    def english(self, count: int) -> list[list[Record]]:
        """Whole documents and single passages, each as a list."""
        genres = _split(real_text.training_documents(), "genre")
        wholes = [
            whole
            for genre, share in _shares(WHOLE_GENRES, round(count * WHOLE_SHARE)).items()
            for whole in self._wholes(genres[genre], share)
        ]
        streams = {genre: self._fresh(documents) for genre, documents in genres.items()}
        hard_count = round(count * HARD_SHARE)
        singles = _mix(streams, GENRES, count - sum(map(len, wholes)) - hard_count)
        candidates = _mix(streams, GENRES, round(hard_count * CANDIDATES_PER_HARD))
        singles += _hardest(candidates, hard_count)
        return wholes + [[passage] for passage in self._shuffled(singles)]

    def other_languages(self, count: int) -> list[Record]:
        languages = _split(real_text.training_documents(self.languages), "language")
        return [
            passage
            for language, share in _shares(LANGUAGES, count).items()
            for passage in self._shuffled(self._by_source(languages[language], share))
        ]

    def to_translate(self, count: int) -> list[Record]:
        """Only texts whose translation we may publish. One in six has no technique."""
        speeches = [p for p in real_labels.training_passages() if p.extra["source"] == "sotu"]
        pools = {"speech": speeches, "written": sources.model_labelled("written-*")}
        streams = {
            f"{name} {marked}": iter(
                self._shuffled(
                    p for p in pool if bool(p.spans) == marked and 8 <= cutting.length(p.text) <= 40
                )
            )
            for name, pool in pools.items()
            for marked in (True, False)
        }
        weights = {"speech True": 3, "speech False": 1, "written True": 7, "written False": 1}
        return self._shuffled(_mix(streams, weights, count))

    def _by_source(self, documents: list[Document], count: int) -> list[Record]:
        streams = {name: self._fresh(some) for name, some in _split(documents, "source").items()}
        return _mix(streams, SOURCES, count)

    def _fresh(self, documents: list[Document]) -> Iterator[Record]:
        some = self._shuffled(documents)[:20_000]  # more than is ever drawn of one kind
        for passage in self._shuffled(p for d in some for p in cutting.passages(d)):
            limit = 1.5 * cutting.ENGLISH_WORDS if self.languages == ["en"] else 55
            if (
                len(repeats.words(passage.text)) >= _SHORTEST
                and cutting.length(passage.text) <= limit
                and passage.text not in self.seen
            ):
                self.seen.add(passage.text)
                yield passage

    def _wholes(self, documents: list[Document], count: int) -> Iterator[list[Record]]:
        for document in self._shuffled(d for d in documents if d.id not in self.begun):
            passages = cutting.passages(document)
            if 5 <= len(passages) <= min(count, LONGEST_WHOLE) and not any(
                passage.text in self.seen for passage in passages
            ):
                for passage in passages:
                    self.seen.add(passage.text)
                count -= len(passages)
                yield passages
            if count < 5:
                return

    def _shuffled(self, items: Iterable) -> list:
        listed = list(items)
        self.random.shuffle(listed)
        return listed


def _hardest(candidates: list[Record], count: int) -> list[Record]:
    """In each genre, passages where "fast" is unsure, flags a rare technique, or likely errs."""
    import spacy_propaganda

    nlp = spacy_propaganda.load("fast", threshold=_UNSURE[0])
    kinds: dict[str, dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
    for passage, doc in zip(candidates, nlp.pipe(passage.text for passage in candidates)):
        group = doc.spans["propaganda"]
        scores = sorted(zip(group.attrs.get("scores", ()), (span.label_ for span in group)))
        kinds[passage.extra["genre"]][_kind(scores, passage.extra["genre"])].append(passage)
    weights = {"rare": 4, "unsure": 4, "false alarm": 4, "sure": 0.5, "nothing": 0.01}
    streams = {
        genre: _mixed({kind: iter(passages) for kind, passages in found.items()}, weights)
        for genre, found in kinds.items()
    }
    return _mix(streams, GENRES, count)


def _kind(scores: list[tuple[float, str]], genre: str) -> str:
    if not scores:
        return "nothing"
    if any(technique not in _COMMON for _, technique in scores):
        return "rare"
    if scores[-1][0] < _UNSURE[1]:
        return "unsure"
    return "false alarm" if genre in _MOSTLY_CLEAN else "sure"


def _mix(
    streams: Mapping[str, Iterator[Record]], weights: Mapping[str, float], count: int
) -> list[Record]:
    return list(islice(_mixed(streams, weights), count))


def _mixed(
    streams: Mapping[str, Iterator[Record]], weights: Mapping[str, float]
) -> Iterator[Record]:
    """In proportion to the weights; the others make up for a stream that runs dry."""
    due = {name: 0.5 / weights[name] for name in streams}
    while due:
        name = min(due, key=due.__getitem__)
        if (passage := next(streams[name], None)) is None:
            del due[name]
        else:
            due[name] += 1 / weights[name]
            yield passage


def _shares(weights: Mapping[str, float], count: int) -> dict[str, int]:
    return {name: round(count * weight / sum(weights.values())) for name, weight in weights.items()}


def _split(documents: Iterable[Document], field: str) -> dict[str, list[Document]]:
    parts = defaultdict(list)
    for document in documents:
        parts[getattr(document, field)].append(document)
    return parts
