"""Tests on executors give the numbers of one process."""

import os
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import networkx as nx
import pytest
from harness import DATA, EXAMPLE, needs_data, run_json

import nullnet


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_standard_executors(pool, tmp_path):
    graph = nx.karate_club_graph()
    options = {"metrics": ["modularity", nx.transitivity], "samples": 60, "seed": 1}
    options["attributes"] = {"club": nx.get_node_attributes(graph, "club")}
    whole = nullnet.test(graph, threads=2, **options)
    with pool(2) as executor:
        shared = nullnet.test(
            graph, executor=executor, shards=3, threads=2, save=tmp_path / "run.json", **options
        )
    assert shared.to_dict() == whole.to_dict() == nullnet.load(tmp_path / "run.json").to_dict()


@needs_data
def test_a_worker_reads_the_graph_as_the_command_does():
    path = DATA / "networks" / "celegansneural.gml"
    with ProcessPoolExecutor(2) as executor:
        result = nullnet.test(path, samples=20, seed=1, giant=True, executor=executor, shards=2)
    assert result.to_dict() == nullnet.test(path, samples=20, seed=1, giant=True).to_dict()
    printed = run_json("test", path, "--samples", 20, "--seed", 1, "--giant")
    assert result.results == printed["results"] and result.graph == printed["graph"]


@pytest.mark.release_only
def test_dask_even_when_a_worker_is_killed(tmp_path):
    from distributed import Client, LocalCluster

    mark = tmp_path / "killed"

    def dies_once(graph):
        if not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return len(graph.edges)

    expected = run_json("test", EXAMPLE, "--metric", "clustering,edges", "--seed", 7)
    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
        Client(cluster) as client,
    ):
        options = {"seed": 7, "executor": client.get_executor()}
        assert nullnet.test(EXAMPLE, ["clustering", "edges"], **options).to_dict() == expected
        survived = nullnet.test(EXAMPLE, ["clustering", dies_once], **options)
    assert mark.exists()
    assert survived.results[0] == expected["results"][0]
