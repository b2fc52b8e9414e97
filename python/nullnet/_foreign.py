"""Graphs from other libraries' types. Nothing here imports those libraries."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._edge_data import EdgeData
from ._graph import Graph

END_NAMES = [("source", "target"), ("from", "to")]


class Foreign(NamedTuple):
    graph: Graph
    convert_back: Callable[[Graph], Any]
    is_matrix: bool = False
    could_be_two_mode: bool = False
    complete: Callable[[Any], None] | None = None
    """Adds to a converted graph what else a metric might read of the caller's."""


def weights_from(values: Sequence[Any]) -> NDArray[np.float64] | None:
    if values.count(None) == len(values):
        return None
    return np.array([1 if value is None else value for value in values], float)


def with_modes(graph: Graph, key: str, options: Mapping[str, Any]) -> Graph:
    """Two-mode if that attribute is 0 or 1 everywhere, and differs across every edge."""
    modes = graph.attributes.get(key, [None])
    if all(mode in (0, 1) for mode in modes) and not (graph.directed or options.get("undirected")):
        second = np.array(modes, bool)
        if (second[graph.edges[:, 0]] != second[graph.edges[:, 1]]).all():
            order = np.argsort(second, kind="stable")
            columns = {k: [v[i] for i in order] for k, v in graph.attributes.items() if k != key}
            nodes = [graph.nodes[i] for i in order]
            return Graph(
                nodes,
                np.argsort(order)[graph.edges],
                graph.weights,
                False,
                int((~second).sum()),
                columns,
            )
    if options.get("bipartite") and not graph.directed:
        raise ValueError(f"give each node a '{key}' of 0 or 1 that differs across every edge")
    return graph


def from_networkx(source: Any, options: Mapping[str, Any]) -> Foreign:
    nodes, listed = list(source), list(source.edges(data="weight"))
    tails, heads, weights = zip(*listed, strict=True) if listed else ((), (), ())
    index = {node: place for place, node in enumerate(nodes)}
    ends = np.fromiter(map(index.__getitem__, chain(tails, heads)), np.uint32).reshape(2, -1).T
    data = [values for _, values in source.nodes(data=True)]
    keys = dict.fromkeys(chain.from_iterable(data))
    attributes: dict[str, Sequence[Any]] = {key: [own.get(key) for own in data] for key in keys}
    graph = Graph(nodes, ends, weights_from(weights), source.is_directed(), None, attributes)
    return Foreign(
        with_modes(graph, "bipartite", options), Graph.to_networkx, complete=EdgeData(source)
    )


def from_igraph(source: Any, options: Mapping[str, Any]) -> Foreign:
    attributes = {key: source.vs[key] for key in source.vs.attributes()}
    nodes = attributes.pop("name", range(source.vcount()))
    ends = np.fromiter(chain.from_iterable(source.get_edgelist()), np.uint32).reshape(-1, 2)
    weights = weights_from(source.es["weight"]) if "weight" in source.es.attributes() else None
    graph = Graph(nodes, ends, weights, source.is_directed(), None, attributes)
    return Foreign(with_modes(graph, "type", options), Graph.to_igraph)


def number_nodes(names: NDArray[Any]) -> tuple[list[Any], NDArray[Any]]:
    """The distinct names in order, and each one's place among them."""
    if names.dtype.kind == "f" and (names == np.round(names)).all():
        names = names.astype(np.int64)
    if names.dtype.kind in "iu" and names.size and 0 <= names.min() <= names.max() < 4 * names.size:
        used = np.bincount(names.ravel().astype(np.int64, copy=False)) > 0
        return np.flatnonzero(used).tolist(), (np.cumsum(used, dtype=np.uint32) - 1)[names]
    if (names != names).any():
        raise ValueError("an edge has a missing value for one of its nodes")
    if names.dtype == object:
        listed = names.ravel().tolist()
        distinct = sorted(set(listed), key=lambda name: (str(type(name)), name))
        index = {name: place for place, name in enumerate(distinct)}
        return distinct, np.fromiter(map(index.__getitem__, listed), np.uint32).reshape(names.shape)
    values, places = np.unique(names, return_inverse=True)
    return values.tolist(), places.reshape(names.shape)


def from_ends(ends: NDArray[Any], weights: Any, options: Mapping[str, Any]) -> Graph:
    weights = None if weights is None else np.asarray(weights, float)
    if not options.get("bipartite"):
        return Graph(*number_nodes(ends), weights)
    (rows, first), (columns, second) = map(number_nodes, ends.T)
    edges = np.column_stack([first, second + len(rows)])
    return Graph(rows + columns, edges, weights, first_mode=len(rows))


def to_edge_array(graph: Graph) -> NDArray[Any]:
    ends = graph.named_edges()
    return ends if graph.weights is None else np.column_stack([ends, graph.weights])


def from_entries(
    ends: Sequence[Any], values: Any, shape: Sequence[int], options: Mapping[str, Any]
) -> Foreign:
    edges, (rows, columns) = np.column_stack(ends).astype(np.uint32), shape
    weights = None if (values == 1).all() else values.astype(float)
    if rows == columns and not options.get("bipartite"):
        return Foreign(Graph(range(rows), edges, weights, True), Graph.to_numpy, True, True)
    edges[:, 1] += rows
    nodes = [f"r{i}" for i in range(rows)] + [f"c{j}" for j in range(columns)]
    return Foreign(Graph(nodes, edges, weights, first_mode=rows), Graph.to_numpy)


def to_sparse_like(kind: type, graph: Graph) -> Any:
    return kind(graph.to_scipy())


def from_scipy(source: Any, options: Mapping[str, Any]) -> Foreign:
    entries = source.tocsr().tocoo()
    kept = entries.data != 0
    ends = entries.row[kept], entries.col[kept]
    foreign = from_entries(ends, entries.data[kept], source.shape, options)
    return foreign._replace(convert_back=partial(to_sparse_like, type(source)))


def from_numpy(array: NDArray[Any], options: Mapping[str, Any]) -> Foreign:
    if array.ndim != 2:
        raise ValueError("an array must have two dimensions: a matrix, or a row for each edge")
    layout, (rows, columns) = options.get("format"), array.shape
    if layout is None and rows != columns and columns in (2, 3):
        if (
            columns == 3
            and not options.get("weighted")
            or np.isin(array[:, :2], (0, 1)).all()
            and rows > 1
        ):
            raise ValueError(
                f"an array of {columns} columns like this could be edges or a two-mode table; "
                "add format='edges' or format='matrix'"
            )
        layout = "edges"
    if layout == "edges":
        graph = from_ends(array[:, :2], array[:, 2] if columns > 2 else None, options)
        return Foreign(graph, to_edge_array)
    ends = np.nonzero(array)
    return from_entries(ends, array[ends], array.shape, options)


def to_table_like(columns: Sequence[Any], graph: Graph) -> Any:
    table = graph.to_pandas()
    return table.rename(columns=dict(zip(table.columns, columns, strict=False)))


def to_labelled_matrix(graph: Graph) -> Any:
    import pandas

    first = graph.first_mode
    return pandas.DataFrame(graph.to_numpy(), graph.nodes[:first], graph.nodes[first or 0 :])


def edge_columns(table: Any, options: Mapping[str, Any]) -> list[Any]:
    if (given := options.get("columns")) is not None:
        return given.split(",") if isinstance(given, str) else list(given)
    by_name = {str(column).strip().lower(): column for column in table.columns}
    pair = next((pair for pair in END_NAMES if set(pair) <= by_name.keys()), None)
    others = [column for name, column in by_name.items() if name != "weight"]
    if len(others) < 2 or (not pair and len(others) > 3):
        raise ValueError(
            "cannot tell which columns hold an edge's ends; name them with columns=[FROM, TO], "
            "or add format='matrix'"
        )
    ends = [by_name[name] for name in pair] if pair else others[:2]
    spare = [column for column in others if column not in ends] if options.get("weighted") else []
    return ends + ([by_name["weight"]] if "weight" in by_name else spare[:1])


def from_pandas(table: Any, options: Mapping[str, Any]) -> Foreign:
    is_square = len(table) > 2 and table.index.equals(table.columns)
    if options.get("format", "matrix" if is_square else "edges") == "matrix":
        rows, columns = table.index.tolist(), table.columns.tolist()
        two_mode = options.get("bipartite") or set(rows) != set(columns)
        values = (table if two_mode else table[rows]).to_numpy()
        foreign = from_numpy(values, {"format": "matrix", "bipartite": two_mode})
        graph = replace(foreign.graph, nodes=rows + columns if two_mode else rows)
        return Foreign(graph, to_labelled_matrix, foreign.is_matrix)
    columns = edge_columns(table, options)
    if table[columns].isna().any(axis=None):
        raise ValueError(f"the columns {columns} have missing values")
    graph = from_ends(
        table[columns[:2]].to_numpy(), table[columns[2]] if columns[2:] else None, options
    )
    return Foreign(graph, partial(to_table_like, columns))


def unchanged(graph: Graph) -> Graph:
    return graph


def from_any(source: Any, options: Mapping[str, Any]) -> Foreign:
    if isinstance(source, Graph):
        return Foreign(source, unchanged)
    if isinstance(source, np.ndarray):
        return from_numpy(np.asarray(source), options)
    readers = {
        "networkx": from_networkx,
        "igraph": from_igraph,
        "scipy": from_scipy,
        "pandas": from_pandas,
    }
    for base in type(source).__mro__:
        if reader := readers.get(base.__module__.partition(".")[0]):
            return reader(source, options)
    if isinstance(source, list | tuple):
        rows = np.array([tuple(edge) for edge in source], object).reshape(
            len(source), -1 if source else 2
        )
        return Foreign(from_numpy(rows, {**options, "format": "edges"}).graph, unchanged)
    raise TypeError(
        "a graph is a path, a networkx or igraph graph, a SciPy or NumPy matrix, a pandas table or "
        f"a list of edges, not {type(source).__name__}"
    )
