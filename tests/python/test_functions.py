"""Functions as metrics and nulls, columns, and messages in Python's spelling."""

import gc
import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from harness import EXAMPLE, ROOT, run_json
from pytest import approx
from scipy import sparse

import nullnet

KARATE = nx.karate_club_graph()


def both(graph):
    return {"mean": nx.average_clustering(graph), "global": nx.transitivity(graph)}


def swapped(graph, seed):
    return nx.double_edge_swap(nx.Graph(graph.edges), 200, 10000, seed=seed)


def test_a_mapping_or_a_vector_gives_a_row_for_each_part():
    plain = nullnet.test(KARATE, ["clustering", "transitivity"], samples=39, seed=1)
    functions = {"c": both, "v": lambda graph: np.array([*both(graph).values()])}
    result = nullnet.test(KARATE, functions, samples=39, seed=1)
    assert list(result) == ["c/mean", "c/global", "v/0", "v/1"]
    for name, twin in zip(result, [*plain, *plain], strict=True):
        assert result[name].values == approx(plain[twin].values)
    assert pickle.loads(pickle.dumps(result)) == result
    assert dict(nullnet.measure(KARATE, both)) == approx(
        {f"both/{k}": v for k, v in both(KARATE).items()}
    )
    swept = nullnet.sweep("gnp", nodes=20, vary={"p": [0.5]}, metrics=lambda g: [1, 2], samples=2)
    assert [point["mean"] for point in swept.points] == [1, 2]


def test_parts_that_only_samples_have_are_refused():
    with pytest.raises(ValueError, match="same parts"):
        nullnet.test(KARATE, lambda g: Counter(dict(g.degree).values()), "gnm", 9, seed=1)

    def some(graph):
        return {"a": 1, "b": 2} if graph.has_edge(0, 31) else {"a": 1}

    result = nullnet.test(KARATE, some, "gnm", 39, seed=1)
    assert result["some/b"].samples < result["some/a"].samples == 39


def test_a_function_is_a_null_that_the_seed_governs():
    result = nullnet.test(KARATE, "triangles", [swapped, "degree"], 199, seed=1)
    own, twin = result["swapped", "triangles"], result["degree", "triangles"]
    assert own.mean == approx(twin.mean, abs=twin.sd / 2) and own.sd == approx(twin.sd, rel=0.3)
    with ProcessPoolExecutor(2) as executor:
        shared = nullnet.test(KARATE, "triangles", swapped, 199, 1, executor=executor, shards=2)
    assert (shared["triangles"].values == own.values).all()


def test_a_null_gets_and_gives_the_callers_type():
    def shuffled_rows(matrix, rng):
        return rng.permuted(matrix, axis=1)

    table = np.triu(np.ones((6, 9), int))
    result = nullnet.test(table, ["nodf", "edges"], shuffled_rows, 99, seed=1)
    assert result["nodf"].verdict == "significantly high"
    assert set(result["edges"].values) == {table.sum()}


def test_a_null_that_keeps_weights_serves_weighted_metrics():
    def reweighted(graph, rng):
        weights = rng.permutation([weight for *_, weight in graph.edges(data="weight")])
        nx.set_edge_attributes(graph, dict(zip(graph.edges, weights, strict=True)), "weight")
        return graph

    result = nullnet.test(KARATE, "weighted-clustering", [reweighted, "weights"], 199, seed=1)
    own, twin = (result[null, "weighted-clustering"] for null in ("reweighted", "weights"))
    assert own.mean == approx(twin.mean, abs=twin.sd / 2)
    with pytest.raises(ValueError, match="'swapped' has no weights"):
        nullnet.test(KARATE, "weighted-clustering", swapped, 9)


def test_a_null_that_gives_no_graph_on_the_nodes_is_refused():
    with pytest.raises(TypeError, match="must return a graph"):
        nullnet.test(KARATE, "triangles", lambda graph: None)
    with pytest.raises(ValueError, match="node 'x' that the network lacks"):
        nullnet.test(KARATE, "triangles", lambda graph: nx.Graph([(0, "x")]))


def test_columns_are_the_librarys_own_memory_and_outlive_the_result():
    result = nullnet.test(EXAMPLE, per_node=True, samples=19, seed=1)
    expected = [row["mean"] for row in result.results]
    means, values = result.columns["mean"], result["clustering/AL"].values
    assert not means.flags.owndata and not means.flags.writeable and means.strides[0] > 8
    assert list(result.to_pandas()) == list(result.columns) == list(result.results[0])
    del result
    gc.collect()
    assert means.tolist() == expected and values.mean() == approx(expected[0])


def test_other_answers_pickle_whole():
    fit = nullnet.fit_blocks(KARATE, 2, seed=1)
    for answer in (fit, nullnet.measure(KARATE), nullnet.hom("K3", KARATE, per_node=True)):
        copy = pickle.loads(pickle.dumps(answer))
        assert repr(copy) == repr(answer) and copy.to_pandas().equals(answer.to_pandas())
    drawn = [nullnet.generate(own, seed=1) for own in (fit, pickle.loads(pickle.dumps(fit)))]
    assert (drawn[0].edges == drawn[1].edges).all()


def test_several_files_give_the_commands_table():
    paths = [EXAMPLE, ROOT / "tests/data/weighted.txt"]
    results = nullnet.test_files(paths, samples=19, seed=1)
    printed = run_json("test", *paths, "--samples", 19, "--seed", 1)["networks"]
    assert [own["results"] for own in results.networks] == [own["results"] for own in printed]
    assert set(results.to_pandas()["network"]) == set(map(str, paths))


@pytest.mark.parametrize(
    "options, words",
    [
        ({"stop_early": True, "sampler": "exact"}, "stop_early=True does not suit"),
        ({"samples": 0}, "samples: 0 is not a whole number"),
        ({"null": "weights"}, "add weighted=True"),
        ({"metrics": "diameter", "per_node": True}, "with per_node=True, choose"),
        ({"directed": True, "bipartite": True}, "choose one of directed=True, undirected=True"),
        ({"k": 3}, "k= is for the null models"),
    ],
)
def test_messages_spell_options_as_keywords(options, words):
    with pytest.raises(ValueError, match=words) as refusal:
        nullnet.test(EXAMPLE, **options)
    assert "--" not in str(refusal.value)


def test_notes_spell_options_as_keywords():
    result = nullnet.test(EXAMPLE, samples=9, seed=1)
    assert "Use samples=" in repr(result) and "Use samples=" in " ".join(result.notes)


def test_a_null_of_another_kind_or_shape_is_refused():
    arcs = nx.gnm_random_graph(30, 150, 1, directed=True)
    with pytest.raises(ValueError, match="gave an undirected graph"):
        nullnet.test(arcs, "reciprocity", lambda graph: nx.gnm_random_graph(30, 150))
    matrix = nx.to_numpy_array(KARATE, weight=None)
    with pytest.raises(ValueError, match="gave a directed graph"):
        nullnet.test(matrix, "edges", lambda own, rng: rng.permutation(own))
    with pytest.raises(ValueError, match="shape"):
        nullnet.test(matrix, "edges", lambda own: own[:20, :20])


@pytest.mark.parametrize("cut", [{"threshold": 0.2}, {"density": 0.1}])
def test_what_a_null_returns_is_cut_as_the_data_is(cut):
    def noise(matrix, rng):
        return np.corrcoef(rng.normal(size=(20, 40)))

    data = noise(None, np.random.default_rng(0))
    assert nullnet.test(data, "edges", noise, 99, seed=1, **cut)["edges"].mean == approx(20, abs=3)


@pytest.mark.parametrize("transpose", [False, True])
@pytest.mark.parametrize("kind", [np.array, sparse.csr_array, pd.DataFrame, "edges"])
def test_the_identity_is_a_null_of_any_table(kind, transpose):
    table = np.eye(4, 6, dtype=int) | np.eye(4, 6, 1, dtype=int) | np.eye(4, 6, 3, dtype=int)
    edges = pd.DataFrame(np.argwhere(table), columns=["plant", "pollinator"])
    data = edges if kind == "edges" else kind(table)
    result = nullnet.test(data, "nodf", lambda own: own, 9, transpose=transpose)
    assert result["nodf"].verdict == "same in every sample"


def test_a_function_of_nodes_suits_the_giant_component():
    graph = nx.gnm_random_graph(40, 35, 1)
    result = nullnet.test(graph, nx.degree, "gnm", 19, seed=1, giant=True)
    giant = max(nx.connected_components(graph), key=len)
    assert {name: row.observed for name, row in result.items()} == {
        f"degree/{node}": graph.degree(node) for node in giant
    }


def test_values_as_users_hold_them():
    square = nx.cycle_graph(4)
    for pattern in (square, [square], list(square.edges), np.array(["C4"])):
        assert list(nullnet.measure(KARATE, "subgraphs", pattern=pattern).values()) == [154]
    degrees = dict(KARATE.degree)
    for sequence in (KARATE.degree(), degrees, degrees.values(), pd.Series(degrees)):
        assert "34 nodes and 78 edges" in repr(nullnet.degrees(sequence))
    names = np.array(["gnm", "degree"]), pd.Series(["edges", "triangles"])
    shards = [nullnet.test(KARATE, names[1], names[0], 9, 1, shard=f"{i}/2") for i in (1, 2)]
    assert len(nullnet.merge(shards)) == 4


def test_a_page_names_a_pattern_without_its_folder(tmp_path):
    (tmp_path / "shape.txt").write_text("a b\nb c\nc a\n")
    result = nullnet.test(KARATE, "hom", samples=9, pattern=tmp_path / "shape.txt")
    result.report(tmp_path / "page.html")
    assert list(result) == ["hom/shape.txt"]
    assert tmp_path.name not in (tmp_path / "page.html").read_text()


def test_a_correlation_matrix_keeps_its_diagonal():
    matrix = np.corrcoef(np.random.default_rng(1).normal(size=(8, 30)))
    for given in (matrix, matrix.tolist(), pd.DataFrame(matrix)):
        assert nullnet.measure(given, np.linalg.det)["det"] == pytest.approx(np.linalg.det(matrix))
        assert (np.diag(next(nullnet.sample(given, "spectrum"))) == 1).all()
