"""A graph as the library holds it, with the way back to the caller's own nodes and type."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._commands import READ_OPTIONS, Operand, arguments
from ._foreign import Foreign, from_any, unchanged
from ._graph import DIRECTED, TWO_MODE, UNDIRECTED, Graph, edges_of

if TYPE_CHECKING:
    from ._core import Arrays, Description

DERIVING = ("threshold", "density", "giant")
RESHAPING = ("threshold", "density", "directed", "undirected", "bipartite")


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


def as_stored(graph: Graph, reading: dict[str, Any]) -> tuple[Graph, dict[str, Any]]:
    """What a Graph was read from, with the attributes that it has now, and how to read that."""
    if graph._origin is None:
        return graph, reading
    stored, deriving = graph._origin
    if deriving and any(reading.get(key, False) is not False for key in RESHAPING):
        return graph, reading
    attributes = dict(graph.attributes)
    if len(stored.nodes) > len(graph.nodes):
        for key, values in graph.attributes.items():
            own = dict(zip(graph.nodes, values, strict=True))
            others = stored.attributes.get(key, [None] * len(stored.nodes))
            attributes[key] = [*map(own.get, stored.nodes, others)]
    return replace(stored, attributes=attributes), {**reading, **deriving}


class Network:
    """Takes the options on reading out of `options`."""

    def __init__(self, source: Any, options: dict[str, Any]) -> None:
        reading = {key: options.pop(key) for key in READ_OPTIONS & options.keys()}
        reading = {key: value for key, value in reading.items() if value is not None}
        table = reading.pop("attributes") if hasattr(reading.get("attributes"), "items") else None
        paths = source, reading.get("attributes")
        self.files = [
            os.path.abspath(path) for path in paths if isinstance(path, str | os.PathLike)
        ]
        self.given: Graph | None = None
        self.convert_back: Callable[[Graph], Any] = unchanged
        self.complete: Callable[[Any], None] | None = None
        self.name = repr(os.fspath(source)) if isinstance(source, str | os.PathLike) else "graph"
        if isinstance(source, Graph):
            source, reading = as_stored(source, reading)
        self.deriving = {
            key: reading[key] for key in DERIVING if reading.get(key, False) is not False
        }
        if isinstance(source, str | os.PathLike):
            self.held = read_file(source, reading)
            if table is None:
                return
            source = self._stored(self.whole)
            reading = {**self.deriving, "weighted": reading.get("weighted")}
            del self.whole, self._whole_description
        foreign = from_any(source, reading)
        if table is not None:
            foreign = foreign._replace(graph=with_attributes(foreign.graph, table))
        self.given, self.convert_back = foreign.graph, foreign.convert_back
        self.complete = foreign.complete
        rest = {key: value for key, value in reading.items() if key not in ("format", "columns")}
        self.held = build(foreign, rest, table is not None)

    @property
    def operand(self) -> Operand:
        return Operand("-", self.held, self.files)

    @cached_property
    def _whole_description(self) -> Description:
        return _core.describe_graph(self.held, True)

    @cached_property
    def _description(self) -> Description:
        return _core.describe_graph(self.held, False) if self.deriving else self._whole_description

    def _on_own_nodes(self, description: Description) -> Graph:
        """The library may drop or reorder some nodes, and prefixes names that two modes share."""
        arrays, names, attributes = description[:3]
        graph, given = Graph._of(arrays, names), self.given
        if given is None:
            return replace(graph, attributes=dict(attributes))
        if len(names) == len(given.nodes) and graph.first_mode == given.first_mode:
            return replace(graph, nodes=given.nodes, attributes={**attributes, **given.attributes})
        old = names_of(given)
        if len(set(old)) < len(old):
            old = [
                ("r" if i < (given.first_mode or 0) else "c") + name for i, name in enumerate(old)
            ]
        places = [*map({name: place for place, name in enumerate(old)}.__getitem__, names)]
        own = {key: [values[i] for i in places] for key, values in given.attributes.items()}
        return replace(
            graph, nodes=[given.nodes[i] for i in places], attributes={**attributes, **own}
        )

    @cached_property
    def whole(self) -> Graph:
        """The simple graph that the library made, on the caller's own nodes."""
        return self._on_own_nodes(self._whole_description)

    @cached_property
    def graph(self) -> Graph:
        """The same, after any threshold, density or giant component was taken."""
        return self._on_own_nodes(self._description) if self.deriving else self.whole

    def _stored(self, whole: Graph) -> Graph:
        """With its loops and repeats, whose weights are in it already."""
        surplus = edges_of(self._whole_description[4])
        weights = (
            None if whole.weights is None else np.append(whole.weights, np.zeros(len(surplus)))
        )
        return replace(whole, edges=np.concatenate([whole.edges, surplus]), weights=weights)

    def graph_with_origin(self) -> Graph:
        graph = replace(self.graph)
        if self.deriving or self._whole_description[4]:
            object.__setattr__(graph, "_origin", (self._stored(self.whole), self.deriving))
        return graph

    def redrawn(self, arrays: Arrays) -> Graph:
        return self.whole._redrawn(arrays)

    def for_metric(self, arrays: Arrays) -> Any:
        converted = self.convert_back(self.redrawn(arrays))
        if self.complete:
            self.complete(converted)
        return converted

    @cached_property
    def node_named(self) -> dict[str, Hashable]:
        """Where two modes share a node's name, they keep the library's prefixed ones."""
        names, nodes = self._description[1], self.graph.nodes
        return dict(zip(names, nodes if len(set(nodes)) == len(nodes) else names, strict=True))

    def __getstate__(self) -> dict[str, Any]:
        made = {"whole": self.whole, "graph": self.graph, "given": None}
        return {key: value for key, value in {**vars(self), **made}.items() if key != "held"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        _, names, attributes, has_attribute_table, _ = self._whole_description
        as_read = self._stored(replace(self.whole, nodes=names, attributes=dict(attributes)))
        options = {**self.deriving, "weighted": self.graph.weights is not None}
        self.held = build(Foreign(as_read, unchanged), options, has_attribute_table)


def read_file(path: str | os.PathLike[str], options: Mapping[str, Any]) -> object:
    try:
        return _core.read_graph(arguments("convert", [Operand(path)], options))
    except OSError as error:
        raise (error if os.path.exists(path) else FileNotFoundError(*error.args)) from None
