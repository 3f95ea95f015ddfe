from pathlib import Path

from . import accuracy, corpus, paper, plots, speed
from .markdown import refresh

for page in [Path("README.md"), *Path("docs").glob("*.md"), Path("corpus/README.md")]:
    refresh(page, {**accuracy.TABLES, **corpus.TABLES, **paper.TABLES, **speed.TABLES})
plots.scores(Path("docs/scores.png"))
