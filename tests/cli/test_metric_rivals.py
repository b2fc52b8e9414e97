"""The published metrics against igraph, networkx and vegan, on real networks."""

import random

import igraph
import networkx as nx
import numpy as np
import pytest
from harness import DATA, by_metric, contents, measure, needs_data, run_json
from pytest import approx
from scipy.sparse.linalg import eigs

pytestmark = needs_data
NETWORKS = DATA / "networks"
UNDIRECTED = ["karate.gml", "football.gml", "netscience.gml", "polblogs_olhede_wolfe.txt"]
DIRECTED = ["celegansneural.gml", "foodweb-baydry.konect"]
ECOLI = [NETWORKS / "coliInterNoAutoRegVec.txt", "--directed", "--columns", "2,1"]


def load(name):
    read = contents(None, source=NETWORKS / name)
    graph = nx.DiGraph() if read["directed"] else nx.Graph()
    graph.add_nodes_from(read["nodes"])
    graph.add_edges_from(map(tuple, read["edges"]))
    return graph, igraph.Graph.from_networkx(graph)


@pytest.mark.parametrize("name", UNDIRECTED + DIRECTED)
def test_node_by_node(name):
    graph, rival = load(name)
    clustering = nx.clustering(graph)
    expected = {
        "clustering": [clustering[node] for node in graph],
        "closeness": rival.harmonic_centrality(mode="in"),
        "betweenness": rival.betweenness(),
        "k-core": rival.coreness(),
    }
    found = measure(NETWORKS / name, ",".join(expected), "--per-node")
    for metric, values in expected.items():
        assert [found[f"{metric}/{node}"] for node in graph] == approx(values, rel=1e-9)


@pytest.mark.parametrize("name", UNDIRECTED + DIRECTED)
def test_whole_graph(name):
    graph, rival = load(name)
    expected = {
        "path-length": rival.average_path_length(),
        "diameter": rival.diameter(),
        "assortativity": rival.assortativity_degree(),
        "degree-variance": np.var(rival.degree()),
        "eigenvalue": eigs(rival.get_adjacency_sparse().astype(float), 1, which="LR")[0][0].real,
    }
    if not graph.is_directed():
        clubs = nx.rich_club_coefficient(graph, normalized=False)
        expected |= {f"rich-club/{degree}": value for degree, value in clubs.items()}
    metrics = ",".join({metric.split("/")[0] for metric in expected})
    assert measure(NETWORKS / name, metrics) == approx(expected, rel=1e-9)


@pytest.mark.parametrize("name", DIRECTED)
def test_directed_motifs(name):
    graph, rival = load(name)
    found = measure(NETWORKS / name, "triads,motifs4")
    assert all(found[f"triads/{t}"] == count for t, count in nx.triadic_census(graph).items())
    counts = [count for count in rival.motifs_randesu(4) if count == count]
    assert sorted(v for k, v in found.items() if k.startswith("motifs4")) == sorted(counts)


@pytest.mark.parametrize("name", UNDIRECTED[:3] + ["jazz.graph"])
def test_graphlets(name):
    counts = load(name)[1].motifs_randesu(4)
    classes = {"star": 4, "path": 6, "paw": 7, "cycle": 8, "diamond": 9, "clique": 10}
    expected = {f"graphlets4/{shape}": counts[index] for shape, index in classes.items()}
    assert measure(NETWORKS / name, "graphlets4") == expected


@pytest.mark.parametrize("name", UNDIRECTED + ["power.gml.gz", "CA-GrQc.txt.gz"])
def test_leiden_is_as_good_as_igraphs(name):
    rival = load(name)[1]
    random.seed(1)
    theirs = [rival.modularity(rival.community_leiden("modularity")) for _ in range(10)]
    ours = measure(NETWORKS / name, "modularity")["modularity"]
    assert np.mean(theirs) - 0.003 < ours < max(theirs) + 0.003


def test_modularity_of_the_conferences():
    rival = igraph.Graph.Read_GML(str(NETWORKS / "football.gml")).simplify()
    found = measure(NETWORKS / "football.gml", "modularity", "--attribute", "value")
    assert found["modularity"] == approx(rival.modularity([int(v) for v in rival.vs["value"]]))


def test_ecoli_motifs():
    metrics = "triads/feed-forward-loop,motifs4/bi-fan"
    rows = by_metric(run_json("test", *ECOLI, "--metric", metrics, "--seed", 1))
    loops, fans = rows["triads/030T"], rows["motifs4/bi-fan"]
    assert (loops["observed"], fans["observed"]) == (40, 203)
    assert (loops["mean"], loops["sd"]) == approx((7.3, 2.9), abs=0.5)
    assert loops["alias"] == "feed-forward-loop"
    assert run_json("hom", "bi-fan", *ECOLI, "--induced")["count"] == "203"


def test_ecoli_motifs_stand_out_in_a_whole_census():
    rows = by_metric(run_json("test", *ECOLI, "--metric", "triads,motifs4", "--seed", 1))
    assert (
        rows["triads/030T"]["verdict"] == rows["motifs4/bi-fan"]["verdict"] == "significantly high"
    )
    profile = [row["profile"] for name, row in rows.items() if name.startswith("triads")]
    assert profile[:3] == [None] * 3
    assert np.linalg.norm(profile[3:]) == approx(1)


@pytest.mark.release_only
def test_finch_p_value():
    options = ["--metric", "s2", "--tail", "high", "--samples", 200000, "--seed", 1]
    row = run_json("test", NETWORKS / "finches.csv", *options)["results"][0]
    assert row["observed"] == approx(53.1154, abs=1e-4)
    assert 0.0003 < row["p"] < 0.0006


@pytest.mark.parametrize(
    ("name", "nodf", "c_score"),
    [
        ("finches.csv", 76.58752721837, 4.269230769231),
        ("M_PL_001.csv", 14.46345256327, 8.375841584158),
    ],
)
def test_two_mode_as_vegan_gives_them(name, nodf, c_score):
    """From nestednodf and nestedchecker of the transposed table, in vegan 2.7."""
    found = measure(NETWORKS / name, "nodf,c-score")
    assert found == approx({"nodf": nodf, "c-score": c_score}, rel=1e-9)


def test_four_cycles_of_the_power_grid():
    assert run_json("hom", "C4", NETWORKS / "power.gml.gz", "--subgraphs")["count"] == "979"
