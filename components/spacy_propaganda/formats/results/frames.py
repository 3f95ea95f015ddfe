"""Texts from a pandas or polars frame, and the span table as one. Neither library is required."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

import pyarrow

from ...errors import InputError
from ..rows import Columns, fold, listed
from ..texts.unwrapping import could_be_post
from .parquet import COLUMN_TYPES
from .span_table import COLUMNS, LAST_COLUMNS, REPEATED_UP_TO, user_columns


class Frame(ABC):
    """The user's other columns never pass through Python, and so keep their types."""

    def __init__(self, frame: Any) -> None:
        self.frame = frame
        self.names: list[str] = list(frame.columns)
        if len(set(self.names)) < len(self.names):
            raise InputError(f"Two of the frame's columns have one name: {listed(self.names)}.")

    def items(self, columns: Columns) -> list[Mapping[str, Any]]:
        """For each row, the fields that hold its text and id."""
        text_names, id_name = columns.find(self.names)
        paths = [f"{fold(name)}." for name in (*text_names, id_name) if name]
        needed = [n for n in self.names if any(path.startswith(f"{fold(n)}.") for path in paths)]
        if could_be_post(self.names):  # the whole text of a tweet may stand elsewhere
            needed = self.names
        cells = zip(*(self.frame[name].to_list() for name in needed))
        return [dict(zip(needed, row)) for row in cells]

    def with_spans(self, tables: list[list[dict[str, Any]]], columns: Columns) -> Any:
        """`tables` holds `span_rows` for each row of the frame."""
        text_names, id_name = columns.find(self.names)
        others = user_columns(name for name in self.names if name not in (*text_names, id_name))
        rows = [row for table in tables for row in table]
        types = {name: kind for name, kind in COLUMN_TYPES.items() if name != "text"}
        ours = {name: pyarrow.array([row[name] for row in rows], types[name]) for name in types}
        if id_name in self.names:
            kept = {id_name: "id", **others}
        else:
            kept, ours["id"] = others, pyarrow.array([str(row["id"]) for row in rows], "string")
        joined = self._join(pyarrow.table(ours), kept, [table[0]["text"] for table in tables])
        return joined[[*COLUMNS, *others.values(), *LAST_COLUMNS]]

    @abstractmethod
    def _join(self, ours: pyarrow.Table, kept: dict[str, str], texts: list[str | None]) -> Any:
        """Our rows, each beside its text and the frame's `kept` columns under their new names."""


class _Pandas(Frame):
    def _join(self, ours: pyarrow.Table, kept: dict[str, str], texts: list[str | None]) -> Any:
        import pandas

        theirs = self.frame[list(kept)].rename(columns=kept).reset_index(drop=True)
        # As objects, an article's rows share one string. Any other type copies it for each span.
        is_long = any(text and len(text) > REPEATED_UP_TO for text in texts)
        theirs["text"] = pandas.Series(texts, dtype=object if is_long else None)
        theirs = theirs.take(ours["text_number"].to_numpy() - 1).reset_index(drop=True)
        with_gaps = {"start": "Int64", "end": "Int64", "quoted": "boolean"}
        return pandas.concat([ours.to_pandas().astype(with_gaps), theirs], axis=1)


class _Polars(Frame):
    def _join(self, ours: pyarrow.Table, kept: dict[str, str], texts: list[str | None]) -> Any:
        import polars

        theirs = [self.frame[name].alias(new) for name, new in kept.items()]
        theirs.append(polars.Series("text", texts, polars.String))
        positions = ours["text_number"].to_numpy() - 1
        return polars.DataFrame(ours).hstack([column.gather(positions) for column in theirs])


def as_frame(value: Any) -> Frame | None:
    """None if it is neither a frame nor a series."""
    if pandas := sys.modules.get("pandas"):
        if isinstance(value, pandas.Series):
            value = value.to_frame("text")
        if isinstance(value, pandas.DataFrame):
            named = [name for name in value.index.names if name and name not in value.columns]
            return _Pandas((value.reset_index(named) if named else value).rename(columns=str))
    if polars := sys.modules.get("polars"):
        if isinstance(value, polars.Series):
            value = value.to_frame("text")
        if isinstance(value, polars.DataFrame | polars.LazyFrame):
            return _Polars(value.lazy().collect())
    return None
