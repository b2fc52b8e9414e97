"""A function of the caller's, and a graph that was read earlier, are treated as the data is."""

import os
import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor

import networkx as nx
import numpy as np
import pytest
from harness import EXAMPLE
from pytest import approx

import nullnet


def total_weight(graph):
    return graph.size("weight")


def mean_length(graph):
    return nx.average_shortest_path_length(graph, weight="length")


def with_lengths():
    graph = nx.karate_club_graph()
    nx.set_edge_attributes(graph, {(u, v): 10 + u * v for u, v in graph.edges}, "length")
    return graph


@pytest.mark.parametrize("nulls", [["degree", "strength"], ["strength", "degree"]])
def test_one_null_does_not_hide_the_weights_from_another(nulls):
    graph = nx.karate_club_graph()
    both = nullnet.test(graph, [total_weight], nulls, 9, seed=1)
    for result in (both, pickle.loads(pickle.dumps(both))):
        for null, total in (("degree", 78), ("strength", total_weight(graph))):
            row = result[null, "total_weight"]
            assert (row.observed, row.mean, row.uses_weights) == (total, total, null == "strength")


def test_a_metric_sees_the_callers_edge_attributes_or_is_refused():
    graph = with_lengths()
    assert nullnet.measure(graph, [mean_length])["mean_length"] == approx(mean_length(graph))
    row = nullnet.test(graph, [mean_length], "weights", 9)["mean_length"]
    assert row.observed == approx(mean_length(graph))
    with pytest.raises(ValueError, match="edge attribute 'length'"):
        nullnet.test(graph, [mean_length], "connected", 9)
    assert nullnet.test(graph, [nx.transitivity], samples=9)["transitivity"].sd > 0


def test_a_metric_gets_each_samples_own_giant():
    graph = nx.relabel_nodes(nx.gnm_random_graph(60, 45, seed=1), lambda v: f"n{v}")
    nx.set_node_attributes(graph, {v: v for v in graph}, "own")

    def size(giant):
        assert all(
            giant.degree[v] == graph.degree[v] == giant.degree[own] for v, own in giant.nodes("own")
        )
        return len(giant)

    result = nullnet.test(graph, [size, "giant"], samples=20, seed=1, giant=True)
    assert result["size"].sd > 0 and (result["size"].values == result["giant"].values).all()


def noise():
    return np.corrcoef(np.random.default_rng(1).normal(size=(30, 20)))


@pytest.mark.parametrize(
    ("source", "reading", "null"),
    [
        (nx.gnm_random_graph(60, 45, seed=1), {"giant": True}, "degree"),
        (noise(), {"density": 0.1, "giant": True}, None),
        (noise(), {"threshold": 0}, None),
        (nx.configuration_model([6] * 20, seed=1), {}, "configuration"),
    ],
)
def test_reading_first_or_sharing_out_changes_nothing(source, reading, null):
    options = {"null": null, "samples": 20, "seed": 1}
    direct = nullnet.test(source, **reading, **options)
    assert nullnet.test(nullnet.read(source, **reading), **options) == direct
    with ProcessPoolExecutor(1) as pool:
        assert nullnet.test(source, **reading, **options, executor=pool, shards=2) == direct


def test_attributes_in_memory_do_not_lose_the_rest_of_a_file(tmp_path):
    graph = nx.gnm_random_graph(60, 45, seed=1)
    nx.write_edgelist(graph, tmp_path / "a.txt", data=False)
    options = {"giant": True, "samples": 20, "seed": 1}
    sides = {"side": {str(v): v % 2 for v in graph}}
    assert nullnet.test(tmp_path / "a.txt", attributes=sides, **options) == nullnet.test(
        tmp_path / "a.txt", **options
    )


def test_the_guard_protects_python_too(tmp_path):
    network, saved = shutil.copy(EXAMPLE, tmp_path), tmp_path / "run.json"
    short, fit = nullnet.test(network, samples=9), nullnet.fit_blocks(network, 2)
    nullnet.test(network, samples=99, save=saved)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for call in [
        lambda: nullnet.write(network, os.path.relpath(network)),
        lambda: nullnet.test(network, save=network),
        lambda: nullnet.test(nx.karate_club_graph(), report=network),
        lambda: nullnet.test(network, samples=9, save=saved),
        lambda: short.save(network),
        lambda: short.save(saved),
        lambda: short.report(network),
        lambda: fit.save(saved),
    ]:
        with pytest.raises(ValueError, match="force"):
            call()
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    short.save(saved, force=True)
    assert nullnet.load(saved) == short


def test_a_result_that_cannot_be_stored_comes_with_the_exception():
    with pytest.raises(OSError, match="cannot write") as caught:
        nullnet.test(EXAMPLE, seed=1, save="/dev/full")
    assert caught.value.result == nullnet.test(EXAMPLE, seed=1)
