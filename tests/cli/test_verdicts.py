"""Inputs on which a test once gave a false or misleading verdict."""

import csv
import json

import networkx as nx
import numpy as np
import pytest
from harness import DATA, EXAMPLE, by_metric, lines_of, needs_data, run, run_json
from pytest import approx

STUDIES = DATA / "studies"


def matrix_text(matrix, spelling="%.6g"):
    return "".join(",".join(spelling % cell for cell in row) + "\n" for row in matrix)


def noise(nodes=30, length=20, seed=0):
    return np.corrcoef(np.random.default_rng(seed).normal(size=(nodes, length)))


def rows_of(*arguments, text=None):
    return [*csv.DictReader(run(*arguments, "--csv", "--quiet", text=text).stdout.splitlines())]


def attribute_table(tmp_path, name, values):
    path = tmp_path / f"{name}.csv"
    path.write_text(f"node,{name}\n" + "".join(f"{k},{v}\n" for k, v in values.items()))
    return path


@pytest.mark.release_only
@pytest.mark.parametrize(
    "model",
    [
        ["configuration", "--nodes", 100, "--distribution", "binomial:0.2"],
        ["chung-lu", "--nodes", 1000, "--distribution", "power-law:2.5,2,60"],
    ],
)
def test_a_null_does_not_reject_its_own_generator(model):
    options = ["--null", model[0], "--metric", "path-length", "--samples", 39]
    rejected = 0
    for seed in range(20):
        text = run("generate", *model, "--seed", seed).stdout
        rejected += (
            run_json("test", "-", *options, "--seed", seed, text=text)["results"][0]["p"] <= 0.05
        )
    assert rejected <= 4


def test_configuration_is_degree_for_a_simple_network_however_it_is_listed():
    once = lines_of(nx.karate_club_graph())
    twice = once + "".join(" ".join(line.split()[::-1]) + "\n" for line in once.splitlines())
    for text in (once, twice):
        rows = run_json("test", "-", "--null", "degree,configuration,chung-lu", text=text)[
            "results"
        ]
        assert len({(row["metric"], row["mean"]) for row in rows}) == 4


def test_each_sample_has_its_own_giant_with_its_own_names(tmp_path):
    graph = nx.gnm_random_graph(60, 45, seed=1)
    graph.remove_nodes_from([*nx.isolates(graph)])
    table = attribute_table(tmp_path, "side", {v: "ab"[v % 2] for v in graph})
    options = ["-", "--giant", "--attributes", table, "--samples", 20, "--seed", 1]
    lines = run("sample", *options, text=lines_of(graph)).stdout.splitlines()
    giants = []
    for sample in map(json.loads, lines):
        giant = nx.Graph(sample["edges"])
        assert nx.is_connected(giant) and sorted(giant) == sorted(sample["nodes"])
        assert all(degree == graph.degree[int(v)] for v, degree in giant.degree)
        assert sample["attributes"]["side"] == ["ab"[int(v) % 2] for v in sample["nodes"]]
        nx.set_node_attributes(giant, {v: int(v) % 2 for v in giant}, "side")
        giants.append(giant)
    assert len({*map(len, giants)}) > 3
    metrics = "giant,attribute-assortativity"
    rows = run_json("test", *options, "--metric", metrics, text=lines_of(graph))["results"]
    assert [row["mean"] for row in rows] == approx(
        [
            np.mean([*map(len, giants)]),
            np.mean([nx.attribute_assortativity_coefficient(giant, "side") for giant in giants]),
        ]
    )
    by_node = run_json(
        "test", *options, "--per-node", "--metric", "betweenness", text=lines_of(graph)
    )
    for row in by_node["results"][:5]:
        holding = [giant for giant in giants if row["node"] in giant]
        values = [nx.betweenness_centrality(g, normalized=False)[row["node"]] for g in holding]
        assert (row["samples"], row["mean"]) == (len(holding), approx(np.mean(values)))


@pytest.mark.parametrize("spelling", ["%.17g", "%.6g", "%.3g", "%.2f"])
@pytest.mark.parametrize("diagonal", [0, 1])
def test_a_correlation_matrix_gets_the_null_spectrum(spelling, diagonal):
    matrix = noise()
    np.fill_diagonal(matrix, diagonal)
    result = run_json(
        "test", "-", "--density", 0.1, "--samples", 9, text=matrix_text(matrix, spelling)
    )
    assert [null["name"] for null in result["nulls"]] == ["spectrum"]
    assert "clustering" in by_metric(result)


def test_other_small_weights_are_not_taken_for_correlations():
    random = np.random.default_rng(1)
    full = np.triu(random.random((30, 30)), 1)
    for half in (full, 2 * full - np.triu(np.ones(30), 1), full / 100, (full < 0.2) * full / 10):
        text = matrix_text(half + half.T)
        assert run_json("test", "-", "--samples", 1, text=text)["nulls"][0]["name"] == "degree"
    refusal = run("test", "-", "--null", "spectrum", text=matrix_text(full + full.T), status=1)
    assert "whole correlation matrix" in refusal.stderr


@pytest.mark.parametrize("length", [15, 200])
@pytest.mark.parametrize("fold", [np.abs, np.square, lambda matrix: np.maximum(matrix, 0)])
def test_correlations_that_lost_their_signs_get_no_default_null(fold, length):
    options = ["test", "-", "--density", 0.1, "--samples", 9]
    text = matrix_text(fold(noise(length=length)))
    assert "lost their signs" in run(*options, text=text, status=1).stderr
    assert "cannot show" in rows_of(*options, "--null", "degree", text=text)[0]["caveat"]


@pytest.mark.parametrize("change", [np.triu, np.tril, lambda matrix: (1 + matrix) / 2])
def test_half_a_correlation_matrix_or_a_positive_one_gets_spectrum(change):
    result = run_json("test", "-", "--samples", 1, text=matrix_text(change(noise())))
    assert result["nulls"][0]["name"] == "spectrum"


@pytest.mark.parametrize("length", [12, 200])
def test_spectrum_keeps_the_eigenvalues_on_any_processor(length):
    matrix = noise(length=length)
    options = ["sample", "-", "--to", "jsonl", "--seed", 1]
    drawn = run(*options, text=matrix_text(matrix)).stdout
    assert run(*options, "--cpu", "portable", text=matrix_text(matrix)).stdout == drawn
    sample, rotated = json.loads(drawn), np.eye(30)
    tails, heads = np.array(sample["edges"], int).T - 1
    rotated[tails, heads] = rotated[heads, tails] = sample["weights"]
    assert np.linalg.eigvalsh(rotated) == approx(np.linalg.eigvalsh(matrix), abs=0.02)
    assert abs(np.corrcoef(rotated[tails, heads], matrix[tails, heads])[0, 1]) < 0.2


def test_a_rewiring_null_on_correlations_says_what_it_cannot_show():
    options = ["test", "-", "--density", 0.1, "--null", "degree,spectrum", "--samples", 9]
    for row in rows_of(*options, text=matrix_text(noise())):
        assert ("cannot show" in row["caveat"]) == (row["null"] == "degree")


@needs_data
def test_strength_keeps_the_strengths_of_a_table_of_counts():
    row = run_json("test", STUDIES / "Safariland.csv", "--null", "strength")["results"][0]
    assert row["strength_error"] < 0.01 and row["sd"] > 0


def test_strength_moves_the_signs_of_a_full_matrix():
    half = np.triu(np.random.default_rng(1).normal(size=(20, 20)), 1)
    options = ["sample", "-", "--null", "strength", "--to", "jsonl", "--seed", 1]
    sample = json.loads(run(*options, text=matrix_text(half + half.T)).stdout)
    matrix, data = np.zeros((20, 20)), half + half.T
    tails, heads = np.array(sample["edges"], int).T - 1
    matrix[tails, heads] = matrix[heads, tails] = sample["weights"]
    assert ((matrix < 0) != (data < 0)).mean() > 0.25
    assert ((matrix < 0).sum(0) == (data < 0).sum(0)).all()
    assert matrix.clip(0).sum(0) == approx(data.clip(0).sum(0), abs=0.5)


@pytest.mark.parametrize("null", ["joint-degree", "blocks", "strength"])
def test_the_run_length_depends_only_on_what_the_null_keeps(null, tmp_path):
    graph = nx.ring_of_cliques(12, 5)
    nx.set_edge_attributes(graph, {edge: 1 + i % 4 for i, edge in enumerate(graph.edges)}, "weight")
    text = "".join(f"{u} {v} {w}\n" for u, v, w in graph.edges(data="weight"))
    table = attribute_table(tmp_path, "half", {v: "ab"[v < 30] for v in graph})
    options = ["-", "--null", null, "--attributes", table, "--samples", 1, "--seed", 1]
    other = run("sample", *options, "--to", "csv", text=text).stdout
    first, second = (run_json("test", *options, text=own)["results"][0] for own in (text, other))
    assert first["observed"] != second["observed"]
    assert first["steps_per_edge"] == second["steps_per_edge"]


@pytest.mark.release_only
def test_the_highest_betweenness_is_never_estimated():
    ring = lines_of(nx.circulant_graph(5000, [1, 2, 3]))
    options = ["test", "-", "--metric", "betweenness-centralisation", "--samples", 3]
    row = run_json(*options, text=ring)["results"][0]
    assert (row["observed"], row["p_low"], row["estimate"]) == (0, 0.25, False)
    long_ring = lines_of(nx.cycle_graph(50000))
    assert "--sources all" in run(*options, text=long_ring, status=1).stderr


@needs_data
@pytest.mark.release_only
def test_an_estimate_shows_its_error_and_its_verdict_does_not_turn_on_the_sources():
    greek = next((DATA / "networks").glob("upc/Greek*"))
    options = ["test", greek, "--metric", "closeness", "--samples", 49, "--sources"]
    exact = run_json("measure", greek, "--metric", "closeness")["metrics"]["closeness"]
    for seed in (1, 2, 3):
        row = run_json(*options, 512, "--seed", seed)["results"][0]
        assert row["verdict"] == "significantly low" and row["z"] < -3
        assert abs(row["observed"] - exact) < 4 * row["observed_error"] < 0.005 * exact
    assert " error " in run(*options, 512).stdout


@pytest.mark.parametrize("directed", [False, True])
def test_an_estimate_beats_plain_scaling_and_knows_its_error(directed):
    graph = nx.barabasi_albert_graph(600, 2, seed=1)
    edges = [*graph.edges] + [edge[::-1] for edge in [*graph.edges][::2]] * directed
    text = "".join(f"{u} {v} {1 + (u * v) % 5}\n" for u, v in edges)
    metrics = ["path-length", "efficiency", "weighted-path-length", "betweenness"]
    options = ["measure", "-", "--metric", ",".join(metrics), *["--directed"] * directed]
    exact = run_json(*options, text=text)["metrics"]
    runs = [run_json(*options, "--sources", 64, "--seed", seed, text=text) for seed in range(20)]
    network = nx.DiGraph(edges) if directed else graph
    means = [np.mean([*own.values()]) for _, own in nx.all_pairs_shortest_path_length(network)]
    for metric in metrics:
        error = np.sqrt(np.mean([(own["metrics"][metric] - exact[metric]) ** 2 for own in runs]))
        assert 0.5 < np.mean([own["errors"][metric] for own in runs]) / error < 2
        assert metric != "path-length" or error < 0.6 * np.std(means) / np.sqrt(64)


def test_an_estimate_in_many_small_pieces_is_no_worse_than_plain_scaling():
    pairs = "".join(f"{2 * i} {2 * i + 1}\n" for i in range(3000))
    found = run_json("measure", "-", "--metric", "efficiency", "--sources", 512, text=pairs)
    assert found["metrics"]["efficiency"] == approx(1 / 5999, rel=0.05)


def test_rounding_is_no_signal():
    text = "".join(f"a{i} b{i} {1e-9 if i < 6 else 3}\n" for i in range(20000))
    options = ["--metric", "weighted-path-length", "--null", "weights", "--sources", "all"]
    row = run_json("test", "-", *options, "--samples", 39, text=text)["results"][0]
    assert row["verdict"] == "same in every sample"


@needs_data
def test_wealth_is_a_measurement():
    options = [STUDIES / "florentine.csv", "--attributes", STUDIES / "florentine_wealth.csv"]
    result = run_json("test", *options, "--null", "labels", "--samples", 9999, "--seed", 1)
    (row,) = result["results"]
    assert (row["metric"], row["observed"]) == ("numeric-assortativity", approx(-0.30240, abs=5e-6))
    assert (row["mean"], row["sd"]) == approx((-0.085, 0.171), abs=0.015)
    assert any("taken as numbers" in note for note in result["notes"])
    assert "as categories" in run("measure", *options, "--metric", "attribute-assortativity").stdout
    assert "Leiden" in run("measure", *options, "--metric", "modularity").stdout
    assert "fitted" in run("test", *options, "--null", "blocks", "--samples", 9).stdout


@pytest.mark.parametrize(
    ("value_of", "metric"),
    [
        (lambda v: v % 3, "attribute"),
        (lambda v: 1 + v % 17, "attribute"),
        (lambda v: 2001 + v % 4, "attribute"),
        (lambda v: (v % 2) / 2, "attribute"),
        (lambda v: f"g{v}", "attribute"),
        (lambda v: 20 + v % 16, "numeric"),
        (lambda v: v, "numeric"),
        (lambda v: (v % 3) / 2, "numeric"),
    ],
)
def test_codes_are_told_from_measurements(value_of, metric, tmp_path):
    graph = nx.karate_club_graph()
    table = attribute_table(tmp_path, "x", {v: value_of(v) for v in graph})
    options = ["test", "-", "--attributes", table, "--null", "labels", "--samples", 1]
    assert [*by_metric(run_json(*options, text=lines_of(graph)))] == [f"{metric}-assortativity"]


@pytest.mark.parametrize("directed", [False, True])
def test_numeric_assortativity_is_the_correlation_over_edges(directed, tmp_path):
    graph = nx.gnm_random_graph(40, 120, seed=2, directed=directed)
    values = {v: 1e6 + (v * 37 % 11) / 3 for v in graph if v % 9}
    pairs = [(values[u], values[v]) for u, v in graph.edges if u % 9 and v % 9]
    pairs += [] if directed else [pair[::-1] for pair in pairs]
    options = ["--attributes", attribute_table(tmp_path, "x", values), *["--directed"] * directed]
    found = run_json(
        "measure", "-", "--metric", "numeric-assortativity", *options, text=lines_of(graph)
    )
    assert found["metrics"]["numeric-assortativity"] == approx(
        np.corrcoef(np.transpose(pairs))[0, 1]
    )


def test_each_row_says_whether_it_used_the_weights():
    text = "a b 1\nb c 2\nc a 3\nc d 4\n"
    for command in (["measure", "-"], ["test", "-", "--null", "strength"]):
        options = [*command, "--metric", "efficiency,weighted-clustering"]
        assert [row["uses_weights"] for row in rows_of(*options, text=text)] == ["false", "true"]
        assert "weights were not used by efficiency," in run(*options, text=text).stdout


def test_columns_carry_the_caveats(tmp_path):
    (row, *_) = rows_of("test", EXAMPLE, "--steps", 0.1)
    assert (row["run_length"], row["shard"]) == ("too short", "")
    (row, *_) = rows_of("test", EXAMPLE, "--seed", 1, "--shard", "2/3", "--save", tmp_path / "a")
    assert (row["run_length"], row["shard"]) == ("chosen", "2 of 3")
    (row, *_) = rows_of("test", EXAMPLE, "--null", "graphon", "--samples", 3)
    assert "at most 14 steps" in row["caveat"]


@pytest.mark.parametrize("seed", range(3))
def test_labels_from_a_community_search_are_called_fitted(seed, tmp_path):
    graph = nx.gnm_random_graph(150, 500, seed=seed)
    groups = nx.community.louvain_communities(graph, seed=seed)
    table = attribute_table(tmp_path, "x", {v: i for i, own in enumerate(groups) for v in own})
    options = ["test", "-", "--attributes", table, "--samples", 99, "--seed", 1]
    rows = by_metric(run_json(*options, "--metric", "modularity", text=lines_of(graph)))
    assert "look fitted" in rows["modularity"]["caveat"] and not rows["max-modularity"]["caveat"]
    assert rows["max-modularity"]["verdict"] == "not significant"
    printed = run(*options, "--null", "labels", text=lines_of(graph)).stdout
    assert "max-modularity against degree, which is not significant" in printed


def test_labels_from_outside_the_network_are_not(tmp_path):
    planted = nx.planted_partition_graph(3, 40, 0.2, 0.05, seed=1)
    for graph, key in ((nx.karate_club_graph(), "club"), (planted, "block")):
        table = attribute_table(tmp_path, "x", nx.get_node_attributes(graph, key))
        options = ["test", "-", "--attributes", table, "--metric", "modularity", "--seed", 1]
        assert [row["caveat"] for row in rows_of(*options, text=lines_of(graph))] == [""]


def test_one_part_of_a_relative_vector_is_that_part():
    options = ["test", EXAMPLE, "--seed", 1, "--metric"]
    (part,) = run_json(*options, "small-world/sigma")["results"]
    whole = by_metric(run_json(*options, "small-world"))["small-world/sigma"]
    keys = ["metric", "observed", "mean", "p", "observed_low"]
    assert [part[key] for key in keys] == [whole[key] for key in keys]
    measured = run_json("measure", EXAMPLE, "--metric", "small-world/omega")["metrics"]
    assert [*measured] == ["small-world/omega"]


def test_a_p_beyond_every_sample_is_called_a_bound(tmp_path):
    options = ["test", EXAMPLE, "--seed", 1, "--metric", "clustering,k-core"]
    assert [row["p_is_bound"] for row in rows_of(*options)] == ["true", "false"]
    assert "clustering, so p is at most" in run(*options, "--report", tmp_path / "a.html").stdout
    assert "(corrected p at most 0.004)" in (tmp_path / "a.html").read_text()
