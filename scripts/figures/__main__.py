from pathlib import Path

from . import accuracy, adaptation, corpus, paper, plots, speed
from .markdown import refresh

for page in [Path("README.md"), *Path("docs").glob("*.md"), Path("corpus/README.md")]:
    refresh(page, accuracy.TABLES | adaptation.TABLES | corpus.TABLES | paper.TABLES | speed.TABLES)
plots.scores(Path("docs/scores.png"))
