"""The tables of docs/teaching.md."""

from .markdown import results, table, with_interval

TASKS = {"babe": "Biased words", "slippery-slope": "Slippery slope"}
SYSTEMS = {"fast": "`--from fast`", "scratch": "From scratch", "spancat": "Stock `spancat`"}


def adaptation() -> str:
    rows = []
    for task, title in TASKS.items():
        runs = results("adaptation")[task]
        for size, taught in runs["fast"].items():
            found = (runs.get(system, {}).get(size) for system in SYSTEMS)
            scores = (run and with_interval(run["f1"], run["f1_interval"]) for run in found)
            rows.append([title, int(size), taught["examples_with_spans"], *scores])
    return table(["Task", "Examples", "With a span", *SYSTEMS.values()], rows)


def forgetting() -> str:
    header = ["Task", "Examples", "Memes", "Real passages", "Real passages with the label"]
    rows = [
        [title, int(size), run["memes_f1"], run["real_f1"], f"{run['real_with_label']:.0%}"]
        + [run["cpu_seconds"] if int(size) else None]
        for task, title in TASKS.items()
        for size, run in results("adaptation")[task]["fast"].items()
    ]
    return table([*header, "Seconds on one thread"], rows)


TABLES = {"adaptation": adaptation, "forgetting": forgetting}
