"""Running a request, and reading its outcome on demand."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Argument, Path, make_request
from ._progress import ProgressLine, is_watched

Columns = dict[str, NDArray[Any]]


class Memory:
    """Part of an outcome, as NumPy reads it. An array of it keeps the outcome alive."""

    def __init__(self, owner: object, address: int, count: int, stride: int, code: str) -> None:
        self.owner = owner
        self.__array_interface__ = {
            "version": 3,
            "data": (address, True),
            "shape": (count,),
            "strides": (stride,),
            "typestr": np.dtype(code).str,
        }


def view(owner: object, address: int, count: int, stride: int, code: str) -> NDArray[Any]:
    return np.asarray(Memory(owner, address, count, stride, code)) if count else np.empty(0, code)


def cells_of(column: NDArray[Any]) -> list[Any]:
    """With None for what is undefined."""
    cells = column.tolist()
    if column.dtype.kind == "f":
        for row in np.flatnonzero(~np.isfinite(column)):
            cells[row] = None
    return list(cells)


class Outcome:
    """Nothing is rendered or converted until it is asked for."""

    def __init__(self, held: object, failure: Exception | None) -> None:
        self.held, self.failure = held, failure

    @cached_property
    def text(self) -> str:
        return _core.outcome_text(self.held, False)

    @cached_property
    def json(self) -> str:
        return _core.outcome_text(self.held, True)

    @cached_property
    def page(self) -> tuple[str, dict[str, str]]:
        return _core.outcome_page(self.held)

    @cached_property
    def fields(self) -> dict[str, Any]:
        return _core.outcome_fields(self.held)

    def _column(self, table: int, index: int, rows: int, column: _core.Column) -> NDArray[Any]:
        _, kind, size, stride, cells, missing = column
        if kind == "t":
            return np.array(_core.outcome_texts(self.held, table, index), object)
        # No count or seed reaches the sign, and signed integers are safer to subtract.
        values = view(self.held, cells, rows, stride, f"{kind.replace('u', 'i')}{size}")
        return (
            np.ma.array(values, mask=view(self.held, missing, rows, 1, "?")) if missing else values
        )

    @cached_property
    def tables(self) -> list[Columns]:
        return [
            {own[0]: self._column(table, i, rows, own) for i, own in enumerate(columns)}
            for table, (rows, columns) in enumerate(_core.outcome_tables(self.held))
        ]

    @cached_property
    def columns(self) -> Columns:
        first, *others = self.tables or [{}]
        if not others:
            return first
        return {name: np.concatenate([own[name] for own in self.tables]) for name in first}

    def records(self) -> list[dict[str, Any]]:
        rows = zip(*map(cells_of, self.columns.values()), strict=True)
        return [dict(zip(self.columns, row, strict=True)) for row in rows]

    def detached(self, *parts: str) -> Outcome:
        """A copy of those parts that does not need the library."""
        copy = Outcome(None, None)
        vars(copy).update({part: getattr(self, part) for part in parts})
        return copy


def run(
    command: str,
    operands: Iterable[Argument],
    options: Mapping[str, Any],
    files: Iterable[Path] = (),
    recipe: str = "",
) -> Outcome:
    """`files` are those that the operands were read from."""
    options, line = dict(options), ProgressLine()
    progress = options.pop("progress", None)
    if progress is None:
        progress = is_watched() and not options.get("quiet")
    held = make_request(command, operands, options)
    said: list[str] = []
    try:
        failure = _core.run_request(
            held,
            progress if callable(progress) else line if progress else None,
            said,
            recipe.encode(errors="replace"),
            [*map(os.fsencode, files)],
        )
    finally:
        if line.width:
            line.show("")
        if said:
            warnings.warn("\n".join(said), stacklevel=3)
    return Outcome(held, failure)
