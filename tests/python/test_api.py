"""The package's functions against the commands, and Python's own conveniences."""

import json
import os
import pickle
import signal
import threading
import time

import networkx as nx
import numpy as np
import pytest
from harness import EXAMPLE, run, run_json
from pytest import approx

import nullnet

KARATE = nx.karate_club_graph()


def test_the_main_job_equals_the_command():
    result = nullnet.test(EXAMPLE, metrics=["clustering"], null="degree", samples=999, seed=7)
    assert result.to_dict() == run_json("test", EXAMPLE, "--metric", "clustering", "--seed", 7)
    assert repr(result) + "\n" == run("test", EXAMPLE, "--metric", "clustering", "--seed", 7).stdout
    row = result["clustering"]
    assert (row.p, row.values.shape, row.values[24:].mean()) == (0.002, (999,), approx(row.mean))
    assert result.to_pandas().loc[0, "z"] == row.z
    copy = pickle.loads(pickle.dumps(result))
    assert copy == result and (copy["clustering"].values == row.values).all()


def test_several_nulls_need_naming():
    result = nullnet.test(EXAMPLE, "triangles", ["gnm", "degree"], samples=9, stop_early=False)
    assert list(result) == [("gnm", "triangles"), ("degree", "triangles")]
    with pytest.raises(KeyError, match="name the null"):
        result["triangles"]


def test_other_functions_equal_their_commands():
    assert dict(nullnet.measure(EXAMPLE)) == run_json("measure", EXAMPLE)["metrics"]
    assert nullnet.hom("C5", EXAMPLE).count == int(run_json("hom", "C5", EXAMPLE)["count"])
    assert nullnet.degrees([3, 3, 2, 2], count=True).log10_count == 0
    assert nullnet.degrees(nx.DiGraph([(0, 1), (1, 2), (2, 0)]), count=True).log10_count == approx(
        np.log10(2)
    )
    assert nullnet.compare(EXAMPLE, 0.1).distance == run_json("compare", EXAMPLE, 0.1)["distance"]
    lines = run("sample", EXAMPLE, "--samples", 3, "--seed", 1).stdout.splitlines()
    for graph, line in zip(nullnet.sample(EXAMPLE, samples=3, seed=1), lines, strict=True):
        assert set(map(frozenset, graph.named_edges())) == set(
            map(frozenset, json.loads(line)["edges"])
        )
    for model in ("blocks", "overlap", "graphon"):
        fit = getattr(nullnet, f"fit_{model}")(EXAMPLE, seed=1)
        assert fit.log_likelihood == run_json("fit", model, EXAMPLE, "--seed", 1)["log_likelihood"]
        assert len(pickle.loads(pickle.dumps(fit)).to_pandas()) == fit.sizes.sum()


def test_patterns_and_graphons_as_objects():
    assert nullnet.hom(nx.complete_graph(3), KARATE, subgraphs=True).count == 45
    assert nullnet.hom("K2", KARATE, per_node=True).per_node[33] == {
        "node": 33,
        "count": 17,
        "rounded": False,
        "density": 0.5,
    }
    assert nullnet.hom("K3", lambda x, y: x * y).density == approx(1 / 27)
    assert nullnet.compare(np.eye(2), 1 - np.eye(2), grid=True).squared_distance == approx(0.5)
    assert list(nullnet.measure(KARATE, "hom", pattern=["K2,3", "K2"])) == ["hom/K2,3", "hom/K2"]


def test_generating_and_fitting(tmp_path):
    graph = nullnet.generate("blocks", sizes=[40, 60], matrix=[[0.5, 0.02], [0.02, 0.4]], seed=1)
    fit = nullnet.fit_blocks(graph, attribute="block", seed=1)
    assert (fit.k, fit.nmi, fit.labels[0], fit.matrix.shape) == (2, 1, 1, (2, 2))
    assert list(nullnet.generate(fit).nodes) == list(range(100))
    fit.save(tmp_path / "fit.json")
    assert (nullnet.load(tmp_path / "fit.json").matrix == fit.matrix).all()
    assert nullnet.compare(fit, tmp_path / "fit.json").squared_distance == 0
    by_function, by_formula = (
        nullnet.generate("graphon", w, nodes=50, seed=1) for w in (min, "min(x,y)")
    )
    assert (by_function.edges == by_formula.edges).all()
    assert nullnet.generate("configuration", [4, 4], seed=1).to_networkx().number_of_edges() == 4


def test_a_function_is_a_metric():
    result = nullnet.test(
        KARATE, ["transitivity", nx.transitivity, lambda g: None], samples=49, seed=1
    )
    assert list(result) == ["transitivity", "transitivity_2", "lambda"]
    assert result["transitivity_2"].values == approx(result["transitivity"].values)
    assert result["lambda"].p is None
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_function_sees_weights_only_if_every_sample_has_them():
    weight = {"weight": lambda graph: graph.size("weight")}
    assert nullnet.test(KARATE, weight, samples=9)["weight"].observed == 78
    assert set(nullnet.test(KARATE, weight, "weights", samples=9)["weight"].values) == {231}


def test_exceptions_reach_the_caller():
    def fails_on_samples(graph):
        return 1 / nx.utils.edges_equal(graph.edges, KARATE.edges)

    with pytest.raises(ZeroDivisionError):
        nullnet.test(KARATE, fails_on_samples, threads=2)
    with pytest.raises(TypeError):
        nullnet.measure(KARATE, lambda graph: object())
    with pytest.raises(ValueError, match="there is no metric 'clusters'"):
        nullnet.test(KARATE, "clusters")
    with pytest.raises(TypeError, match="no option 'sample'"):
        nullnet.test(KARATE, sample=5)


def test_a_long_call_releases_the_gil_shows_progress_and_stops():
    stages = []

    def interrupt():
        while not stages:
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        nullnet.test(KARATE, samples=10**7, progress=lambda *report: stages.append(report))
    assert stages[0][0] == "degree" and 0 < stages[0][1] < stages[0][2] == 10**7


def test_saving_resuming_and_merging(tmp_path):
    options = {"metrics": ["clustering", nx.density], "null": "gnp", "seed": 1}
    whole = nullnet.test(KARATE, samples=30, **options)
    nullnet.test(KARATE, samples=10, **options).save(tmp_path / "run.json")
    with pytest.raises(ValueError, match="'density' is not built in"):
        nullnet.test(KARATE, resume=tmp_path / "run.json")
    assert nullnet.test(KARATE, samples=30, resume=tmp_path / "run.json", **options) == whole
    assert nullnet.load(tmp_path / "run.json") == whole
    halves = [nullnet.test(KARATE, samples=30, shard=f"{i}/2", **options) for i in (2, 1)]
    assert nullnet.merge(*halves) == whole


def test_results_carry_the_figures_of_their_page(tmp_path):
    import networkx

    result = nullnet.test(networkx.karate_club_graph(), ["clustering"], samples=99)
    result.report(tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert result.figures["degree-clustering"] in page
    assert result.figures["degree-clustering"] in result._repr_html_()
    assert f"seed={result.seed})" in page
    assert "adjacency" in nullnet.fit_blocks(networkx.karate_club_graph()).figures


def test_a_sweep_takes_functions_as_metrics():
    def links(graph):
        return len(graph.edges)

    swept = nullnet.sweep("gnp", nodes=30, vary={"p": [0.1, 0.5]}, metrics=["edges", links], seed=1)
    table = swept.to_pandas().pivot(index="value", columns="metric", values="mean")
    assert list(table["edges"]) == list(table["links"]) == pytest.approx([43.5, 217.5], rel=0.05)
