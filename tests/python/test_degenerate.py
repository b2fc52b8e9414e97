"""Every null with every metric, on graphs that leave them little or nothing to do."""

import itertools
import math
import re

import networkx as nx
import numpy as np
import pytest

import nullnet

SHAPES = {
    "empty": nx.empty_graph(0),
    "one node": nx.empty_graph(1),
    "no edges": nx.empty_graph(3),
    "one edge": nx.path_graph(2),
    "star": nx.star_graph(4),
    "complete": nx.complete_graph(4),
    "disconnected": nx.disjoint_union(nx.path_graph(3), nx.path_graph(2)),
}
PLAIN_NULLS = [{"null": name} for name in nullnet.NULLS]
SAMPLERS = [{"sampler": s} for s in ("curveball", "mobility", "restart", "importance", "exact")]


def graph_of(shape, kind):
    base, first_mode = SHAPES[shape], None
    if kind == "two-mode":
        base = nx.complete_bipartite_graph(2, 3) if shape == "complete" else base
        side = nx.bipartite.color(base)
        base = nx.relabel_nodes(base, {v: i for i, v in enumerate(sorted(side, key=side.get))})
        first_mode = [*side.values()].count(0)
    edges = np.array(
        (base.to_directed() if (shape, kind) == ("complete", "directed") else base).edges, int
    ).reshape(-1, 2)
    return nullnet.Graph(
        range(len(base)),
        edges,
        weights=np.arange(1.0, len(edges) + 1) if kind == "weighted" else None,
        directed=kind == "directed",
        first_mode=first_mode,
        attributes={"side": [v % 2 for v in range(len(base))]},
    )


def answer_of(call, *arguments, **options):
    """None after a refusal, which must be a sentence."""
    try:
        answer = call(*arguments, seed=1, threads=1, **options)
    except ValueError as error:
        assert len(str(error).split()) >= 4
        return None
    assert not re.search(
        r"\b(nan|inf)\b", repr(answer) + "".join(getattr(answer, "figures", {}).values())
    )
    return answer


@pytest.mark.parametrize(
    ("shape", "kind"), itertools.product(SHAPES, ["undirected", "directed", "two-mode", "weighted"])
)
def test_an_answer_or_a_reason(shape, kind):
    graph = graph_of(shape, kind)
    measured = {name: answer_of(nullnet.measure, graph, name) for name in nullnet.METRICS}
    suited = [name for name, values in measured.items() if values is not None]
    assert measured["edges"]["edges"] == len(graph.edges)
    for values in map(measured.get, suited):
        assert all(math.isnan(values[name]) == (name in values.reason) for name in values)
    plain = [name for name in suited if not name.startswith(("weighted", "balance", "h2"))]
    for null in PLAIN_NULLS + SAMPLERS:
        result = answer_of(nullnet.test, graph, suited, samples=5, **null)
        result = result or answer_of(nullnet.test, graph, plain, samples=5, **null)
        assert result or null != {"null": "degree"}
        for row in result.results if result else []:
            assert row["reason"] if row["p"] is None else 0 < row["p"] <= 1
            assert row["z"] is not None or row["reason"]
    for fit in (nullnet.fit_blocks, nullnet.fit_overlap, nullnet.fit_graphon):
        answer_of(fit, graph)
