"""Two networks on the same nodes."""

import itertools
import resource
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from harness import DATA, needs_data, run, run_limited
from scipy.stats import chisquare

import nullnet

FIRST, SECOND = nx.gnm_random_graph(30, 80, 1), nx.gnm_random_graph(30, 90, 2)


def twin(first, second, nodes):
    cells = ~np.eye(len(nodes), dtype=bool)
    a, b = (nx.to_numpy_array(own, nodes)[cells] for own in (first, second))
    shared = np.sum((a != 0) & (b != 0)) / (1 if first.is_directed() else 2)
    return {"graph-correlation": np.corrcoef(a, b)[0, 1], "shared-edges": shared}


def weighted(graph, seed):
    graph, random = graph.copy(), np.random.default_rng(seed)
    nx.set_edge_attributes(graph, {edge: random.normal() for edge in graph.edges}, "weight")
    return graph


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (FIRST, SECOND),
        (weighted(FIRST, 1), weighted(SECOND, 2)),
        (FIRST, nx.relabel_nodes(SECOND, lambda node: 34 - node)),
        (nx.gnm_random_graph(30, 200, 1, True), nx.gnm_random_graph(25, 200, 2, True)),
        (nx.gnm_random_graph(30, 200, 1, True), weighted(SECOND, 1)),
    ],
)
def test_metrics_match_their_twins_on_the_common_nodes(first, second):
    expected = twin(first, second, [node for node in first if node in second])
    assert dict(nullnet.measure(first, against=second)) == pytest.approx(expected)


def test_giant_components_are_compared_where_they_overlap():
    graphs = nx.gnm_random_graph(60, 55, 1), nx.gnm_random_graph(60, 55, 2)
    giants = [max(nx.connected_components(own), key=len) for own in graphs]
    expected = twin(*graphs, sorted(giants[0] & giants[1]))
    assert dict(nullnet.measure(graphs[0], against=graphs[1], giant=True)) == pytest.approx(
        expected
    )


def test_two_modes_are_matched_whichever_is_the_rows():
    a, b = (np.random.default_rng(seed).poisson(1, (6, 9)) for seed in (1, 2))
    frames = [pd.DataFrame(own, [*"abcdef"], [*"rstuvwxyz"]) for own in (a, b)]
    for second in (frames[1], frames[1].T):
        assert nullnet.measure(frames[0], against=second)["graph-correlation"] == pytest.approx(
            np.corrcoef(a.flat, b.flat)[0, 1]
        )


def test_relabel_follows_the_enumerated_law_and_a_biased_shuffle_does_not():
    first, second = (
        weighted(nx.gnm_random_graph(5, 6, 1), 1),
        weighted(nx.gnm_random_graph(5, 7, 2), 2),
    )

    def value_at(order):
        return round(
            twin(nx.relabel_nodes(first, dict(enumerate(order))), second, range(5))[
                "graph-correlation"
            ],
            9,
        )

    values = {order: value_at(order) for order in itertools.permutations(range(5))}
    law = Counter(values.values())

    def fit(drawn):
        counts = Counter(drawn)
        return chisquare(
            [counts[key] for key in law], [len(drawn) * own / 120 for own in law.values()]
        ).pvalue

    def naive_shuffle(random):
        order = [*range(5)]
        for i, other in enumerate(random.integers(5, size=5)):
            order[i], order[other] = order[other], order[i]
        return tuple(order)

    result = nullnet.test(first, against=second, samples=20000, seed=1)
    assert fit(result["graph-correlation"].values.round(9).tolist()) > 1e-3
    random = np.random.default_rng(1)
    assert fit([values[naive_shuffle(random)] for _ in range(20000)]) < 1e-6


def test_degree_asks_for_more_than_the_degrees_force():
    hubs = nx.barabasi_albert_graph(200, 3, 1)
    rewired = nx.double_edge_swap(hubs.copy(), 20000, 10**6, 1)
    result = nullnet.test(hubs, "shared-edges", "relabel,degree", seed=1, against=rewired)
    assert [row.verdict for row in result.values()] == ["significantly high", "not significant"]


def test_differing_nodes_are_described():
    notes = " ".join(
        nullnet.test(FIRST, against=nx.relabel_nodes(SECOND, {0: "x", 1: "y"}), seed=1).notes
    )
    assert "2 nodes, such as '0', are only in the first" in notes
    assert "2 nodes, such as 'x', are only in the second. They are compared on the 28" in notes


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        (
            FIRST,
            nx.relabel_nodes(SECOND, "n{}".format),
            "only 0 nodes in common.*like '0'.*like 'n0'",
        ),
        (FIRST, nx.relabel_nodes(SECOND, lambda node: node + 1), "numbers its nodes from 0"),
        (nx.to_numpy_array(FIRST), nx.to_numpy_array(SECOND)[1:, 1:], "without names"),
        (FIRST, nx.gnm_random_graph(30, 50, 1, True), "read them alike"),
    ],
)
def test_networks_that_cannot_be_matched_are_refused(first, second, words):
    with pytest.raises(ValueError, match=words):
        nullnet.test(first, against=second)


def test_a_file_and_an_array_without_names_go_by_position(tmp_path):
    np.savetxt(tmp_path / "second.txt", nx.to_numpy_array(SECOND), "%d")
    measured = nullnet.measure(nx.to_numpy_array(FIRST), against=tmp_path / "second.txt")
    assert dict(measured) == pytest.approx(twin(FIRST, SECOND, range(30)))


def test_shards_and_resuming(tmp_path):
    whole = nullnet.test(FIRST, against=SECOND, seed=1)
    with ProcessPoolExecutor(2) as pool:
        assert nullnet.test(FIRST, against=SECOND, seed=1, executor=pool, shards=2) == whole
    nullnet.test(FIRST, against=SECOND, seed=1, samples=99, save=tmp_path / "run.json")
    with pytest.raises(ValueError, match="not the run that was saved"):
        nullnet.test(FIRST, against=FIRST, resume=tmp_path / "run.json")
    assert nullnet.test(FIRST, against=SECOND, samples=999, resume=tmp_path / "run.json") == whole


@pytest.mark.release_only
def test_a_million_edges_need_no_dense_matrix(tmp_path):
    for seed in (1, 2):
        run(
            "generate",
            "gnm",
            "--nodes",
            300000,
            "--edges",
            10**6,
            "--seed",
            seed,
            "--output",
            tmp_path / f"{seed}.txt",
        )
    options = "--against", tmp_path / "2.txt", "--samples", 9, "--threads", 1
    assert (
        "shared-edges"
        in run_limited(resource.RLIMIT_DATA, 400 << 20, "test", tmp_path / "1.txt", *options).stdout
    )


@needs_data
def test_colemans_friendships():
    fall, spring = (DATA / "studies" / f"coleman_{season}.csv" for season in ("fall", "spring"))
    row = nullnet.test(fall, against=spring, seed=1)["graph-correlation"]
    assert row.observed == pytest.approx(0.53127, abs=1e-5)
    assert (row.mean, row.sd) == pytest.approx((0, 0.0145), abs=0.0012)


def test_a_list_of_edges_is_not_taken_as_undirected_beside_a_digraph():
    arcs = [(0, 1), (1, 2), (2, 0), (2, 3)]
    with pytest.raises(ValueError, match="read them alike"):
        nullnet.measure(nx.DiGraph(arcs), against=arcs)
    assert nullnet.measure(nx.DiGraph(arcs), against=nx.Graph(arcs))["shared-edges"] == 4
