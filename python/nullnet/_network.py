"""A graph as the library holds it, with the way back to the caller's own nodes and type."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _tables
from ._arguments import READ_OPTIONS, Argument, Kind, is_path, make_request
from ._graph import DIRECTED, TWO_MODE, UNDIRECTED, Graph, edges_of
from ._graph_types import (
    Convert,
    Given,
    from_any,
    is_file_of_arrays,
    load_array,
    unchanged,
    way_back,
)
from ._tables import Layout, Originals, Table, is_missing, joined

if TYPE_CHECKING:
    from ._core import Arrays, Description

DERIVING = ("project", "threshold", "density", "giant")
RESHAPING = (*DERIVING[:-1], "directed", "undirected", "bipartite", "transpose")


def names_of(graph: Graph) -> list[str]:
    """Nodes such as 1 and "1" are told apart by their repr."""
    names = list(map(str, graph.nodes))
    mixed = len(set(map(type, graph.nodes))) > 1
    return list(map(repr, graph.nodes)) if mixed and len(set(names)) < len(names) else names


def reader(options: Mapping[str, Any], attributes: Table | None) -> object:
    """A request that holds the options on reading."""
    table = {"attributes": Argument(Kind.TABLE, None, attributes.packed)} if attributes else {}
    return make_request("convert", [], {**options, **table})


def build(
    given: Given,
    options: Mapping[str, Any],
    table: Table | None = None,
    has_attribute_table: bool = False,
) -> object:
    graph, edges = given.graph, np.asarray(given.graph.edges).reshape(-1, 2)
    if edges.dtype != np.uint32 and edges.size and not 0 <= edges.min() <= edges.max() < 2**32:
        raise ValueError("an edge holds an index that is not a node's")
    return _core.build_graph(
        reader(options, table),
        DIRECTED if graph.directed else UNDIRECTED if graph.first_mode is None else TWO_MODE,
        len(graph.nodes),
        graph.first_mode or 0,
        edges.astype(np.uint32, copy=False).tobytes(),
        None if graph.weights is None else np.asarray(graph.weights, float).tobytes(),
        None if graph.nodes == range(len(graph.nodes)) else joined(names_of(graph)),
        [
            (str(key), joined("" if is_missing(value) else str(value) for value in values))
            for key, values in graph.attributes.items()
        ],
        given.is_matrix,
        given.has_mode_attribute,
        has_attribute_table,
    )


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
        self.reading = {key: value for key, value in reading.items() if key != "attributes"}
        paths = source, reading.get("attributes")
        self.files = [os.path.abspath(path) for path in paths if is_path(path)]
        self.given: Graph | None = None
        self.originals: Originals | None = None
        self.has_prefixes = False
        self.convert_back: Convert = unchanged
        self.complete: Callable[[Any], None] | None = None
        self.is_matrix = False
        self.edge_columns: list[Hashable] = []
        """Of the data frame that `convert_back` gives."""
        self.series = (source, dict(reading)) if reading.get("series") else None
        """The whole network does not hold these, so a copy reads them again."""
        if is_file_of_arrays(source):
            source = load_array(source, reading.pop("sheet", None))
        if isinstance(source, Graph):
            source, reading = as_stored(source, reading)
        self.deriving = {
            key: reading[key] for key in DERIVING if reading.get(key, False) is not False
        }
        form = None if is_path(source) else from_any(source)
        if isinstance(form, Given) and not form.is_matrix:
            self.given = form.graph
        self.attributes = None
        if "attributes" in reading and not is_path(reading["attributes"]):
            self.attributes = _tables.of_attributes(reading.pop("attributes"), self._names)
        if form is None:
            self.held = read_file(source, reading, self.attributes)
        elif isinstance(form, Table):
            self._read_table(source, form, reading)
        else:
            self.held = build(form, reading, self.attributes)
            self.convert_back, self.complete = form.convert_back, form.complete
            self.originals = Originals() if form.is_matrix else None
            self.is_matrix = form.is_matrix
        if is_path(paths[0]):
            self.convert_back = unchanged

    def _read_table(self, source: Any, table: Table, reading: dict[str, Any]) -> None:
        columns = reading.get("columns")
        if (
            columns is not None
            and not isinstance(columns, str)
            and set(columns) <= table.places.keys()
        ):
            reading["columns"] = [table.places[label] for label in columns]
        self.held, fields = _core.read_table(reader(reading, self.attributes), table.packed)
        if self.series:
            return
        layout = Layout(*fields)
        self.has_prefixes, self.originals = layout.has_prefixes, table.originals(layout)
        transposed = bool(reading.get("transpose")) and not reading.get("directed")
        self.convert_back = way_back(source, table, layout, transposed)
        self.is_matrix = layout.is_matrix
        if not layout.is_matrix:
            labels = [table.columns[place].label for place in layout.columns[:2]]
            self.edge_columns = labels[::-1] if transposed else labels

    @property
    def _names(self) -> dict[Hashable, str]:
        """What the library calls each of the caller's own nodes."""
        given = self.given
        return {} if given is None else dict(zip(given.nodes, names_of(given), strict=True))

    def coordinates_from(self, given: Any) -> Argument:
        """A data frame, a point for each node by key, or an array with a row for each in order."""
        if isinstance(given, Mapping):
            axes = zip("xyz", np.column_stack([*given.values()]), strict=False)
            given = {axis: dict(zip(given, values, strict=True)) for axis, values in axes}
        elif not hasattr(given, "columns"):
            points = np.asarray(given, float).reshape(len(given), -1)
            given = {f"axis {i + 1}": values for i, values in enumerate(points.T)}
        return Argument(Kind.TABLE, None, _tables.of_attributes(given, self._names).packed)

    def sets_from(self, given: Any) -> Argument:
        """A mapping from names to sets, a data frame of set and node, or the nodes of one set."""
        return Argument(Kind.TABLE, None, _tables.of_sets(given, self._names).packed)

    def against_from(self, given: Any) -> Argument:
        """A second network, which is read as this one was."""
        other = Network(given, dict(self.reading))
        self.files += other.files
        return other.operand

    def pairs_from(self, given: Any) -> Argument:
        """Any kind of graph, whose edges are the pairs."""
        whole = self.whole
        kind = "directed" if whole.directed else "bipartite" if whole.first_mode else "undirected"
        is_graph = isinstance(given, Graph) or hasattr(given, "is_directed")
        return Network(given, {} if is_graph else {kind: True}).operand

    @property
    def has_own_nodes(self) -> bool:
        return self.given is not None or self.originals is not None

    @property
    def operand(self) -> Argument:
        return Argument(Kind.GRAPH, None, self.held)

    @cached_property
    def _whole_description(self) -> Description:
        return _core.describe_graph(self.held, True)

    @cached_property
    def _description(self) -> Description:
        return _core.describe_graph(self.held, False) if self.deriving else self._whole_description

    def _places_of(self, given: Graph, names: list[str]) -> list[int] | None:
        """The library may drop or reorder some nodes, and prefixes names that two modes share."""
        old = names_of(given)
        if names == old:
            return None
        if len(set(old)) < len(old):
            old = [
                ("r" if i < (given.first_mode or 0) else "c") + name for i, name in enumerate(old)
            ]
        return [*map({name: place for place, name in enumerate(old)}.__getitem__, names)]

    def _on_own_nodes(self, description: Description) -> Graph:
        arrays, names, texts = description[:3]
        nodes: Sequence[Hashable] = names
        attributes: dict[str, Sequence[Any]] = dict(texts)
        if (given := self.given) is not None:
            places = self._places_of(given, names)
            nodes = given.nodes if places is None else [given.nodes[i] for i in places]
            for key, values in given.attributes.items():
                if str(key) in texts or key not in ("bipartite", "type"):
                    attributes.pop(str(key), None)
                    attributes[key] = values if places is None else [values[i] for i in places]
        elif self.originals is not None:
            nodes = self.originals.of([name[1:] for name in names] if self.has_prefixes else names)
        for column in self.attributes.columns if self.attributes else []:
            if (key := str(column.label)) in texts:
                attributes[key] = Originals(column).of(texts[key])
        return replace(Graph._of(arrays, nodes), attributes=attributes)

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
    def _places(self) -> list[dict[Hashable, int]]:
        """Of the nodes of each mode, as two modes may share a name."""
        places = [*zip(self.whole.nodes, range(len(self.whole.nodes)), strict=True)]
        first = self.whole.first_mode
        return [dict(places)] * 2 if first is None else [dict(places[:first]), dict(places[first:])]

    def edges_in(self, other: Any, author: str) -> tuple[NDArray[np.uint32], NDArray[Any] | None]:
        """The edges and weights of another graph on the whole network's nodes."""
        whole = self.whole
        kind = "directed" if whole.directed else "bipartite" if whole.first_mode else "undirected"
        is_matrix = self.is_matrix and hasattr(other, "dtype")
        first, count = whole.first_mode, len(whole.nodes)
        shape = (count, count) if first is None else (first, count - first)
        if is_matrix and other.shape != shape:
            raise ValueError(f"{author} gave a matrix of shape {other.shape}, not {shape}")
        reading: dict[str, Any] = {kind: True}
        if is_matrix and kind == "undirected":
            cells = other.astype(float)
            if abs(cells - cells.T).max() > 1e-6 * abs(cells).max():
                reading = {"directed": True}
        if is_matrix and isinstance(other, np.ndarray):
            reading |= {"format": "matrix", "header": False, "row_labels": False}
        if self.edge_columns and set(self.edge_columns) <= set(getattr(other, "columns", ())):
            rest = [label for label in other.columns if label not in self.edge_columns]
            reading["columns"] = self.edge_columns + (rest[:1] if whole.weights is not None else [])
        drawn = Network(other, reading)
        graph = drawn.whole
        if (drawn.given or graph).directed != whole.directed:
            other_kind = "an undirected" if whole.directed else "a directed"
            raise ValueError(f"{author} gave {other_kind} graph, unlike the network")
        if is_matrix:
            return graph.edges, graph.weights
        try:
            places = [
                self._places[i >= (graph.first_mode or 0)][node]
                for i, node in enumerate(graph.nodes)
            ]
        except KeyError as error:
            raise ValueError(f"{author} gave a node {error} that the network lacks") from None
        return np.array(places, np.uint32)[graph.edges], graph.weights

    @cached_property
    def node_named(self) -> dict[str, Hashable]:
        """Where two modes share a node's name, they keep the library's prefixed ones."""
        names, nodes = self._description[1], self.graph.nodes
        return dict(zip(names, nodes if len(set(nodes)) == len(nodes) else names, strict=True))

    def __getstate__(self) -> dict[str, Any]:
        made: dict[str, Any] = {"whole": self.whole, "graph": self.graph}
        made |= dict.fromkeys(["given", "originals", "attributes"])
        return {key: value for key, value in {**vars(self), **made}.items() if key != "held"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self.series:
            self.held = Network(self.series[0], dict(self.series[1])).held
            return
        _, names, attributes, has_attribute_table, _ = self._whole_description
        as_read = self._stored(replace(self.whole, nodes=names, attributes=dict(attributes)))
        options = {**self.deriving, "weighted": self.graph.weights is not None}
        self.held = build(Given(as_read), options, None, has_attribute_table)


def read_file(
    path: str | os.PathLike[str], options: Mapping[str, Any], table: Table | None
) -> object:
    try:
        return _core.read_graph(reader(options, table), os.fsencode(path))
    except OSError as error:
        raise (error if os.path.exists(path) else FileNotFoundError(*error.args)) from None
