"""The commands hom and compare, and patterns as metrics."""

import networkx as nx
import numpy as np
import pytest
from harness import EXAMPLE, by_metric, edge_lines, lines_of, measure, run, run_json
from pytest import approx

PAW = edge_lines("01 12 02 23")


@pytest.mark.parametrize(
    ("pattern", "host", "options", "count"),
    [
        ("C4", "01 12 02", [], 18),
        ("K3", "01 02 03 12 13 23", [], 24),
        ("C5", "02 03 04 12 13 14", [], 0),
        ("K2", "01 12 02", [], 6),
        ("K3", "01", [], 0),
        ("K3", "01 12 02 23", ["--induced"], 1),
        ("P3", "01 12 02 23", ["--induced"], 2),
        ("P3", "01 12 02 23", ["--subgraphs"], 5),
        ("a - b, b - c", "01 12 02 23", ["--subgraphs"], 5),
        ("1-2-3-1", "01 12 02 23", ["--subgraphs"], 1),
        ("0->1, 2<-1", "01 12 02 23", ["--directed"], 3),
    ],
)
def test_known_counts(pattern, host, options, count):
    assert run_json("hom", pattern, "-", *options, text=edge_lines(host))["count"] == str(count)


def test_density_frequency_and_roots():
    found = run_json("hom", "S2", "-", "--per-node", text=PAW)
    assert (found["count"], found["density"], found["frequency"]) == ("18", 18 / 64, 18 / 4)
    assert [root["count"] for root in found["per_node"]] == ["4", "4", "9", "1"]
    assert measure("-", "hom/S2", "--per-node", text=PAW)["hom/S2/2"] == 9


def test_a_pattern_from_a_file(tmp_path):
    (tmp_path / "paw.txt").write_text(PAW)
    counts = [run_json("hom", name, EXAMPLE)["count"] for name in (tmp_path / "paw.txt", "paw")]
    assert counts[0] == counts[1] != "0"


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["K11", EXAMPLE], 2, "from 1 to 10 nodes"),
        (["K33", EXAMPLE], 2, "K3,3"),
        (["0-1-2-3-4-5-6-7-8-9-10", EXAMPLE], 2, "from 1 to 10 nodes"),
        (["0-0", EXAMPLE], 2, "loop"),
        (["0-", EXAMPLE], 2, "neither a file nor a pattern"),
        (["0>1", EXAMPLE], 1, "--directed"),
        (["K3", EXAMPLE, "--directed"], 1, "--undirected"),
        (["C7", EXAMPLE, "--induced"], 2, "up to 6 nodes"),
        (["K3", "missing.txt"], 1, "neither a file nor a formula"),
        (["K3", "x-y"], 1, "graphon must be"),
        (["K3"], 2, "PATTERN FILE"),
    ],
)
def test_refusals(arguments, status, words):
    assert words in run("hom", *arguments, status=status).stderr


@pytest.mark.release_only
def test_a_hopeless_pattern_is_refused_and_can_be_estimated():
    text = lines_of(nx.gnp_random_graph(400, 0.5, seed=1))
    assert "--samples" in run("hom", "petersen", "-", text=text, status=1).stderr
    assert (
        "--samples"
        in run("hom", "K10", "-", text=lines_of(nx.complete_graph(200)), status=1).stderr
    )
    found = run_json("hom", "petersen", "-", "--samples", 20000, "--seed", 1, text=text)
    assert found["density"] == approx(0.5**15, rel=0.15)
    assert 0 < found["error"] < 0.02 * found["density"]


@pytest.mark.release_only
def test_long_counts_are_shared_among_threads():
    graph = nx.gnm_random_graph(900, 9000, seed=1)
    cube = np.linalg.matrix_power(nx.to_numpy_array(graph), 3)
    for threads in (1, 2):
        found = run_json("hom", "C6", "-", "--threads", threads, "--per-node", text=lines_of(graph))
        assert int(found["count"]) == (cube * cube).sum()


@pytest.mark.parametrize(
    ("pattern", "formula", "density"),
    [
        ("K2", "x*y", 1 / 4),
        ("K3", "x*y", 1 / 27),
        ("petersen", "x*y", 4**-10),
        ("C4", "exp(-(x+y))", ((1 - np.exp(-2)) / 2) ** 4),
        ("K4", "(x<0.5)==(y<0.5)", 1 / 8),
    ],
)
def test_graphon_densities(pattern, formula, density):
    assert run_json("hom", pattern, formula)["density"] == approx(density, rel=1e-9)


def test_graphon_errors_cover_the_truth():
    step = run_json("hom", "K2", "x+y<0.37")
    assert abs(step["density"] - 0.37**2 / 2) < step["error"] < 0.002
    dense = run_json("hom", "K7", "abs(x-y)", "--seed", 1)
    assert dense["estimate"] and 0 < dense["error"] < dense["density"] / 10


def test_graphon_degrees_grids_and_samples(tmp_path):
    points = run_json("hom", "K2", "x*y")["degree_function"]
    assert [point["degree"] for point in points] == approx([point["x"] / 2 for point in points])
    (tmp_path / "grid.txt").write_text("0.8 0.1\n0.1 0.4\n")
    found = run_json("hom", "K3", tmp_path / "grid.txt", "--grid")
    assert found["density"] == approx((0.8**3 + 0.4**3 + 3 * 0.01 * 1.2) / 8)
    sampled = run_json("hom", "K3", "x*y", "--samples", 50000, "--seed", 1)
    assert abs(sampled["density"] - 1 / 27) < 3 * sampled["error"] < 0.002


def test_patterns_are_metrics():
    census = measure(EXAMPLE, "graphlets4,induced")
    shapes = {"path": "P4", "star": "S3", "cycle": "C4", "paw": "paw", "clique": "K4"}
    assert all(census[f"graphlets4/{a}"] == census[f"induced/{b}"] for a, b in shapes.items())
    options = ["--metric", "subgraphs/K3,hom/K2,3,triangles", "--seed", 1, "--samples", 99]
    rows = by_metric(run_json("test", EXAMPLE, *options))
    assert rows["subgraphs/K3"]["mean"] == rows["triangles"]["mean"]
    assert rows["hom/K2,3"]["observed"] == int(run_json("hom", "K2,3", EXAMPLE)["count"])


def test_compare(tmp_path):
    assert run_json("compare", EXAMPLE, EXAMPLE)["distance"] == 0
    constants = run_json("compare", "0.5", "0.2")
    assert (constants["distance"], constants["scaled_distance"]) == approx((0.3, 0), abs=1e-12)
    assert len(constants["profile"]) == 9
    run("generate", "graphon", "x*y", "--nodes", 300, "--seed", 1, "--output", tmp_path / "g.txt")
    near, far = (run_json("compare", tmp_path / "g.txt", w)["distance"] for w in ("x*y", "0.25"))
    assert near < 0.04 < far
