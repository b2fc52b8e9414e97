"""Python's values as the library's typed arguments. The options come from the library's rows."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple, TypeGuard

import numpy as np

from . import _core

Path = str | os.PathLike[str]
FLAG, ANSWER, PERMIT, TEXT, PATH = 0, 1, 2, 6, 7  # as in nullnet_option_type
LIST, INPUT, UNQUOTED = 2, 4, 8  # as in nullnet_option_trait


class Kind(IntEnum):
    """As in nullnet_argument_type."""

    (
        TRUTH,
        WHOLE,
        REAL,
        TEXT,
        PATH,
        NUMBERS,
        GRAPHON,
        TABLE,
        GRAPH,
        FIT,
        RESULT,
        METRIC,
        NULL_MODEL,
        SAVED_FIT,
        SAVED_RUN,
    ) = range(15)


class Argument(NamedTuple):
    kind: Kind
    text: bytes | None = None
    value: Any = None


class Option(NamedTuple):
    name: str
    type: int
    traits: int
    group: str


@cache
def options_of(command: str) -> dict[str, Option]:
    return {row[0].replace("-", "_"): Option(*row) for row in _core.options(command)}


READ_OPTIONS = {
    keyword
    for keyword, option in options_of("convert").items()
    if option.group == options_of("convert")["format"].group
}


def is_path(value: Any) -> TypeGuard[Path]:
    return isinstance(value, str | os.PathLike)


def is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def numbers(values: Any, name: str | None = None) -> Argument:
    """A list, a matrix, or two lists of different lengths."""
    if not hasattr(values, "shape"):
        values = list(values)
    if isinstance(values, list) and values and is_list(values[0]):
        rows = [np.fromiter(row, float) for row in values]
        cells, shape = np.concatenate(rows), (len(rows), len(rows[0]))
        if len(rows) > 2 and len(set(map(len, rows))) > 1:
            raise ValueError("the rows of a matrix differ in length")
    else:
        cells = np.atleast_2d(np.asarray(values, float))
        shape = len(cells), cells.shape[1]
    return Argument(
        Kind.NUMBERS, None if name is None else name.encode(), (cells.tobytes(), *shape)
    )


def argument(value: Any) -> Argument:
    if isinstance(value, Argument):
        return value
    if is_path(value):
        return Argument(Kind.TEXT if isinstance(value, str) else Kind.PATH, os.fsencode(value))
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, bool):
        return Argument(Kind.TRUTH, None, value)
    if isinstance(value, int) and abs(value) < 2**63:
        return Argument(Kind.WHOLE, None, value)
    if isinstance(value, float):
        return Argument(Kind.REAL, None, value)
    if is_list(value):
        return numbers(value)
    return Argument(Kind.GRAPHON, None, value) if callable(value) else argument(str(value))


def file_or_literal(value: Any) -> Argument:
    """A string is a path if there is such a file."""
    is_file = isinstance(value, str) and (value == "-" or os.path.exists(value))
    return Argument(Kind.PATH, os.fsencode(value)) if is_file else argument(value)


def arguments_for(option: Option, value: Any) -> list[Argument]:
    if isinstance(value, Argument):
        return [value]
    if option.type == FLAG:
        return [argument(True)] if value else []
    if option.type in (ANSWER, PERMIT) and not isinstance(value, str):
        return [argument(bool(value))]
    if option.type not in (TEXT, PATH) or is_path(value):
        return [argument(value)]
    items = list(value) if is_list(value) else [value]
    if option.traits & LIST and items:
        return [own for item in items for own in arguments_for(option._replace(traits=0), item)]
    return [argument(",".join(map(str, items)))]


def make_request(command: str, operands: Iterable[Argument], options: Mapping[str, Any]) -> object:
    known = options_of(command)
    arguments: list[tuple[str | None, Any]] = [(None, operand) for operand in operands]
    for keyword, value in options.items():
        if not (option := known.get(keyword.replace("-", "_"))):
            names = ", ".join(sorted(known))
            raise TypeError(f"there is no option '{keyword}'; choose from: {names}")
        if value is not None:
            arguments += [(option.name, own) for own in arguments_for(option, value)]
    return _core.make_request(command, arguments)


def recipe(function: str, command: str, first: Any, options: Mapping[str, Any]) -> str:
    """The call as reports quote it. A page is passed on, so it gets no file's folders."""

    def shown(value: Any, may_be_file: bool) -> str:
        if isinstance(value, Mapping) and all(map(callable, value.values())):
            return f"{{{', '.join(f'{k!r}: {shown(v, False)}' for k, v in value.items())}}}"
        if isinstance(value, list | tuple):
            return f"[{', '.join(shown(item, may_be_file) for item in value)}]"
        if is_path(value):
            is_file = may_be_file and os.path.exists(value)
            return repr(os.path.basename(value) if is_file else os.fspath(value))
        return repr(value) if isinstance(value, int | float) else getattr(value, "__name__", "...")

    is_named = is_path(first) or function.endswith("_files")
    unnamed = {"sweep": "fit", "contrast": "networks"}.get(command, "graph")
    words = [shown(first, True) if is_named else unnamed]
    for keyword, value in options.items():
        traits = own.traits if (own := options_of(command).get(keyword)) else INPUT
        if value is not None and not traits & UNQUOTED and keyword != "progress":
            words.append(f"{keyword}={shown(value, bool(traits & INPUT))}")
    return f"nullnet.{function}({', '.join(words)})"
