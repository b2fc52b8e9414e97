"""Fitting block models, and testing against them."""

import json

import networkx as nx
import numpy as np
import pytest
from harness import DATA, EXAMPLE, by_metric, edge_lines, lines_of, needs_data, pajek, run, run_json
from pytest import approx
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

NETWORKS = DATA / "networks"


def fit(source, *options, text=None):
    return run_json("fit", "blocks", source, "--seed", 1, *options, text=text)


def planted(rates, size, kind="undirected", tail=0, seed=1):
    """An adjacency matrix, and the block of each node. Two modes each have every block."""
    random = np.random.default_rng(seed)
    blocks = np.repeat(np.arange(len(rates)), size)
    weights = np.minimum(1 + tail * random.pareto(1.5, len(blocks)), 12)
    chances = np.outer(weights, weights) / weights.mean() ** 2 * np.array(rates)[blocks][:, blocks]
    matrix = (random.random(chances.shape) < chances).astype(int)
    if kind == "two-mode":
        return np.block([[0 * matrix, matrix], [matrix.T, 0 * matrix]]), np.tile(blocks, 2)
    np.fill_diagonal(matrix, 0)
    return (matrix if kind == "directed" else np.triu(matrix) + np.triu(matrix).T), blocks


def text_of(matrix, kind="undirected"):
    return pajek(matrix, kind == "directed", len(matrix) // 2 * (kind == "two-mode"))


def agreement(found, blocks):
    pairs = [(blocks[int(v) - 1], b) for v, b in found["labels"].items() if b is not None]
    return normalized_mutual_info_score(*zip(*pairs, strict=True))


ASSORTATIVE = 0.01 + 0.2 * np.eye(5)
CYCLIC = 0.01 + 0.2 * np.roll(np.eye(3), 1, axis=0)


@pytest.mark.parametrize(
    ("rates", "kind", "tail", "options"),
    [
        (ASSORTATIVE, "undirected", 1, []),
        (ASSORTATIVE, "undirected", 0, ["--method", "plain"]),
        (ASSORTATIVE, "undirected", 0, ["--method", "spectral"]),
        (ASSORTATIVE, "undirected", 1, ["--method", "regularised"]),
        (0.21 - 0.2 * np.eye(3), "undirected", 0, []),
        (0.21 - 0.2 * np.eye(3), "undirected", 0, ["--method", "spectral"]),
        (0.2 * np.eye(20), "undirected", 0, []),
        ([[0.3, 0.1], [0.1, 0.0333]], "undirected", 0, ["--method", "plain"]),
        (CYCLIC, "directed", 1, []),
        (CYCLIC, "directed", 0, ["--method", "plain"]),
        (ASSORTATIVE, "two-mode", 1, []),
        (ASSORTATIVE, "two-mode", 0, ["--method", "plain"]),
    ],
)
def test_planted_blocks_are_found(rates, kind, tail, options):
    matrix, blocks = planted(rates, 100, kind, tail)
    found = fit("-", *options, text=text_of(matrix, kind))
    assert found["k"] == len(rates)
    assert agreement(found, blocks) > 0.9


@pytest.mark.release_only
@pytest.mark.parametrize(
    "model",
    [
        ["gnp", "--nodes", 1000, "--p", 0.003],
        ["chung-lu", "--nodes", 1000, "--distribution", "power-law:2.2,2,300"],
    ],
)
def test_random_graphs_have_one_block(model):
    texts = (run("generate", *model, "--seed", seed).stdout for seed in range(100))
    assert sum(fit("-", text=text)["k"] == 1 for text in texts) >= 98


@pytest.mark.parametrize("kind", ["undirected", "directed", "two-mode"])
@pytest.mark.parametrize("method", ["spectral", "regularised"])
def test_the_spectrum_is_that_of_the_dense_matrix(kind, method):
    matrix = planted([[0.3, 0.02, 0.1], [0.02, 0.02, 0.4], [0.1, 0.4, 0.05]], 40, kind)[0]
    found = fit("-", "--k", 3, "--method", method, "--embedding", text=text_of(matrix, kind))
    table = matrix[:120, 120:] if kind == "two-mode" else matrix
    tau = table.sum() / 120 * (method == "regularised")
    scaled = table / np.sqrt(np.outer(table.sum(1) + tau, table.sum(0) + tau))
    left, values, _ = np.linalg.svd(scaled)
    signs = np.sign(np.diag(left.T @ scaled @ left)) if kind == "undirected" else 1
    assert found["spectrum"][:3] == approx((signs * values)[:3], abs=1e-4)
    assert found["gap"] == approx(values[2] - values[3], abs=0.005)
    embedding = np.array([*found["embedding"].values()])[:120, :3]
    assert abs(embedding.T @ left[:, :3]) == approx(np.eye(3), abs=1e-3)


def test_components_and_isolated_nodes():
    graph = nx.disjoint_union_all([nx.complete_graph(6)] * 4 + [nx.empty_graph(3)])
    for options in ([], ["--method", "spectral", "--k", 4]):
        found = fit("-", *options, text=pajek(nx.to_numpy_array(graph)))
        assert found["matrix"] == np.eye(4).tolist()
        assert [*found["labels"].values()][24:] == [None] * 3
        assert found["log_likelihood"] == approx(0, abs=0.05)


def test_the_matrix_counts_pairs_rightly():
    found = fit("-", "--k", 2, text=edge_lines("01 12 02 34 45 35 23"))
    assert found["matrix"] == [[1, 1 / 9], [1 / 9, 1]]


@pytest.mark.parametrize("k", [2, 7, 20])
def test_a_given_number_of_blocks_is_kept(k):
    for graph in (nx.gnp_random_graph(60, 0.1, seed=1), nx.star_graph(19), nx.complete_graph(20)):
        assert len(set(fit("-", "--k", k, text=lines_of(graph))["labels"].values())) == k


@pytest.mark.parametrize("kind", ["undirected", "directed", "two-mode"])
@pytest.mark.release_only
def test_a_saved_fit_gives_its_likelihood_and_its_law(kind, tmp_path):
    matrix = planted(3 * ASSORTATIVE[:2, :2], 12, kind, tail=1)[0]
    text, saved = text_of(matrix, kind), tmp_path / "fit.json"
    found = fit("-", "--k", 2, "--save", saved, text=text)
    labels, theta = (np.array([*found[key].values()], float) for key in ("labels", "theta"))
    labels = np.nan_to_num(labels).astype(int)
    odds = np.outer(theta, [*(found["in_theta"] or found["theta"]).values()])
    odds *= np.array(found["rates"])[labels][:, labels] * (1 - np.eye(len(matrix)))
    if kind == "two-mode":
        odds[:, :24] = odds[24:] = 0
        odds += odds.T
    chances, share = odds / (1 + odds), 1 if kind == "directed" else 0.5
    assert chances.sum(1) == approx(matrix.sum(1), rel=0.01)
    likelihood = share * np.log(np.where(matrix, chances, 1 - chances)).sum()
    assert found["log_likelihood"] == approx(likelihood, rel=1e-4)

    draws, counts = 150, np.zeros_like(chances)
    for seed in range(draws):
        drawn = json.loads(run("generate", "fit", saved, "--to", "jsonl", "--seed", seed).stdout)
        np.add.at(counts, tuple(np.array(drawn["edges"], int).T - 1), 1)
    assert drawn["nodes"] == found["nodes"]
    counts = counts if kind == "directed" else counts + counts.T
    free = (chances > 0.02) & (chances < 0.98)
    errors = (counts - draws * chances)[free] ** 2 / (draws * chances * (1 - chances))[free]
    assert errors.mean() == approx(1, abs=0.25)
    assert not counts[chances == 0].any()


def test_agreement_with_an_attribute(tmp_path):
    states = fit(EXAMPLE)["nodes"]
    (tmp_path / "a.csv").write_text("node,letter\n" + "".join(f"{s},{s[0]}\n" for s in states))
    found = fit(EXAMPLE, "--attributes", tmp_path / "a.csv")
    pair = [s[0] for s in states], [*found["labels"].values()]
    assert found["nmi"] == approx(normalized_mutual_info_score(*pair))
    assert found["ari"] == approx(adjusted_rand_score(*pair))


@pytest.mark.release_only
def test_blocks_explain_planted_clustering_and_not_a_lattice(tmp_path):
    matrix, blocks = planted(ASSORTATIVE, 60)
    table = tmp_path / "a.csv"
    table.write_text("node,g\n" + "".join(f"{v + 1},g{b}\n" for v, b in enumerate(blocks)))
    options = ["test", "-", "--metric", "transitivity", "--seed", 1, "--samples", 199, "--null"]
    for more in ([], ["--attributes", table]):
        result = run_json(*options, "degree,blocks", *more, text=text_of(matrix))
        assert [row["verdict"] for row in result["results"]] == [
            "significantly high",
            "not significant",
        ]
        assert result["nulls"][1]["blocks"] == 5
        assert result["nulls"][1]["most_blocks"] == (5 if more else 16)
    lattice = lines_of(nx.triangular_lattice_graph(15, 30)).replace(", ", "_")
    for null in ("blocks", "graphon"):
        assert by_metric(run_json(*options, null, text=lattice))["transitivity"]["p"] == 0.01


def test_threads_and_kernels_do_not_change_a_fit():
    model = ["blocks", "--nodes", 3000, "--k", 6, "--within", 0.12, "--between", 0.015, "--seed", 1]
    text = run("generate", *model).stdout
    first = fit("-", "--threads", 1, text=text)
    assert first == fit("-", "--threads", 2, "--cpu", "portable", text=text)


@needs_data
def test_real_networks_under_one_set_of_defaults():
    def errors(name, *options):
        found = fit(NETWORKS / name, "--k", 2, *options)
        read = run("convert", NETWORKS / name, "--to", "jsonl", *options).stdout
        sides = np.array(json.loads(read)["attributes"]["value"], int)
        wrong = (sides != [*found["labels"].values()]).sum()
        return min(wrong, len(sides) - wrong)

    assert errors("polblogs.gml.gz", "--undirected", "--giant") <= 58
    assert errors("adjnoun.gml") <= 12
    assert fit(NETWORKS / "adjnoun.gml")["k"] == 2
    assert fit(NETWORKS / "football.gml", "--k", 12, "--attribute", "value")["nmi"] >= 0.9


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["block", EXAMPLE], 2, "blocks, overlap, graphon"),
        (["blocks", EXAMPLE, "--method", "magic"], 2, "corrected, plain"),
        (["blocks", EXAMPLE, "--k", 50], 2, "at most 49"),
        (["blocks", EXAMPLE, "--bandwidth", 5], 2, "graphon"),
        (["blocks", EXAMPLE, "--save", "/nowhere/fit.json"], 1, "/nowhere"),
        (["graphon", EXAMPLE, "--directed"], 1, "--undirected"),
        (["graphon", EXAMPLE, "--method", "exhaustive"], 1, "limited"),
    ],
)
def test_refusals(arguments, status, words):
    assert words in run("fit", *arguments, status=status).stderr
