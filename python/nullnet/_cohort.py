"""The networks of a contrast and their groups, as the library's operands and table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from . import _tables
from ._arguments import READ_OPTIONS, Argument, Kind, Path, argument, is_path
from ._graph import Graph
from ._network import Network


def subjects_axis(shape: tuple[int, ...], count: int | None) -> int:
    """The one that leaves square matrices, or else the only one that is as long as the groups."""
    axes = [axis for axis in range(3) if count in (None, shape[axis])]
    square = [axis for axis in axes if len({*shape[:axis], *shape[axis + 1 :]}) == 1]
    if len(found := square or axes) == 1:
        return found[0]
    if not found:
        raise ValueError(f"no axis of a stack of shape {shape} has the {count} networks of groups=")
    raise ValueError(f"say with axis= which axis of this stack, of shape {shape}, has the subjects")


def each_in(networks: Any, axis: int | None, count: int | None = None) -> list[Any]:
    if is_path(networks) or getattr(networks, "ndim", 3) == 2 or hasattr(networks, "is_directed"):
        raise TypeError("contrast takes a list of networks, or a stack of matrices")
    if getattr(networks, "ndim", 1) != 3:
        return list(networks)
    stack = np.asarray(networks)
    return [*np.moveaxis(stack, subjects_axis(stack.shape, count) if axis is None else axis, 0)]


def holds_networks(groups: Any) -> bool:
    if isinstance(groups, list | tuple):
        return any(
            getattr(own, "ndim", 0) == 2 or hasattr(own, "is_directed") or isinstance(own, Graph)
            for own in groups
        )
    return getattr(groups, "ndim", 0) == 3


class Cohort:
    """Takes the options on reading out of `options`."""

    def __init__(
        self,
        networks: Any,
        groups: Any,
        subjects: Iterable[Any] | None,
        axis: int | None,
        options: dict[str, Any],
    ) -> None:
        if holds_networks(groups):
            networks, groups = {"first": networks, "second": groups}, None
        if isinstance(networks, Mapping) and groups is None:
            by_group = {name: each_in(own, axis) for name, own in networks.items()}
            networks = [network for own in by_group.values() for network in own]
            groups = [name for name, own in by_group.items() for _ in own]
        if groups is None:
            raise TypeError("contrast needs groups=, with a label for each network")
        self.table: Path | _tables.Table
        if is_path(groups) or hasattr(groups, "columns"):
            if subjects is not None:
                raise TypeError("a table of groups has its subjects in a column")
            self.table = groups if is_path(groups) else _tables.of_frame(groups)
        else:
            labels = {"group": (groups := [*groups])} | (
                {} if subjects is None else {"subject": [*subjects]}
            )
            self.table = _tables.Table([_tables.Column.of(*item) for item in labels.items()], True)
        self.sources = each_in(networks, axis, None if is_path(groups) else len(groups))
        reading = {key: options.pop(key) for key in READ_OPTIONS & options.keys()}
        self.networks = [Network(own, dict(reading)) for own in self.sources]
        self.sources = [own if is_path(own) else None for own in self.sources]

    @property
    def groups(self) -> Argument:
        if isinstance(self.table, _tables.Table):
            return Argument(Kind.TABLE, None, self.table.packed)
        return argument(self.table)

    @property
    def operands(self) -> list[Argument]:
        return [
            network.operand._replace(text=path and argument(path).text)
            for network, path in zip(self.networks, self.sources, strict=True)
        ]

    @property
    def files(self) -> list[Path]:
        return [path for network in self.networks for path in network.files]
