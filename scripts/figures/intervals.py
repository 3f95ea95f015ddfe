"""The table of docs/intervals.md."""

from .markdown import results, table


def interval_coverage() -> str:
    found = results("interval-coverage")
    return table(
        ["Texts in a group", *(f"{size:,}" for size in found["sizes"]), "Share of texts, at worst"],
        (
            [name, *(f"{held:.0%}" for held in [*row["rates"], min(row["shares"])])]
            for name, row in found["populations"].items()
        ),
    )


TABLES = {"interval_coverage": interval_coverage}
