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


def is_keyed(labels: Any) -> bool:
    """The index of a series says nothing if it only numbers the rows."""
    return isinstance(labels, Mapping) or (
        _tables.is_series(labels) and labels.index.dtype.kind not in "iu"
    )


def by_key(networks: Any, groups: Any, subjects: Any) -> tuple[Any, Any, Any]:
    """Matches labels to networks that are files, or in a mapping. Others have only their order."""
    keys = [*groups.keys()]
    if is_keyed(subjects):
        subjects = [subjects[key] for key in keys]
    if isinstance(networks, Mapping):
        if strays := networks.keys() ^ keys:
            raise ValueError(f"only one of the networks and groups= has the key {strays.pop()!r}")
        return [networks[key] for key in keys], [groups[key] for key in keys], subjects
    labels = [groups[key] for key in keys] if isinstance(groups, Mapping) else [*groups]
    if getattr(networks, "ndim", 1) != 1 or is_path(networks):
        return networks, labels, subjects
    if not all(map(is_path, networks := [*networks])):
        return networks, labels, subjects
    columns = {"file": [*map(str, keys)], "group": labels}
    return (
        networks,
        table_of(columns if subjects is None else {**columns, "subject": [*subjects]}),
        None,
    )


def table_of(columns: Mapping[str, list[Any]]) -> _tables.Table:
    return _tables.Table([_tables.Column.of(*item) for item in columns.items()], True)


def network_at(place: int, source: Any, reading: Mapping[str, Any]) -> Network:
    try:
        return Network(source, dict(reading))
    except ValueError as error:
        if is_path(source):
            raise
        raise type(error)(f"network {place}: {error}") from None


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
        if is_keyed(groups):
            networks, groups, subjects = by_key(networks, groups, subjects)
        elif isinstance(networks, Mapping):
            raise TypeError("networks in a mapping need their groups under the same keys")
        self.table: Path | _tables.Table
        if isinstance(groups, _tables.Table):
            self.table, groups = groups, networks
        elif is_path(groups) or hasattr(groups, "columns"):
            if subjects is not None:
                raise TypeError("a table of groups has its subjects in a column")
            self.table = groups if is_path(groups) else _tables.of_frame(groups)
        else:
            labels = {"group": (groups := [*groups])}
            if subjects is not None:
                labels["subject"] = [*subjects]
                if len(labels["subject"]) != len(groups):
                    raise ValueError(
                        f"subjects= needs a label for each of the {len(groups)} networks"
                    )
            self.table = table_of(labels)
        self.sources = each_in(networks, axis, None if is_path(groups) else len(groups))
        reading = {key: options.pop(key) for key in READ_OPTIONS & options.keys()}
        self.networks = [network_at(*own, reading) for own in enumerate(self.sources)]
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
