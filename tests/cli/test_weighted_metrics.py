"""Metrics of weights against their reference packages, on random networks and on real ones.

scripts/record_references.py records what bctpy, vegan and bipartite give.
"""

import json
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
import twins
from harness import DATA, ROOT, by_metric, measure, needs_data, run_json
from networkx.algorithms.assortativity.correlation import attribute_ac
from pytest import approx

RECORDS = json.loads((ROOT / "tests" / "data" / "references.json").read_text())
STUDIES = DATA / "studies"
CPUS = ["auto", "portable"]


def lines(cells):
    return "".join(f"{u} {v} {weight}\n" for u, v, weight in cells)


def rows_of(table):
    return "".join(",".join(map(str, row)) + "\n" for row in table)


def attributes(tmp_path, values):
    path = tmp_path / "traits.csv"
    path.write_text("node,trait\n" + "".join(f"{u},{value}\n" for u, value in enumerate(values)))
    return "--attributes", path, "--attribute", "trait"


def random_graph(seed, directed=False, least=1):
    random = np.random.default_rng(seed)
    graph = nx.gnp_random_graph(
        int(random.integers(8, 90)), random.uniform(0.03, 0.5), seed, directed
    )
    graph.add_edges_from((u, u + 1) for u in range(0, len(graph) - 1, 2))
    graph.remove_nodes_from([*nx.isolates(graph)])
    for u, v in graph.edges:
        graph[u][v]["weight"] = round(random.uniform(least, 9), 3)
    return graph, lines(graph.edges(data="weight"))


@pytest.mark.parametrize("cpu", CPUS)
@pytest.mark.parametrize("record", [record for record in RECORDS if "cells" in record])
def test_as_the_brain_connectivity_toolbox(record, cpu, tmp_path):
    text, values = lines(record["cells"]), dict(record["values"])
    nodes = len(values["weighted-clustering"])
    if "by thirds" in values:
        thirds = attributes(tmp_path, ["abc"[node % 3] for node in range(nodes)])
        found = measure("-", "weighted-modularity", *thirds, text=text)
        assert [*found.values()] == approx([values.pop("by thirds")])
    metrics = ",".join({name.split("/")[0] for name in values})
    found = measure("-", metrics, "--cpu", cpu, "--seed", 1, text=text)
    searched = values.pop("weighted-modularity")
    assert searched - 0.02 < found["weighted-modularity"] < searched + 0.03
    for name, value in values.items():
        assert found[name] == approx(np.mean(value), rel=1e-9, abs=1e-12), name
        if isinstance(value, list):
            each = measure("-", name, "--per-node", "--cpu", cpu, text=text)
            assert [each[f"{name}/{node}"] for node in range(nodes)] == approx(value), name


@pytest.mark.parametrize("record", [record for record in RECORDS if "table" in record])
def test_as_vegan_and_bipartite(record):
    values = record["values"]
    options = ("--bipartite", "--format", "matrix", "--seed", 1)
    found = measure("-", ",".join(values), *options, text=rows_of(record["table"]))
    assert found["h2"] == approx(values["h2"], abs=0.02)
    assert found["weighted-nodf"] == approx(values["weighted-nodf"])
    assert found["barber-modularity"] == approx(values["barber-modularity"], abs=0.01)


@pytest.mark.parametrize("seed", range(6))
def test_barber_modularity_is_the_greatest_of_all_partitions(seed):
    table = np.random.default_rng(seed).integers(1, 9, (3, 4)) ** 2
    excess = table / table.sum() - np.outer(table.sum(1), table.sum(0)) / table.sum() ** 2
    best = max(excess[np.equal.outer(p[:3], p[3:])].sum() for p in twins.partitions(7))
    options = ("--bipartite", "--format", "matrix", "--seed", 1)
    assert measure("-", "barber-modularity", *options, text=rows_of(table)) == approx(
        {"barber-modularity": best}
    )


@pytest.mark.parametrize("seed", range(12))
def test_paths_and_mixing_as_networkx(seed, tmp_path):
    graph, text = random_graph(seed, directed := seed % 2 == 1)
    kind, nodes = ["--directed"] * directed, len(graph)
    lengths = nx.all_pairs_dijkstra_path_length(graph, weight=lambda u, v, e: 1 / e["weight"])
    distances = np.array([d for _, reached in lengths for d in reached.values() if d > 0])
    assert measure("-", "weighted-path-length,weighted-efficiency", *kind, text=text) == approx(
        {
            "weighted-path-length": distances.mean(),
            "weighted-efficiency": (1 / distances).sum() / nodes / (nodes - 1),
        }
    )
    matrix, labels = nx.to_numpy_array(graph, range(nodes)), np.arange(nodes) % 3
    members, groups = np.eye(3)[labels], [np.flatnonzero(labels == label) for label in range(3)]
    metrics = "weighted-modularity,weighted-attribute-assortativity"
    found = measure(
        "-", metrics, *kind, *attributes(tmp_path, np.array([*"abc"])[labels]), text=text
    )
    expected = nx.community.modularity(graph, groups), attribute_ac(members.T @ matrix @ members)
    assert [*found.values()] == approx(expected)
    sizes, ends = np.sqrt(np.arange(nodes)), np.nonzero(matrix)
    spread = np.cov(sizes[ends[0]], sizes[ends[1]], aweights=matrix[ends])
    found = measure(
        "-", "weighted-numeric-assortativity", *kind, *attributes(tmp_path, sizes), text=text
    )
    assert [*found.values()] == approx([spread[0, 1] / np.sqrt(spread[0, 0] * spread[1, 1])])


@pytest.mark.parametrize("seed", range(6))
def test_balance_counts_triangles(seed):
    graph, text = random_graph(seed, least=-6)
    signs = np.sign(nx.to_numpy_array(graph, range(len(graph))))
    balanced = [
        signs[u, v] * signs[v, w] * signs[u, w] > 0
        for u in graph
        for v, w in combinations(graph[u], 2)
        if signs[v, w]
    ]
    assert {*measure("-", "weighted-small-world", text=text).values()} == {None}
    assert measure("-", "balance", text=text) == approx({"balance": np.mean(balanced)})


def test_weighted_small_world_and_rich_club_read_like_the_binary_ones():
    metrics = "weighted-small-world,weighted-rich-club,weighted-clustering,weighted-path-length"
    options = ("--null", "strength", "--metric", metrics, "--samples", 39, "--seed", 1)
    rows = by_metric(run_json("test", "-", *options, text=random_graph(2)[1]))
    clustering, paths = (rows[f"weighted-{name}"] for name in ("clustering", "path-length"))
    sigma = clustering["observed"] / clustering["mean"] / (paths["observed"] / paths["mean"])
    assert rows["weighted-small-world/sigma"]["observed"] == approx(sigma, rel=0.01)
    clubs = [row for name, row in rows.items() if "rich-club" in name and row["ratio"]]
    assert len(clubs) > 5
    assert [row["ratio"] for row in clubs] == approx([r["observed"] / r["mean"] for r in clubs])


@needs_data
def test_the_figures_of_real_studies():
    connectome = {
        "weighted-clustering": 0.2830464002,
        "weighted-transitivity": 0.2540630049,
        "weighted-path-length": 3.3159636094,
        "weighted-efficiency": 0.3432977851,
        "local-efficiency": 0.7431168522,
        "weighted-local-efficiency": 0.4180466780,
    }
    found = measure(
        STUDIES / "sc_weighted.npy", ",".join([*connectome, "weighted-modularity"]), "--seed", 1
    )
    assert found.pop("weighted-modularity") == approx(0.381, abs=0.006)
    assert found == approx(connectome, abs=1e-9)
    signed = DATA / "networks" / "connectome_1000FC_AveragedMatrix.txt.gz"
    assert measure(signed, "balance")["balance"] == approx(0.642, abs=5e-4)
    webs = {"Safariland": (0.85373, 11.6064, 0.4301), "memmott1999": (0.27091, 27.0311, 0.3031)}
    for name, values in webs.items():
        found = measure(STUDIES / f"{name}.csv", "h2,weighted-nodf,barber-modularity", "--seed", 1)
        assert [*found.values()] == approx(values, abs=0.002)
