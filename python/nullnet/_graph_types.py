"""Graphs in other libraries' types, and the way back. Nothing here imports a library before one of
its objects or files has been met."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _tables
from ._edge_data import EdgeData
from ._graph import Graph
from ._tables import Layout, Table

Convert = Callable[[Graph], Any]


def unchanged(graph: Graph) -> Graph:
    return graph


class Given(NamedTuple):
    graph: Graph
    convert_back: Convert = unchanged
    is_matrix: bool = False
    has_mode_attribute: bool = False
    complete: Callable[[Any], None] | None = None
    """Adds to a converted graph what else a metric might read of the caller's."""


def weights_from(values: Sequence[Any]) -> NDArray[np.float64] | None:
    if values.count(None) == len(values):
        return None
    return np.array([1 if value is None else value for value in values], float)


def from_networkx(source: Any) -> Given:
    nodes, listed = list(source), list(source.edges(data="weight"))
    tails, heads, weights = zip(*listed, strict=True) if listed else ((), (), ())
    index = {node: place for place, node in enumerate(nodes)}
    ends = np.fromiter(map(index.__getitem__, chain(tails, heads)), np.uint32).reshape(2, -1).T
    data = [values for _, values in source.nodes(data=True)]
    keys = dict.fromkeys(chain.from_iterable(data))
    attributes: dict[str, Sequence[Any]] = {key: [own.get(key) for own in data] for key in keys}
    graph = Graph(nodes, ends, weights_from(weights), source.is_directed(), None, attributes)
    return Given(graph, Graph.to_networkx, has_mode_attribute=True, complete=EdgeData(source))


def from_igraph(source: Any) -> Given:
    """igraph's nodes are their indices, and its names need not differ."""
    attributes = {key: source.vs[key] for key in source.vs.attributes()}
    nodes: Sequence[Hashable] = range(source.vcount())
    if "name" in attributes and len(set(attributes["name"])) == len(nodes):
        nodes = attributes.pop("name")
    ends = np.fromiter(chain.from_iterable(source.get_edgelist()), np.uint32).reshape(-1, 2)
    weights = weights_from(source.es["weight"]) if "weight" in source.es.attributes() else None
    graph = Graph(nodes, ends, weights, source.is_directed(), None, attributes)
    return Given(graph, Graph.to_igraph, has_mode_attribute=True)


def to_sparse_like(kind: type, graph: Graph) -> Any:
    return kind(graph.to_scipy())


def from_scipy(source: Any) -> Given:
    """To SciPy, a cell that is stored twice holds the sum."""
    matrix, (rows, columns) = source.tocsr(), source.shape
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    entries, first_column = matrix.tocoo(), 0 if rows == columns else rows
    ends = np.column_stack([entries.row, entries.col + first_column]).astype(np.uint32)
    weights = None if (entries.data == 1).all() else entries.data.astype(float, casting="same_kind")
    graph = Graph(
        range(first_column + columns), ends, weights, rows == columns, first_column or None
    )
    return Given(graph, partial(to_sparse_like, type(source)), is_matrix=True)


def library_of(source: Any) -> set[str]:
    return {base.__module__.partition(".")[0] for base in type(source).__mro__}


def from_any(source: Any) -> Given | Table:
    libraries = library_of(source)
    if isinstance(source, Graph):
        return Given(source)
    if isinstance(source, np.ndarray):
        return _tables.of_array(source)
    if "networkx" in libraries:
        return from_networkx(source) if hasattr(source, "adj") else _tables.of_rows([*source])
    if "igraph" in libraries:
        return from_igraph(source)
    if "scipy" in libraries:
        return from_scipy(source)
    if "pandas" in libraries and hasattr(source, "columns"):
        return _tables.of_frame(source)
    if "pandas" in libraries and getattr(getattr(source, "index", None), "nlevels", 0) > 1:
        return _tables.of_frame(source.to_frame(source.name or "weight"))
    if isinstance(source, list | tuple | set):
        return _tables.of_rows([*source])
    raise TypeError(
        "a graph is a path, a networkx or igraph graph, a SciPy or NumPy matrix, a pandas table or "
        f"a list of edges, not {type(source).__name__}"
    )


def to_edge_array(graph: Graph) -> NDArray[Any]:
    ends = graph.named_edges()
    return ends if graph.weights is None else np.column_stack([ends, graph.weights])


def to_rows(to_cells: Convert, graph: Graph) -> Any:
    return to_cells(graph).tolist()


def to_table_like(columns: Sequence[Any], graph: Graph) -> Any:
    table = graph.to_pandas()
    return table.rename(columns=dict(zip(table.columns, columns, strict=False)))


def to_labelled_matrix(to_cells: Convert, graph: Graph) -> Any:
    import pandas

    first = graph.first_mode
    return pandas.DataFrame(to_cells(graph), graph.nodes[:first], graph.nodes[first or 0 :])


def to_numpy_with_ones(graph: Graph) -> NDArray[Any]:
    """A graph has no loops, but a correlation matrix without its diagonal is another matrix."""
    cells = graph.to_numpy()
    if graph.weights is not None and graph.first_mode is None:
        np.fill_diagonal(cells, 1)
    return cells


def has_ones_among_fractions(source: Any) -> bool:
    cells = np.asarray(source)
    if cells.dtype.kind != "f" or cells.shape != cells.shape[::-1]:
        return False
    return bool((abs(cells.diagonal() - 1) < 1e-8).all() and (cells % 1 > 0).any())


def way_back(source: Any, table: Table, layout: Layout, transposed: bool) -> Convert:
    has_ones = layout.is_matrix and has_ones_among_fractions(source)
    to_cells = to_numpy_with_ones if has_ones else Graph.to_numpy
    if isinstance(source, np.ndarray):
        return to_cells if layout.is_matrix else to_edge_array
    if "pandas" not in library_of(source):
        return partial(to_rows, to_cells) if layout.is_matrix else unchanged
    if layout.is_matrix:
        return partial(to_labelled_matrix, to_cells)
    labels = [table.columns[place].label for place in layout.columns]
    return partial(to_table_like, labels[1::-1] + labels[2:] if transposed else labels)


def is_file_of_arrays(source: Any) -> bool:
    return isinstance(source, str | os.PathLike) and os.fsdecode(source).lower().endswith(
        (".mat", ".npz")
    )


def flattened(struct: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, own in struct.items():
        if isinstance(own, dict):
            yield from flattened(own, f"{prefix}{key}.")
        else:
            yield prefix + key, own


def arrays_in(path: str) -> dict[str, Any]:
    with open(path, "rb") as file:
        if path.lower().endswith(".mat"):
            import scipy.io

            return dict(flattened(scipy.io.loadmat(file, simplify_cells=True)))
        with np.load(file) as arrays:
            if not {"format", "shape", "data"} <= arrays.keys():
                return dict(arrays)
    import scipy.sparse

    return {"matrix": scipy.sparse.load_npz(path)}


def load_array(source: str | os.PathLike[str], name: str | None) -> Any:
    """The one of that name, or else the only matrix."""
    path = os.fsdecode(source)
    try:
        arrays = arrays_in(path)
    except (ImportError, MemoryError, FileNotFoundError, PermissionError):
        raise
    except Exception as error:  # each kind of damage has its own
        raise ValueError(
            f"{path} is damaged, or is not a MATLAB file up to version 7 or a NumPy .npz ({error})"
        ) from error
    found = [
        key
        for key, own in arrays.items()
        if getattr(own, "ndim", 0) > 1 and min(own.shape) > 1 and own.dtype.kind not in "OV"
    ]
    if name in found or (name is None and len(found) == 1):
        return arrays[name or found[0]]
    if not found:
        raise ValueError(f"{path} holds no matrix of numbers")
    raise ValueError(f"{path} holds these matrices: {found}; name one with sheet=")
