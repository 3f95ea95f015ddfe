from pathlib import Path

from . import accuracy, adaptation, corpus, intervals, languages, paper, plots, speed
from .markdown import refresh

_MODULES = (accuracy, adaptation, corpus, intervals, languages, paper, speed)
TABLES = {name: make for module in _MODULES for name, make in module.TABLES.items()}

for page in [Path("README.md"), *Path("docs").glob("*.md"), Path("corpus/README.md")]:
    refresh(page, TABLES)
plots.scores(Path("docs/scores.png"))
