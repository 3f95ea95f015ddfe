"""How often the report's 95% intervals hold the true value, in the page's own JavaScript.

Groups are drawn at random from a population whose rate is known. Each file of results given is
a population too, once with all its spans and once with its third commonest technique alone.
"""

import json
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer
from playwright.sync_api import Page, sync_playwright

from spacy_propaganda.formats.results.reading import read_results
from spacy_propaganda.text.word_count import count_words

from ..recipes.runs import save_results

SIZES = (2, 3, 5, 10, 30, 100, 1000)
GROUPS = 4000  # of each size, so that a coverage of 95% has a standard error of 0.3 points
SEED = 0
_POPULATION = 50_000

_INTERVALS = """([words, spans, groups]) => groups.map((members) => {
  const tally = new Tally();
  for (const text of members) {
    tally.addText(words[text]);
    tally.addSpans(spans[text], words[text]);
  }
  return [rate(tally), share(tally)];
})"""


class Population(NamedTuple):
    words: np.ndarray  # of each text
    spans: np.ndarray


class Recipe(NamedTuple):
    median_words: float
    length_spread: float  # the standard deviation of the logarithm
    rate: float  # per 1,000 words
    rate_spread: float  # the standard deviation of texts' own rates, over their mean
    clump: float  # how many spans come together, on average


RECIPES = {
    "Posts": Recipe(15, 0.5, 100, 0.7, 1.5),
    "Posts, a rare technique": Recipe(15, 0.5, 1, 0.7, 1.2),
    "Long texts": Recipe(5000, 0.5, 25, 0.35, 1.2),
    "Articles, a rare technique in bursts": Recipe(500, 0.8, 1, 1.4, 3),
    "Posts and long texts mixed": Recipe(60, 1.8, 20, 0.8, 1.3),
}


def invented(recipe: Recipe) -> Population:
    random = np.random.default_rng(SEED)
    lengths = random.lognormal(np.log(recipe.median_words), recipe.length_spread, _POPULATION)
    words, variance = np.ceil(lengths), recipe.rate_spread**2
    rates = recipe.rate / 1000 * random.gamma(1 / variance, variance, _POPULATION)
    clumps = random.poisson(words * rates / recipe.clump)
    return Population(words, clumps + random.poisson(clumps * (recipe.clump - 1)))


def real(path: Path) -> Iterator[tuple[str, Population]]:
    records = [record for record in read_results(path) if not record.unread_language]
    words = np.array([count_words(record.text) for record in records])
    uses = [Counter(span.technique for span in record.spans) for record in records]
    third, _ = sum(uses, Counter[str]()).most_common(3)[-1]
    yield f"`{path.name}`", Population(words, np.array([each.total() for each in uses]))
    yield f"`{path.name}`, {third}", Population(words, np.array([each[third] for each in uses]))


def load_intervals(page: Page) -> None:
    script = files("spacy_propaganda") / "report/web/intervals.js"
    page.add_script_tag(content=script.read_text(encoding="utf-8"))


def coverage(page: Page, population: Population, size: int, groups: int = GROUPS) -> list[float]:
    """Of the rate and of the share, among the groups that get an interval."""
    words, spans = population
    drawn = np.random.default_rng([SEED, size]).integers(len(words), size=(groups, size))
    # As one string of JSON, which Playwright carries a hundred times faster than lists.
    estimates = json.loads(
        page.evaluate(
            f"(data) => JSON.stringify(({_INTERVALS})(JSON.parse(data)))",
            json.dumps([words.tolist(), spans.tolist(), drawn.tolist()]),
        )
    )
    truths = 1000 * spans.sum() / words.sum(), 100 * np.mean(spans > 0)
    return [_held(truth, each) for truth, each in zip(truths, zip(*estimates))]


def _held(truth: float, estimates: Sequence[dict[str, Any]]) -> float:
    intervals = [(each["low"], each["high"]) for each in estimates if each["low"] is not None]
    return sum(low <= truth <= high for low, high in intervals) / len(intervals)


def main(results: Annotated[list[Path] | None, typer.Argument()] = None) -> None:
    populations = {name: invented(recipe) for name, recipe in RECIPES.items()}
    for path in results or []:
        populations.update(real(path))
    rows = {}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        load_intervals(page)
        for name, population in populations.items():
            rates, shares = zip(*(coverage(page, population, size) for size in SIZES))
            rows[name] = {"rates": rates, "shares": shares}
    save_results("interval-coverage", {"sizes": SIZES, "populations": rows})


if __name__ == "__main__":
    typer.run(main)
