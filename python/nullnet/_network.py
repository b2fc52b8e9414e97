"""A graph as the library holds it, with the way back to the caller's own nodes and type."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from . import _core
from ._commands import READ_OPTIONS, Operand, arguments
from ._foreign import Foreign, from_any, unchanged
from ._graph import DIRECTED, TWO_MODE, UNDIRECTED, Graph


def joined(texts: Iterable[str]) -> bytes:
    return "\0".join([*texts, ""]).encode()


def names_of(graph: Graph) -> list[str]:
    """Nodes such as 1 and "1" are told apart by their repr."""
    names = list(map(str, graph.nodes))
    mixed = len(set(map(type, graph.nodes))) > 1
    return list(map(repr, graph.nodes)) if mixed and len(set(names)) < len(names) else names


def build(foreign: Foreign, options: Mapping[str, Any], has_attribute_table: bool) -> object:
    graph, edges = foreign.graph, np.asarray(foreign.graph.edges).reshape(-1, 2)
    if edges.dtype != np.uint32 and edges.size and not 0 <= edges.min() <= edges.max() < 2**32:
        raise ValueError("an edge holds an index that is not a node's")
    return _core.build_graph(
        arguments("convert", [Operand("-")], options),
        DIRECTED if graph.directed else UNDIRECTED if graph.first_mode is None else TWO_MODE,
        len(graph.nodes),
        graph.first_mode or 0,
        edges.astype(np.uint32, copy=False).tobytes(),
        None if graph.weights is None else np.asarray(graph.weights, float).tobytes(),
        None if graph.nodes == range(len(graph.nodes)) else joined(names_of(graph)),
        [
            (str(key), joined("" if value is None else str(value) for value in values))
            for key, values in graph.attributes.items()
        ],
        foreign.is_matrix,
        foreign.could_be_two_mode,
        has_attribute_table,
    )


def with_attributes(graph: Graph, table: Any) -> Graph:
    """From {name: {node: value}}, or a pandas table that is indexed by node."""
    added = {key: [*map(dict(values).get, graph.nodes)] for key, values in table.items()}
    for key, values in added.items():
        values[:] = [None if value != value else value for value in values]
        if values.count(None) == len(values):
            raise ValueError(f"the attribute '{key}' names no node of the network")
    return replace(graph, attributes={**graph.attributes, **added})


class Network:
    """Takes the options on reading out of `options`."""

    def __init__(self, source: Any, options: dict[str, Any]) -> None:
        reading = {key: options.pop(key) for key in READ_OPTIONS & options.keys()}
        reading = {key: value for key, value in reading.items() if value is not None}
        table = reading.pop("attributes") if hasattr(reading.get("attributes"), "items") else None
        self.given: Graph | None = None
        self.convert_back: Callable[[Graph], Any] = unchanged
        self.name = repr(os.fspath(source)) if isinstance(source, str | os.PathLike) else "graph"
        if isinstance(source, str | os.PathLike):
            self.held = read_file(source, reading)
            if table is None:
                return
            source, reading = self.graph, {}
            del self.graph, self._description
        foreign = from_any(source, reading)
        if table is not None:
            foreign = foreign._replace(graph=with_attributes(foreign.graph, table))
        self.given, self.convert_back = foreign.graph, foreign.convert_back
        rest = {key: value for key, value in reading.items() if key not in ("format", "columns")}
        self.held = build(foreign, rest, table is not None)

    @property
    def operand(self) -> Operand:
        return Operand("-", self.held)

    @cached_property
    def _description(self) -> tuple[Any, list[str], dict[str, list[Any]], bool]:
        return _core.describe_graph(self.held)

    def _places(self, given: Graph) -> Sequence[int]:
        """Where each node was among those given. The library may drop or reorder some, and prefixes
        names that two modes share."""
        names, old = self._description[1], names_of(given)
        if len(set(old)) < len(old):
            old = [
                ("r" if i < (given.first_mode or 0) else "c") + name for i, name in enumerate(old)
            ]
        return [*map({name: place for place, name in enumerate(old)}.__getitem__, names)]

    @cached_property
    def graph(self) -> Graph:
        """The simple graph that the library made, on the caller's own nodes."""
        arrays, names, attributes, _ = self._description
        graph, given = Graph._of(arrays, names), self.given
        if given is None:
            return replace(graph, attributes=dict(attributes))
        if len(names) == len(given.nodes) and graph.first_mode == given.first_mode:
            return replace(graph, nodes=given.nodes, attributes={**attributes, **given.attributes})
        places = self._places(given)
        own = {key: [values[i] for i in places] for key, values in given.attributes.items()}
        return replace(
            graph, nodes=[given.nodes[i] for i in places], attributes={**attributes, **own}
        )

    @cached_property
    def node_named(self) -> dict[str, Hashable]:
        """Where two modes share a node's name, they keep the library's prefixed ones."""
        names, nodes = self._description[1], self.graph.nodes
        return dict(zip(names, nodes if len(set(nodes)) == len(nodes) else names, strict=True))

    def __getstate__(self) -> tuple[Any, ...]:
        return self.graph, self.convert_back, self.name, self._description

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.graph, self.convert_back, self.name, self._description = state
        _, names, attributes, has_attribute_table = self._description
        as_read = replace(self.graph, nodes=names, attributes=dict(attributes))
        options = {"weighted": as_read.weights is not None}
        self.held = build(Foreign(as_read, unchanged), options, has_attribute_table)


def read_file(path: str | os.PathLike[str], options: Mapping[str, Any]) -> object:
    try:
        return _core.read_graph(arguments("convert", [Operand(path)], options))
    except OSError as error:
        raise (error if os.path.exists(path) else FileNotFoundError(*error.args)) from None
