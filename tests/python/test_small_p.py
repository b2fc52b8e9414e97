"""--min-p against exact answers."""

import itertools
import math
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest
from scipy.stats import binom

import nullnet


def odd_factorial(number):
    return math.prod(range(number, 0, -2))


def chance_in_matching(nodes, members, least):
    """That so many given nodes hold at least so many edges of a random perfect matching."""
    ways = sum(
        math.comb(members, 2 * t)
        * odd_factorial(2 * t - 1)
        * math.perm(nodes - members, members - 2 * t)
        * odd_factorial(nodes - 2 * members + 2 * t - 1)
        for t in range(least, members // 2 + 1)
    )
    return ways / odd_factorial(nodes - 1)


def matching(nodes):
    return nx.Graph((u, u + 1) for u in range(0, nodes, 2))


def holding(edges, members):
    return [*range(2 * edges), *range(2 * edges, 2 * edges + 2 * (members - 2 * edges), 2)]


@pytest.mark.release_only
@pytest.mark.parametrize("null", ["degree", "matched"])
@pytest.mark.parametrize(("nodes", "members", "edges"), [(200, 30, 10), (200, 30, 13)])
def test_small_p_is_within_a_factor_of_three(null, nodes, members, edges):
    exact = chance_in_matching(nodes, members, edges)
    assert 1e-13 < exact < 1e-5
    options = {"sets": holding(edges, members), "tail": "high", "min_p": 1e-13}
    rows = [
        nullnet.test(matching(nodes), "set-edges", null, 99, seed, **options)["set-edges/set"]
        for seed in range(10)
    ]
    assert sum(1 / 3 < row.p / exact < 3 and row.p_is_resolved for row in rows) >= 9
    assert sum(abs(math.log(row.p / exact)) < 4 * row.p_error / row.p for row in rows) >= 8


def test_the_lower_tail():
    row = nullnet.test(matching(200), "set-edges", seed=1, sets=holding(12, 100), min_p=1e-9)[
        "set-edges/set"
    ]
    assert (
        row.p == 2 * row.p_low == pytest.approx(2 * (1 - chance_in_matching(200, 100, 13)), rel=0.6)
    )


def test_a_pair_among_all_is_resolved_as_it_is_alone():
    graph = nx.gnm_random_graph(40, 60, 1)
    graph.add_edges_from(itertools.product((3, 7), range(10, 23)))
    among, alone = (
        nullnet.test(graph, metric, seed=1, per_pair=True, min_p=1e-5)["shared/3/7"]
        for metric in ("shared", "shared/7/3")
    )
    assert among.p_is_resolved
    assert among.p == pytest.approx(alone.p, rel=0.6)


@pytest.mark.release_only
@pytest.mark.parametrize("steps", [0.01, 0.3])
def test_it_is_valid_with_a_chain_that_is_too_slow(steps):
    random, runs = np.random.default_rng(1), 300
    found = []
    for seed in range(runs):
        graph = nx.Graph(random.permutation(40).reshape(-1, 2).tolist())
        options = {"sets": range(18), "tail": "high", "min_p": 1e-4, "steps": steps, "threads": 1}
        found.append(
            nullnet.test(graph, "set-edges", "degree", 4, seed, **options)["set-edges/set"].p
        )
    for alpha in (0.01, 0.05, 0.2, 0.5):
        assert sum(p <= alpha for p in found) <= binom.ppf(0.999, runs, alpha)
    assert min(found) < 0.2


def planted():
    graph = nx.gnm_random_graph(60, 120, 1)
    graph.add_edges_from(itertools.combinations(range(6), 2))
    return graph


def test_only_unsettled_rows_are_resolved_and_the_others_keep_their_p():
    metrics = "triangles,assortativity,components"
    plain, resolved = (
        nullnet.test(planted(), metrics, None, 199, 1, min_p=p) for p in (None, 1e-8)
    )
    assert [row.p_is_resolved for row in resolved.values()] == [
        row.p_is_bound for row in plain.values()
    ]
    assert resolved["triangles"].p < plain["triangles"].p / 3
    assert resolved["components"].p == plain["components"].p


def test_threads_shards_and_resuming_give_the_same_p(tmp_path):
    options = {"sets": {i: range(i, i + 6) for i in range(0, 30, 3)}, "seed": 1, "min_p": 1e-5}
    whole = nullnet.test(planted(), samples=199, threads=1, **options)
    assert whole["set-edges/0"].p_is_resolved
    assert nullnet.test(planted(), samples=199, threads=2, **options) == whole
    with ThreadPoolExecutor(2) as pool:
        assert nullnet.test(planted(), samples=199, executor=pool, shards=3, **options) == whole
    nullnet.test(planted(), samples=50, save=tmp_path / "run.json", **options)
    assert (
        nullnet.test(planted(), samples=199, resume=tmp_path / "run.json", sets=options["sets"])
        == whole
    )


@pytest.mark.release_only
@pytest.mark.parametrize(
    ("null", "metric", "options"),
    [
        ("degree", "transitivity", {}),
        ("degree", "clustering", {"giant": True, "tail": "abs"}),
        ("connected", "triangles", {}),
        ("joint-degree", "triangles", {}),
        ("blocks", "triangles", {"k": 2}),
        ("strength", "weighted-clustering", {"steps": 50}),
        ("margins", "triangles", {}),
        ("weights", "weighted-clustering", {}),
        ("labels", "attribute-assortativity", {}),
        ("degree", "shared/0/1", {"per_pair": True}),
    ],
)
def test_every_kind_of_chain_agrees_with_many_samples(null, metric, options):
    graph = nx.connected_watts_strogatz_graph(30, 4, 0.45, seed=3)
    graph.add_edges_from((u, v) for u in (0, 1) for v in (9, 14, 20))
    triangles = nx.triangles(graph)
    nx.set_edge_attributes(
        graph, {(u, v): 1 + (min(triangles[u], triangles[v]) > 1) for u, v in graph.edges}, "weight"
    )
    nx.set_node_attributes(graph, {v: "ab"[v < 15] for v in graph}, "side")
    options = {"tail": "high", **options}
    many = nullnet.test(graph, metric, null, 40000, 1, **options)[metric]
    split = nullnet.test(graph, metric, null, 3, 1, min_p=1e-6, **options)[metric]
    assert split.p_is_resolved
    assert split.p < 3 * many.p
    assert split.p > many.p / 3 or many.p < 5e-4


def test_a_null_without_steps_is_refused():
    with pytest.raises(ValueError, match="draws each graph afresh"):
        nullnet.test(planted(), null="gnm", min_p=1e-6)
