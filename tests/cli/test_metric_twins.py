"""The published metrics against their definitions, on small random graphs."""

import numpy as np
import pytest
import twins
from harness import measure, pajek

SEEDS = range(30)


def random_matrix(seed, directed, most_nodes=12):
    random = np.random.default_rng(seed)
    nodes = random.integers(2, most_nodes + 1)
    weights = random.random(nodes) ** random.choice([0, 1])
    matrix = random.random((nodes, nodes)) < random.random() * np.add.outer(weights, weights) / 1.8
    matrix[0, 1] = True
    np.fill_diagonal(matrix, False)
    return (matrix if directed else np.triu(matrix) | np.triu(matrix).T).astype(int)


def check(expected, text, *options):
    metrics = ",".join({name.split("/")[0] for name in expected})
    measured = measure("-", metrics, *options, text=text)
    unexpected = {name: 0 for name in measured if name.startswith("motifs4/")}
    assert measured == pytest.approx(unexpected | dict(expected), rel=1e-9, abs=1e-12)


@pytest.mark.parametrize("seed", SEEDS)
def test_undirected(seed):
    matrix = random_matrix(seed, False)
    expected = twins.of_any_graph(matrix, False)
    expected |= twins.graphlets(matrix, 3) | twins.graphlets(matrix, 4)
    check(expected, pajek(matrix), "--cpu", ["auto", "portable"][seed % 2])


@pytest.mark.parametrize("seed", SEEDS)
def test_directed(seed):
    matrix = random_matrix(seed, True)
    expected = twins.of_any_graph(matrix, True) | twins.triads(matrix) | twins.motifs4(matrix)
    check(expected, pajek(matrix, True))


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_directed_triangles_among_too_many_nodes_for_a_matrix(seed):
    matrix, metrics = random_matrix(seed, True), "triads,transitivity,clustering"
    few = measure("-", metrics, text=pajek(matrix, True))
    many = measure("-", metrics, text=pajek(np.pad(matrix, (0, 800 - len(matrix))), True))
    few["clustering"] *= len(matrix) / 800
    for name in few.keys() - {"triads/003", "triads/012", "triads/102"}:
        assert many[name] == pytest.approx(few[name]), name


@pytest.mark.parametrize("seed", SEEDS)
def test_two_mode(seed):
    matrix = random_matrix(seed, False)
    rows = 1 + seed % (len(matrix) - 1)
    matrix[:rows, :rows] = matrix[rows:, rows:] = 0
    matrix[0, -1] = matrix[-1, 0] = 1
    expected = twins.of_any_graph(matrix, False, rows) | twins.of_table(matrix[:rows, rows:])
    check(expected | twins.graphlets(matrix, 4), pajek(matrix, rows=rows))


@pytest.mark.parametrize("seed", SEEDS)
def test_node_by_node(seed):
    directed = seed % 2 == 1
    matrix = random_matrix(seed, directed)
    expected = {
        f"{metric}/{node + 1}": value
        for metric, values in twins.per_node(matrix, directed).items()
        for node, value in enumerate(values)
    }
    check(expected, pajek(matrix, directed), "--per-node")


@pytest.mark.parametrize("directed", [False, True])
def test_modularity(directed, tmp_path):
    gaps = []
    for seed in SEEDS:
        matrix = random_matrix(seed, directed, most_nodes=7)
        labels = np.random.default_rng(seed).integers(0, 3, len(matrix))
        table = tmp_path / "groups.csv"
        table.write_text("node,g\n" + "".join(f"{v + 1},g{g}\n" for v, g in enumerate(labels)))
        text = pajek(matrix, directed)
        found = measure("-", "modularity,max-modularity", "--attributes", table, text=text)
        assert found["modularity"] == pytest.approx(twins.modularity(matrix, labels), abs=1e-12)
        best = max(twins.modularity(matrix, p) for p in twins.partitions(len(matrix)))
        gaps.append(best - found["max-modularity"])
    assert min(gaps) > -1e-12
    assert np.mean(np.array(gaps) < 1e-12) >= 0.85


def test_cliques_beyond_one_word_of_neighbours():
    matrix = 1 - np.eye(140, dtype=int)
    matrix[0, 1] = matrix[1, 0] = 0
    diamonds = 138 * 137 // 2
    found = measure("-", "graphlets4", text=pajek(matrix))
    assert found["graphlets4/diamond"] == diamonds
    assert found["graphlets4/clique"] == 140 * 139 * 138 * 137 // 24 - diamonds
