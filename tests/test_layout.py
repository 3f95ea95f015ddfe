"""Imports run one way, as docs/architecture.md says."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "components" / "spacy_propaganda"
ROWS = [
    "__init__ __main__ cli factories",
    "server report detection training",
    "loading bundled",
    "export",
    "pipeline",
    "heads",
    "encoders",
    "formats",
    "text",
    "scoring records techniques errors",
]
ROW = {name: number for number, row in enumerate(ROWS) for name in row.split()}
MODULES = {".".join(p.relative_to(PACKAGE).with_suffix("").parts): p for p in PACKAGE.rglob("*.py")}


def imports(module):
    for node in ast.walk(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.level:
            package = f"_.{module}".rpartition(".")[0]
            base = resolve_name("." * node.level + (node.module or ""), package)
            for name in node.names:
                options = (f"{base}.{name.name}"[2:], base[2:], f"{base}.__init__"[2:])
                yield next(option for option in options if option in MODULES)


def test_no_import_runs_upwards_or_in_a_ring():
    graph = {module: set(imports(module)) for module in MODULES}
    row = {module: ROW[module.split(".")[0]] for module in MODULES}
    assert [(a, b) for a, others in graph.items() for b in others if row[b] < row[a]] == []
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)
