"""Python functions as metrics."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

Function = Callable[[Any], Any]
Metrics = str | Function | Iterable[str | Function] | Mapping[str, Function] | None


def apply(function: Function, convert: Function, arrays: Any) -> float:
    value = function(convert(arrays))
    return math.nan if value is None else float(value)


def named(metrics: Metrics) -> list[tuple[str, Function | None]]:
    """Built-in metrics have no function. Functions of one name are numbered."""
    if isinstance(metrics, Mapping):
        return list(metrics.items())
    listed = [metrics] if isinstance(metrics, str) or callable(metrics) else list(metrics or [])
    taken = {metric for metric in listed if isinstance(metric, str)}
    pairs: list[tuple[str, Function | None]] = []
    for metric in listed:
        if isinstance(metric, str):
            pairs.append((metric, None))
            continue
        name = base = getattr(getattr(metric, "func", metric), "__name__", "function").strip("<>")
        for number in range(2, len(listed) + 2):
            name = f"{base}_{number}" if name in taken else name
        taken.add(name)
        pairs.append((name, metric))
    return pairs


def split(
    metrics: Metrics, convert: Function
) -> tuple[list[str] | None, list[tuple[str, Function]]]:
    """The words for the option `metric`, and the functions that they refer to by number."""
    words: list[str] = []
    functions: list[tuple[str, Function]] = []
    for name, function in named(metrics):
        words.append(name if function is None else f"@{len(functions)}")
        if function is not None:
            functions.append((name, partial(apply, function, convert)))
    return words or None, functions
