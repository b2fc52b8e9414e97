"""Graphs in and out, in each library's type."""

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from harness import EXAMPLE
from scipy import sparse

import nullnet

KARATE = nx.karate_club_graph()
MATRIX = nx.to_numpy_array(KARATE, weight=None)
FORMS = {
    "networkx": (KARATE, lambda g: g),
    "igraph": (igraph.Graph.Famous("Zachary"), lambda g: g.to_networkx()),
    "matrix": (MATRIX, nx.from_numpy_array),
    "rows": (MATRIX.tolist(), lambda rows: nx.from_numpy_array(np.array(rows))),
    "csr": (sparse.csr_matrix(MATRIX), nx.from_scipy_sparse_array),
    "coo": (sparse.coo_array(MATRIX), nx.from_scipy_sparse_array),
    "edges": (np.array(KARATE.edges), nx.from_edgelist),
    "table": (
        pd.DataFrame(KARATE.edges, columns=["From", "To"]),
        lambda table: nx.from_pandas_edgelist(table, "From", "To"),
    ),
    "labelled matrix": (nx.to_pandas_adjacency(KARATE), nx.from_pandas_adjacency),
}


@pytest.mark.parametrize(("graph", "to_networkx"), FORMS.values(), ids=FORMS)
def test_every_type_gives_the_same_numbers_and_comes_back(graph, to_networkx):
    assert nullnet.test(graph, samples=19, seed=1) == nullnet.test(
        list(KARATE.edges), samples=19, seed=1
    )
    drawn = next(nullnet.sample(graph, seed=1))
    assert type(drawn) is type(graph)
    assert dict(to_networkx(drawn).degree) == dict(KARATE.degree)
    assert set(map(frozenset, to_networkx(drawn).edges)) != set(map(frozenset, KARATE.edges))


def test_nodes_keep_their_own_objects():
    graph = nx.Graph([((0, 1), 1), (1, "1"), ("1", (0, 1)), ("1", 2.5), ("x", "y")])
    graph.add_node("alone", colour="red")
    assert list(next(nullnet.sample(graph, "gnm")).nodes(data=True)) == list(graph.nodes(data=True))
    assert set(nullnet.read(graph, giant=True).nodes) == {(0, 1), 1, "1", 2.5}
    assert nullnet.fit_blocks(graph, 2).labels.keys() == set(graph)


def test_ids_are_not_taken_for_indices():
    assert nullnet.read(np.array([[1, 2], [2, 3], [3, 1]])).nodes == [1, 2, 3]
    assert nullnet.read(np.array([[-5, 10**12], [7, -5], [7, 8]])).nodes == [7, 8, 10**12, -5]


def test_a_table_equals_its_file():
    table = pd.read_csv(EXAMPLE, sep=" ", comment="#", names=["a", "b"])
    assert nullnet.test(table, seed=2) == nullnet.test(EXAMPLE, seed=2)


def test_directions_weights_and_loops():
    graph = nx.MultiDiGraph([(0, 1, {"weight": 2}), (0, 1, {"weight": 3}), (1, 2), (2, 0), (2, 2)])
    described = nullnet.measure(graph, "edges").graph
    assert [described[key] for key in ("directed", "loops_dropped", "repeats_merged")] == [
        True,
        1,
        1,
    ]
    assert nullnet.read(graph).to_numpy().tolist() == [[0, 5, 0], [0, 0, 1], [1, 0, 0]]
    assert nullnet.read(nullnet.read(graph).to_scipy()).directed
    assert not nullnet.read(graph, undirected=True).directed
    assert sorted(next(nullnet.sample(graph, "weights")).edges.data("weight"))[0][:2] == (0, 1)


def test_two_modes():
    women = nx.davis_southern_women_graph()
    table = nullnet.read(women).to_numpy()
    edges = pd.DataFrame(np.argwhere(table))
    forms = [women, nullnet.read(women).to_igraph(), table, sparse.csr_array(table)]
    values = {nullnet.measure(form, "nodf")["nodf"] for form in forms}
    assert values == {nullnet.measure(edges, "nodf", bipartite=True)["nodf"]}
    drawn = next(nullnet.sample(table, seed=1))
    assert (drawn.sum(0) == table.sum(0)).all() and (drawn != table).any()
    assert next(nullnet.sample(edges, bipartite=True))[1].value_counts().sum() == table.sum()


def test_attributes():
    clubs = nx.get_node_attributes(KARATE, "club")
    expected = nx.attribute_assortativity_coefficient(KARATE, "club")
    for graph, options in [(KARATE, {}), (MATRIX, {"attributes": {"club": clubs}})]:
        result = nullnet.test(graph, null="labels", samples=9, **options)
        assert result["attribute-assortativity"].observed == pytest.approx(expected)
    shuffled = nx.get_node_attributes(next(nullnet.sample(KARATE, "labels", seed=1)), "club")
    assert shuffled != clubs and sorted(shuffled.values()) == sorted(clubs.values())


def test_files(tmp_path):
    nullnet.write(KARATE, tmp_path / "karate.graphml")
    graph = nullnet.read(tmp_path / "karate.graphml").to_networkx()
    assert graph.nodes["0"] == {"club": "Mr. Hi"} and graph.edges["0", "1"] == {"weight": 4}
    with pytest.warns(UserWarning, match="ttribute"):
        nullnet.write(KARATE, tmp_path / "karate.txt")


@pytest.mark.parametrize(
    ("graph", "error", "words"),
    [
        ("missing.txt", FileNotFoundError, "missing.txt"),
        (42, TypeError, "not int"),
        (np.ones((2, 3, 3)), ValueError, "two dimensions"),
        (np.array([[0, np.nan], [np.nan, 0]]), ValueError, "missing"),
        (pd.DataFrame({"source": ["a", None], "target": ["b", "c"]}), ValueError, "missing"),
        (nx.Graph([("a\0b", "c")]), ValueError, "NUL"),
        (nullnet.Graph("ab", np.array([[0, 2]])), ValueError, "beyond"),
    ],
)
def test_bad_graphs(graph, error, words):
    with pytest.raises(error, match=words):
        nullnet.measure(graph)
