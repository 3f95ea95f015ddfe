"""F1 against the number of examples: taught from "fast", from scratch, and stock spancat."""

import time
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

import srsly
import typer

from spacy_propaganda.formats.docs import blank_pipeline
from spacy_propaganda.loading import load
from spacy_propaganda.records import Record
from spacy_propaganda.scoring import score
from spacy_propaganda.techniques import DEFINITIONS
from spacy_propaganda.training.coverage import limited_to, only
from spacy_propaganda.training.own_data import train_pipeline
from spacy_propaganda.training.schedule import Schedule
from spacy_propaganda.training.teaching import Pupil
from spacy_propaganda.training.tuning import Predictions, predict

from ..data import sources
from ..evaluation.real import answered_twice, real_scores
from ..recipes.runs import METRICS, save_results
from . import spancat, tasks
from .tasks import Task

Predict = Callable[[Sequence[Record]], Predictions]
TASKS = {"babe": tasks.babe, "slippery-slope": tasks.slippery_slope}
SIZES = [50, 150, tasks.MOST_EXAMPLES]
SEED = 0
SPANCAT_RATE = 1e-4  # on the development texts it did better than 3e-4


def from_fast(task: Task, examples: list[Record]) -> Predict:
    pupil = Pupil("fast", load("fast"))
    if examples:
        labels = list(DEFINITIONS | {task.label: task.definition})
        records = [limited_to(record, [task.label], labels) for record in examples]
        pupil.learn(records, {task.label: task.definition}, Schedule(seed=SEED))
    return pupil.predict


def from_scratch(task: Task, examples: list[Record]) -> Predict:
    queries = {task.label: task.definition}
    nlp, _ = train_pipeline(examples, queries, blank_pipeline("en"), Schedule(seed=SEED))
    return partial(predict, nlp)


def stock_spancat(task: Task, examples: list[Record]) -> Predict:
    return spancat.train(task, examples, SPANCAT_RATE, SEED)


SYSTEMS = {"fast": from_fast, "scratch": from_scratch, "spancat": stock_spancat}


def measure(task: Task, system: str, size: int) -> dict[str, Any]:
    started = time.process_time()
    find = SYSTEMS[system](task, task.examples[:size])
    result: dict[str, Any] = {"cpu_seconds": round(time.process_time() - started)}
    found = _only(find(task.final), [task.label if size else task.nearest])
    renamed = ([span._replace(technique=task.label) for span in spans] for spans in found)
    scores = score(zip((record.spans for record in task.final), renamed), interval=True)
    result |= {key: scores[key] for key in ("precision", "recall", "f1", "f1_interval", "texts")}
    result["examples_with_spans"] = sum(bool(record.spans) for record in task.examples[:size])
    return result | (_remembered(find, task.label) if system == "fast" else {})


def _remembered(find: Predict, label: str) -> dict[str, float]:
    """F1 for the 20 techniques on other text, and how much of it gets the taught label."""
    memes, answers = sources.gold(), answered_twice("calibration")
    in_memes, in_real = find(memes), find([passage for passage, _ in answers])
    return {
        "memes_f1": score(zip((meme.spans for meme in memes), _only(in_memes, DEFINITIONS)))["f1"],
        "real_f1": real_scores(answers, _only(in_real, DEFINITIONS))["f1"],
        "real_with_label": sum(map(bool, _only(in_real, [label]))) / len(in_real),
    }


def _only(found: Predictions, labels: Collection[str]) -> Predictions:
    return [only(spans, labels) for spans in found]


def main(systems: list[str] = typer.Argument(None, help="By default, all.")) -> None:  # noqa: B008
    """The figures of systems that are not named are kept."""
    path = METRICS / "adaptation.json"
    results: Any = srsly.read_json(path) if path.exists() else {}
    for system in systems or SYSTEMS:
        for name, read in TASKS.items():
            task = read()
            for size in [0, *SIZES] if system == "fast" else SIZES:
                result = measure(task, system, size)
                results.setdefault(name, {}).setdefault(system, {})[str(size)] = result
                print(f"{name}, {system}, {size} examples: F1 {result['f1']:.3f}", flush=True)
                save_results("adaptation", results)


if __name__ == "__main__":
    typer.run(main)
