"""The edge attributes of a networkx graph, for a metric that reads them.

networkx takes a missing attribute for 1, so a metric would quietly measure something else.
"""

from __future__ import annotations

from functools import cached_property
from typing import Any, NoReturn

OPERATORS = ["add", "sub", "mul", "truediv", "floordiv", "pow"]
USES = ["float", "int", "bool", "hash", "abs", "neg", "eq", "ne", "lt", "le", "gt", "ge", "getitem"]


class Absent:
    """Stands for an attribute on an edge that a null model made. Any use of it is refused."""

    def __init__(self, key: str) -> None:
        self.key = key

    def refuse(self, *others: object) -> NoReturn:
        raise ValueError(
            f"the metric reads the edge attribute '{self.key}', which an edge that the null model "
            "makes does not have; call it 'weight', and use the null 'weights' or 'strength'"
        )


for name in [*USES, *OPERATORS, *(f"r{operator}" for operator in OPERATORS)]:
    setattr(Absent, f"__{name}__", Absent.refuse)


class EdgeData:
    """Gives each edge of a graph what the same two nodes have in the source, but for the weight."""

    def __init__(self, source: Any) -> None:
        self.source = source

    @cached_property
    def absent(self) -> dict[str, Absent]:
        keys = {key for *_, data in self.source.edges(data=True) for key in data}
        return {key: Absent(key) for key in keys - {"weight"}}

    def __call__(self, graph: Any) -> None:
        graph.graph.update(self.source.graph)
        for u, v, data in graph.edges(data=True) if self.absent else ():
            own = self.source.get_edge_data(u, v)
            if own is None and not graph.is_directed():
                own = self.source.get_edge_data(v, u)
            if own is not None and self.source.is_multigraph():
                own = next(iter(own.values())) if len(own) == 1 else None
            own = self.absent if own is None else own
            data.update((key, value) for key, value in own.items() if key != "weight")
