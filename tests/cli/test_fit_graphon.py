"""Network histograms, and distances between graphons."""

import json
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from harness import DATA, needs_data, pajek, run, run_json
from pytest import approx
from scipy.special import xlogy

STEPS = "0.1+0.5*((x<0.3)==(y<0.3))+0.2*(x<0.3)*(y<0.3)"
RING = "0.3+0.2*cos(2*pi*(x-y))"


def fit(source, *options, text=None):
    return run_json("fit", "graphon", source, "--seed", 1, *options, text=text)


def likelihood(matrix, blocks):
    members = np.array([np.isin(range(len(matrix)), block) for block in blocks], int)
    ends, sizes = members @ matrix @ members.T, members.sum(1)
    pairs = np.outer(sizes, sizes) - np.diag(sizes)
    return (xlogy(ends, ends / pairs) + xlogy(pairs - ends, 1 - ends / pairs)).sum() / 2


def assignments(nodes, sizes):
    if not sizes:
        yield []
    for block in combinations(nodes, sizes[0]) if sizes else []:
        for rest in assignments([v for v in nodes if v not in block], sizes[1:]):
            yield [block, *rest]


@pytest.mark.parametrize("sizes", [[4, 4], [4, 5], [3, 3, 3], [2, 3, 3]])
def test_the_exhaustive_search_tries_every_assignment(sizes):
    matrix = nx.to_numpy_array(nx.gnp_random_graph(sum(sizes), 0.45, seed=len(sizes)))
    found = fit("-", "--k", len(sizes), text=pajek(matrix))
    best = max(likelihood(matrix, blocks) for blocks in assignments(range(len(matrix)), sizes))
    assert (found["method"], sorted(found["sizes"])) == ("exhaustive", sizes)
    assert found["log_likelihood"] == approx(best)
    labels = np.array([*found["labels"].values()])
    assert likelihood(matrix, [np.flatnonzero(labels == b) for b in range(len(sizes))]) == approx(
        best
    )


@pytest.mark.parametrize("seed", range(20))
def test_exchanges_reach_the_exhaustive_optimum(seed):
    nodes, k = [(12, 3), (14, 2), (11, 4), (12, 4)][seed % 4]
    text = pajek(nx.to_numpy_array(nx.gnp_random_graph(nodes, 0.4, seed=seed)))
    found = [fit("-", "--k", k, "--method", m, text=text) for m in ("exchange", "exhaustive")]
    assert found[0]["log_likelihood"] == approx(found[1]["log_likelihood"])


@pytest.mark.release_only
@pytest.mark.parametrize("formula", ["exp(-(x+y))", STEPS, RING])
def test_the_error_falls_below_a_tenth_of_the_variance(formula, tmp_path):
    graph, saved = tmp_path / "graph.txt", tmp_path / "fit.json"
    errors = []
    for nodes in (500, 4000):
        run("generate", "graphon", formula, "--nodes", nodes, "--seed", 1, "--output", graph)
        fit(graph, "--save", saved)
        errors.append(run_json("compare", saved, formula, "--size", 2)["scaled_squared_distance"])
    variance = run_json("compare", "1", formula, "--size", 2)["scaled_squared_distance"]
    assert errors[1] < min(errors[0], variance / 10)


def test_blocks_are_in_a_readable_order():
    def matrix_of(formula):
        text = run("generate", "graphon", formula, "--nodes", 600, "--seed", 1).stdout
        return np.array(fit("-", "--k", 8, text=text)["matrix"])

    assert (np.diff(matrix_of("exp(-(x+y))").mean(0)) < 0).all()
    assert np.diag(matrix_of(RING), 1).min() > 0.38


@needs_data
def test_the_published_bandwidths():
    assert fit(DATA / "networks" / "polblogs_olhede_wolfe.txt")["sizes"] == [72] * 17
    assert max(fit(DATA / "networks" / "karate.gml")["sizes"]) == 9


@pytest.mark.parametrize(
    ("first", "second", "distance"),
    [
        ("1,0/0,1", "0,1/1,0", 0.5),
        ("0.9,0.1,0.3/0.1,0.5,0.2/0.3,0.2,0.7", "0.5,0.1,0.2/0.1,0.9,0.3/0.2,0.3,0.7", 0),
        ("x*y", "(1-x)*(1-y)", 0),
        ("x*y", "0.25", 1 / 9 - 1 / 16),
        ("abs(2*x-1)*abs(2*y-1)", "x*y", 0),
    ],
)
def test_squared_distances(first, second, distance):
    found = run_json("compare", first, second, "--size", 2)["squared_distance"]
    assert found == approx(distance, abs=1e-5)


def test_a_saved_graphon_gives_graphs_of_any_size(tmp_path):
    text = run("generate", "graphon", "x*y", "--nodes", 200, "--seed", 1).stdout
    fit("-", "--save", tmp_path / "fit.json", text=text)
    density = run_json("hom", "K2", tmp_path / "fit.json")["density"]
    drawn = run("generate", tmp_path / "fit.json", "--nodes", 900, "--to", "jsonl", "--seed", 1)
    assert len(json.loads(drawn.stdout)["edges"]) / (450 * 899) == approx(density, rel=0.1)


@pytest.mark.parametrize(
    "peak",
    [
        lambda x, y: (abs(x - 0.4) < 0.01) & (abs(y - 0.4) < 0.01),
        lambda x, y: (abs(np.minimum(x, y) - 0.3) < 0.015) & (abs(np.maximum(x, y) - 0.7) < 0.015),
    ],
)
def test_a_narrow_peak_is_fitted(peak):
    random = np.random.default_rng(1)
    places = random.random(1000)
    chances = 0.03 + 0.6 * peak(places[:, None], places)
    matrix = np.triu(random.random(chances.shape) < chances, 1)
    found = fit("-", text=pajek((matrix + matrix.T).astype(int)))
    labels = [*found["labels"].values()]
    errors = np.array(found["matrix"])[labels][:, labels] - chances
    assert np.mean(errors**2) < chances.var() / 10


@pytest.mark.release_only
def test_a_narrow_peak_is_generated():
    peak = "(abs(min(x,y)-0.31)<0.002)*(abs(max(x,y)-0.77)<0.002)"
    text = run("generate", "graphon", peak, "--nodes", 10000, "--seed", 1).stdout
    assert len([line for line in text.splitlines() if len(line.split()) == 2]) == approx(
        1600, rel=0.5
    )
