"""Vector metrics in a test: corrections, ratios, small worlds and nodes."""

import json

import networkx as nx
import numpy as np
import pytest
from harness import EXAMPLE, by_metric, edge_lines, lines_of, measure, run, run_json
from pytest import approx
from scipy.stats import rankdata


def rows_of(source, metrics, *options, text=None):
    return by_metric(
        run_json("test", source, "--metric", metrics, "--seed", 1, *options, text=text)
    )


def test_rich_club_over_few_graphs():
    rows = rows_of("-", "rich-club", "--sampler", "exact", text=edge_lines("01 02 03 14 15 67"))
    assert (rows["rich-club/1"]["ratio"], rows["rich-club/1"]["p_high"]) == approx((11 / 9, 9 / 11))


def test_rich_club_boundary():
    found = measure("-", "rich-club", text=edge_lines("01 02 03 45 46 47"))
    assert found == approx({"rich-club/0": 3 / 14, "rich-club/1": 0, "rich-club/2": 0})


def test_modularity_of_two_triangles(tmp_path):
    (tmp_path / "g.csv").write_text("node,side\n0,a\n1,a\n2,a\n3,b\n4,b\n5,a\n")
    text = edge_lines("01 12 02 34 45 35 23")
    assert measure("-", "modularity", text=text) == approx({"modularity": 5 / 14})
    given = measure("-", "modularity", "--attributes", tmp_path / "g.csv", text=text)
    assert given == approx({"modularity": 4 / 7 - (9**2 + 5**2) / 14**2})


def test_the_max_statistic_is_that_of_the_samples():
    samples, names = 99, list(measure(EXAMPLE, "graphlets4"))
    text = lines_of(nx.watts_strogatz_graph(30, 4, 0.75, seed=2))
    options = ("--samples", samples, "--steps", 10)
    drawn = run("sample", "-", *options, "--seed", 1, text=text).stdout.splitlines()
    graphs = [text, *(lines_of(nx.Graph(json.loads(line)["edges"])) for line in drawn)]
    counts = np.array([[*measure("-", "graphlets4", text=graph).values()] for graph in graphs])
    names = [name for name, sd in zip(names, counts.std(0), strict=True) if sd > 0]
    counts = counts[:, counts.std(0) > 0]
    z = abs(counts - counts.mean(0)) / np.maximum(counts.std(0), 1)
    rows, p = rows_of("-", "graphlets4", *options, text=text), 0
    order = np.argsort(-z[0])
    for rank, column in enumerate(order):
        p = max(p, np.mean(z[:, order[rank:]].max(1) >= z[0, column] - 1e-9))
        assert rows[names[column]]["p_adjusted"] == approx(max(p, rows[names[column]]["p"]))


@pytest.mark.release_only
@pytest.mark.parametrize(
    ("metrics", "null"), [("triads,reciprocity", "degree"), ("rich-club", "gnm")]
)
def test_a_family_errs_no_more_often_than_alpha(metrics, null):
    wrong, trials = 0, 300
    for seed in range(trials):
        text = lines_of(nx.gnm_random_graph(12, 45, seed=seed, directed=True))
        options = ["--directed", "--null", null, "--samples", 99, "--alpha", 0.2, "--seed", seed]
        rows = rows_of("-", metrics, *options, text=text).values()
        wrong += any(row["verdict"].startswith("significantly") for row in rows)
    assert 0.02 < wrong / trials < 0.25


def test_small_world_indices_span_lattice_to_random():
    def indices(rewired):
        text = lines_of(nx.connected_watts_strogatz_graph(300, 10, rewired, seed=1))
        rows = rows_of("-", "small-world", "--samples", 99, text=text)
        return {name.split("/")[1]: row for name, row in rows.items()}

    lattice, small, random = indices(0), indices(0.05), indices(1)
    omegas = [rows["omega"]["observed"] for rows in (lattice, small, random)]
    assert omegas == approx([-0.82, -0.15, 0.95], abs=0.1)
    assert random["sigma"]["observed_low"] < 1 < random["sigma"]["observed_high"]
    sigma, clustering, length = small["sigma"], small["clustering"], small["path-length"]
    assert sigma["observed"] == approx(clustering["ratio"] / length["ratio"])
    assert 5 < sigma["observed_low"] < sigma["observed"] < sigma["observed_high"]
    assert small["random-clustering"]["observed"] == approx(10 / 299)
    assert small["random-path-length"]["observed"] == approx(np.log(300) / np.log(10))
    assert small["lattice-clustering"]["observed"] == approx(lattice["clustering"]["observed"])


def test_small_world_copes_with_disconnected_samples():
    text = lines_of(nx.disjoint_union_all([nx.complete_graph(3)] * 6 + [nx.path_graph(2)] * 4))
    rows = rows_of("-", "small-world", "--null", "gnm", text=text)
    assert rows["small-world/sigma"]["samples"] == 999
    assert rows["small-world/sigma"]["observed_low"] > 1
    assert "interval from" in run("test", "-", "--metric", "small-world", text=text).stdout


def test_false_discoveries_are_controlled_among_nodes():
    graph = nx.gnm_random_graph(60, 150, seed=3)
    graph.add_edges_from(nx.complete_graph(range(60, 68)).edges)
    rows = rows_of(
        "-",
        "clustering",
        "--per-node",
        "--tail",
        "high",
        "--correction",
        "fdr",
        text=lines_of(graph),
    )
    rows = [row for row in rows.values() if row["verdict"] != "same in every sample"]
    p = np.array([row["p"] for row in rows])
    steps = p * len(p) / rankdata(p, "max")
    assert [row["p_adjusted"] for row in rows] == approx([min(1, *steps[p >= own]) for own in p])
    found = {int(row["node"]) for row in rows if row["verdict"] == "significantly high"}
    assert found == set(range(60, 68))


def test_per_node_defaults_and_refusals():
    rows = run_json("test", EXAMPLE, "--per-node", "--samples", 9)["results"]
    assert len(rows) == 3 * 49
    assert {row["metric"].split("/")[0] for row in rows} == {
        "clustering",
        "closeness",
        "betweenness",
    }
    assert "choose from" in run("test", EXAMPLE, "--per-node", "--metric", "edges", status=2).stderr


def test_one_part_can_be_picked():
    whole = measure(EXAMPLE, "graphlets4")
    assert measure(EXAMPLE, "graphlets4/paw") == {"graphlets4/paw": whole["graphlets4/paw"]}
    assert "diamond" in run("measure", EXAMPLE, "--metric", "graphlets4/kite", status=2).stderr


@pytest.mark.parametrize("kind", ["--undirected", "--directed"])
def test_threads_do_not_change_the_new_metrics(kind):
    text = lines_of(nx.gnm_random_graph(300, 4200, seed=1))
    metrics = "modularity,betweenness,eigenvalue,k-core,rich-club,small-world,hom-density"
    options = [
        "test",
        "-",
        kind,
        "--metric",
        metrics,
        "--size",
        3,
        "--samples",
        4,
        "--seed",
        1,
        "--csv",
    ]
    one, two = (run(*options, "--threads", threads, text=text).stdout for threads in (1, 2))
    assert one == two
