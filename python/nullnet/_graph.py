"""A network as arrays, and its conversion to other libraries' types."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from ._core import Arrays

UNDIRECTED, DIRECTED, TWO_MODE = 1, 2, 4


def edges_of(data: bytes | None) -> NDArray[np.uint32]:
    return np.frombuffer(data or b"", np.uint32).reshape(-1, 2)


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """A network. Each row of `edges` holds two indices into `nodes`."""

    nodes: Sequence[Hashable]
    edges: NDArray[Any]
    weights: NDArray[np.float64] | None = None
    directed: bool = False
    first_mode: int | None = None
    """In a two-mode network, how many of the nodes, from the start, are in the first mode."""
    attributes: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """Each has a value for every node, or None."""
    is_multigraph: bool = False
    log_weight: float | None = None
    """Of an importance sample."""
    _origin: tuple[Graph, dict[str, Any]] | None = field(default=None, init=False)
    """The network as it was stored, and the options that derived this from it. A null model needs
    them to treat its samples alike."""

    def __repr__(self) -> str:
        kind = (
            "directed" if self.directed else "undirected" if self.first_mode is None else "two-mode"
        )
        weighted = "" if self.weights is None else ", weighted"
        return (
            f"<nullnet.Graph: {kind}{weighted}, {len(self.nodes)} nodes, {len(self.edges)} edges>"
        )

    @classmethod
    def _of(cls, arrays: Arrays, nodes: Sequence[Hashable] | None = None) -> Graph:
        kind, count, first_mode, edges, weights = arrays[:5]
        return cls(
            range(count) if nodes is None else nodes,
            edges_of(edges),
            None if weights is None else np.frombuffer(weights),
            kind == DIRECTED,
            first_mode if kind == TWO_MODE else None,
        )

    def _redrawn(self, arrays: Arrays) -> Graph:
        """A null graph on some or all of these nodes. Its edges are sorted as the data's are, so
        that no function can tell the two apart by their order."""
        moved, kept = (own and np.frombuffer(own, np.uint32).tolist() for own in arrays[5:])
        drawn = Graph._of(arrays, [self.nodes[i] for i in kept] if kept else self.nodes)
        first, second = drawn.edges.T
        if not self.directed:
            first, second = np.minimum(first, second), np.maximum(first, second)
        order = np.argsort(first.astype(np.uint64) << np.uint64(32) | second)
        attributes = self.attributes
        if sources := moved or kept:
            attributes = {key: [values[i] for i in sources] for key, values in attributes.items()}
        return replace(
            drawn,
            edges=np.column_stack([first[order], second[order]]),
            weights=None if drawn.weights is None else drawn.weights[order],
            attributes=attributes,
        )

    def _modes(self) -> list[int]:
        first = self.first_mode or 0
        return [0] * first + [1] * (len(self.nodes) - first)

    def _extras(self) -> dict[str, float]:
        return {} if self.log_weight is None else {"log_weight": self.log_weight}

    def named_edges(self) -> NDArray[Any]:
        """The edges, with nodes in place of their indices."""
        if isinstance(self.nodes, range) and self.nodes == range(len(self.nodes)):
            return self.edges.astype(np.int64)
        if all(type(node) is int and abs(node) < 2**63 for node in self.nodes):
            return np.array(self.nodes, np.int64).take(self.edges)
        names = np.empty(len(self.nodes), object)
        for index, node in enumerate(self.nodes):
            names[index] = node
        return names.take(self.edges)

    def to_networkx(self) -> Any:
        """Two modes that share a node's name get the prefixes r and c."""
        import networkx

        if self.first_mode is not None and len(set(self.nodes)) < len(self.nodes):
            named = zip(self._modes(), self.nodes, strict=True)
            return replace(
                self, nodes=[f"{'rc'[mode]}{node}" for mode, node in named]
            ).to_networkx()
        name = "Multi" * self.is_multigraph + "Di" * self.directed + "Graph"
        graph = getattr(networkx, name)(**self._extras())
        graph.add_nodes_from(self.nodes)
        modes = {} if self.first_mode is None else {"bipartite": self._modes()}
        for key, values in {**self.attributes, **modes}.items():
            known = {
                v: value for v, value in zip(self.nodes, values, strict=True) if value is not None
            }
            networkx.set_node_attributes(graph, known, key)
        tails, heads = self.named_edges().T.tolist()
        if self.weights is None:
            graph.add_edges_from(zip(tails, heads, strict=True))
        else:
            graph.add_weighted_edges_from(zip(tails, heads, self.weights.tolist(), strict=True))
        return graph

    def to_igraph(self) -> Any:
        import igraph

        attributes: dict[str, Any] = {key: list(values) for key, values in self.attributes.items()}
        if list(self.nodes) != [*range(len(self.nodes))] or not (
            isinstance(self.nodes, range) or "name" in attributes
        ):
            attributes["name"] = list(self.nodes)
        if self.first_mode is not None:
            attributes["type"] = list(map(bool, self._modes()))
        weights = {} if self.weights is None else {"weight": self.weights.tolist()}
        return igraph.Graph(
            len(self.nodes), self.edges.tolist(), self.directed, self._extras(), attributes, weights
        )

    def _entries(self) -> tuple[NDArray[Any], tuple[NDArray[Any], NDArray[Any]], tuple[int, int]]:
        rows, columns = self.edges.astype(np.int64).T
        values = np.ones(len(rows), np.int64) if self.weights is None else self.weights
        count = len(self.nodes)
        if self.first_mode is not None:
            ends = np.minimum(rows, columns), np.maximum(rows, columns) - self.first_mode
            return values, ends, (self.first_mode, count - self.first_mode)
        if self.directed:
            return values, (rows, columns), (count, count)
        return (
            np.tile(values, 2),
            (np.append(rows, columns), np.append(columns, rows)),
            (count, count),
        )

    def to_scipy(self) -> Any:
        """The adjacency matrix, or a two-mode network's table, as a CSR array."""
        from scipy import sparse

        values, ends, shape = self._entries()
        return sparse.csr_array((values, ends), shape)

    def to_numpy(self) -> NDArray[Any]:
        """The adjacency matrix, or a two-mode network's table."""
        values, ends, shape = self._entries()
        matrix = np.zeros(shape, values.dtype)
        np.add.at(matrix, ends, values)
        return matrix

    def to_pandas(self) -> Any:
        """A row for each edge: source, target and any weight."""
        import pandas

        table = pandas.DataFrame(self.named_edges(), columns=["source", "target"]).infer_objects()
        table.attrs.update(self._extras())
        return table if self.weights is None else table.assign(weight=self.weights)
