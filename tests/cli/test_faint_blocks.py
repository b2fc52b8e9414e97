"""Blocks near the threshold of detection, and the confidence in their labels."""

import networkx as nx
import numpy as np
import pytest
from harness import EXAMPLE, by_metric, lines_of, pajek, run, run_json
from planted import sparse_blocks, true_beliefs
from scipy.optimize import linear_sum_assignment

pytestmark = pytest.mark.release_only


def fit(text, *options):
    return run_json("fit", "blocks", "-", "--seed", 1, *options, text=text)


def labels_of(found):
    return np.array([-1 if block is None else block for block in found["labels"].values()])


@pytest.mark.parametrize(
    ("k", "degree", "options"),
    [
        (2, 5, {}),
        (3, 10, {}),
        (4, 8, {}),
        (2, 6, {"tail": 1.5}),
        (4, 8, {"tail": 2}),
        (3, 6, {"apart": True}),
        (3, 8, {"kind": "directed"}),
        (3, 8, {"kind": "two-mode"}),
    ],
)
def test_faint_blocks_are_found_as_well_as_with_the_true_parameters(k, degree, options):
    model = sparse_blocks(15000, k, degree, 1.5, **options)
    found = fit(model.text())
    assert found["k"] == k
    best = model.nmi(true_beliefs(model, sweeps=30).argmax(1))
    assert model.nmi(labels_of(found)) > max(best - 0.02, 0.03)


@pytest.mark.parametrize(
    ("nodes", "k", "degree", "signal", "tail", "options"),
    [
        (20000, 4, 8, 1.5, None, []),
        (20000, 8, 12, 1.5, None, []),
        (20000, 3, 8, 2.5, 2, []),
        (20000, 3, 8, 1.6, None, ["--method", "plain"]),
        (20000, 3, 8, 1.6, None, ["--method", "regularised", "--k", 3]),
        (3000, 3, 8, 0.5, None, ["--k", 3]),
    ],
)
def test_confidence_is_the_chance_of_being_right(nodes, k, degree, signal, tail, options):
    right, confidence = [], []
    for seed in range(3):
        model = sparse_blocks(nodes, k, degree, signal, tail=tail, seed=seed)
        found = fit(model.text(), *options)
        labels = labels_of(found)
        shared = np.zeros((k + 1, k))
        np.add.at(shared, (labels, model.blocks), 1)
        names = linear_sum_assignment(-shared[:k])[1]
        right += [*(names[labels] == model.blocks)]
        confidence += found["confidence"].values()
    right, confidence = np.array(right), np.array(confidence, float)
    fifths = [np.minimum(confidence // 0.2, 4) == fifth for fifth in range(5)]
    errors = [right[own].mean() - confidence[own].mean() for own in fifths if own.sum() > 2000]
    assert errors
    assert np.abs(errors).max() < 0.03


def giant_of(graph):
    return graph.subgraph(max(nx.connected_components(graph), key=len))


def power_law(seed):
    weights = 1 + np.random.default_rng(seed).pareto(1.1, 1000)
    return nx.expected_degree_graph(8 * weights / weights.mean(), seed, selfloops=False)


@pytest.mark.parametrize(
    ("generate", "options"),
    [
        (lambda seed: nx.gnp_random_graph(40, 0.12, seed), []),
        (lambda seed: nx.gnp_random_graph(100, 0.5, seed), []),
        (lambda seed: nx.gnm_random_graph(5000, 20000, seed), []),
        (lambda seed: giant_of(nx.gnm_random_graph(3000, 2300, seed)), []),
        (power_law, []),
        (lambda seed: nx.barabasi_albert_graph(2000, 2, seed), []),
        (lambda seed: nx.barabasi_albert_graph(500, 1, seed), []),
        (lambda seed: nx.gnm_random_graph(500, 2000, seed, directed=True), ["--directed"]),
        (lambda seed: nx.gnm_random_graph(500, 1500, seed).to_directed(), ["--directed"]),
    ],
)
def test_no_blocks_are_seen_in_noise(generate, options):
    assert sum(fit(lines_of(generate(seed)), *options)["k"] > 1 for seed in range(20)) <= 1


def test_faint_blocks_in_a_dense_graph():
    chances = 0.45 + 0.11 * np.eye(3)
    graph = nx.stochastic_block_model([200] * 3, chances.tolist(), seed=1)
    assert fit(pajek(nx.to_numpy_array(graph)))["k"] == 3


def test_many_clear_blocks():
    model = sparse_blocks(15000, 150, 20, 9)
    found = fit(model.text())
    assert found["k"] == 150
    assert model.nmi(labels_of(found)) > 0.99


@pytest.mark.parametrize("k", [3, 12, 20, 40])
def test_kernels_do_not_change_beliefs(k):
    text = sparse_blocks(60 * k, k, 12, 3, kind="directed").text()
    assert fit(text, "--k", k) == fit(text, "--k", k, "--cpu", "portable")


def test_evidence_is_put_in_words_and_set_against_a_null():
    assert "is moderate" in run("fit", "blocks", EXAMPLE, "--seed", 1).stdout
    noise = sparse_blocks(600, 2, 8, 0).text()
    assert "no evidence" in run("fit", "blocks", "-", "--k", 2, "--seed", 1, text=noise).stdout
    options = ["--metric", "block-evidence", "--samples", 99, "--tail", "high", "--seed", 1]
    for text, p in ((noise, 1), (sparse_blocks(600, 2, 8, 2).text(), 0.01)):
        assert by_metric(run_json("test", "-", *options, text=text))["block-evidence"]["p"] == p
