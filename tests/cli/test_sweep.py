"""Experiments on random graphs, against theory."""

import itertools
import math

import networkx as nx
import pytest
from harness import run, run_json
from pytest import approx


def points(*arguments):
    found = run_json("sweep", *arguments, "--seed", 1)["points"]
    return {(point["value"], point["metric"]): point for point in found}


@pytest.mark.release_only
def test_the_share_with_no_isolated_node_at_the_threshold():
    found = points("gnp", "--nodes", 1000, "--vary", "c=0", "--samples", 20000)
    none, isolated = found[0, "no-isolated"], found[0, "isolated"]
    assert none["theory"] == approx(0.3752, abs=5e-5)
    assert none["mean"] == approx(0.3752, abs=3 * none["error"])
    assert none["error"] == approx(math.sqrt(0.3752 * 0.6248 / 20000), rel=0.02)
    assert none["limit"] == found[0, "connected"]["limit"] == approx(math.exp(-1))
    assert isolated["theory"] == approx(1000 * (1 - math.log(1000) / 1000) ** 999)


def test_theory_matches_an_enumeration():
    pairs, p = list(itertools.combinations(range(5), 2)), 0.4
    law = []
    for present in itertools.product([0, 1], repeat=len(pairs)):
        graph = nx.empty_graph(5)
        graph.add_edges_from(itertools.compress(pairs, present))
        law.append((p ** sum(present) * (1 - p) ** present.count(0), nx.number_of_isolates(graph)))
    first, second = (sum(chance * count**power for chance, count in law) for power in (1, 2))
    metrics = "isolated,no-isolated,edges,triangles"
    found = points(
        "gnp", "--nodes", 5, "--vary", "p=0,0.4,1", "--metric", metrics, "--samples", 2000
    )
    none = found[p, "no-isolated"]
    assert none["theory"] == approx(sum(chance for chance, count in law if count == 0))
    assert (none["lower_bound"], none["upper_bound"]) == approx((1 - first, 1 - first**2 / second))
    for point in found.values():
        assert point["mean"] == approx(point["theory"], abs=4 * point["error"] + 1e-9)


@pytest.mark.parametrize(("options", "limit"), [([], 1 / 27), (["--rho", 0.125], 1 / 216)])
def test_densities_converge_to_the_graphon(options, limit):
    found = points("graphon", "x*y", "--vary", "nodes=4,150", "--pattern", "K3", *options)
    small, large = found[4, "hom-density/K3"], found[150, "hom-density/K3"]
    assert large["limit"] == approx(limit, rel=1e-4)
    assert small["mean"] < 0.8 * limit
    assert large["mean"] == approx(limit, rel=0.06)


@pytest.mark.parametrize(
    ("arguments", "edges"),
    [
        (["gnm", "--nodes", 20, "--vary", "edges=10:40:3:log"], [10, 20, 40]),
        (["graphon", "0.5-{a}", "--nodes", 10, "--vary", "a=-0.5,0.5"], [45, 0]),
        (["blocks", "--sizes", "3,4", "--between", 0, "--vary", "within=0:1:2"], [0, 9]),
        (["chung-lu", "--nodes", 8, "--distribution", "table:{q},0", "--vary", "q=1"], [0]),
    ],
)
def test_any_parameter_varies(arguments, edges):
    assert [at["mean"] for at in points(*arguments, "--metric", "edges").values()] == edges


def test_a_value_does_not_depend_on_threads_or_on_the_other_values():
    model = ["pa", "--nodes", 40, "--metric", "small-world/sigma,clustering", "--samples", 30]
    alone = points(*model, "--vary", "degree=3", "--threads", 1)
    assert alone.items() <= points(*model, "--vary", "degree=2:4:3", "--threads", 3).items()
    assert alone[3, "small-world/sigma"]["mean"] > 1.1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "say what varies"),
        (["--vary", "q=1,2"], "'q' cannot vary"),
        (["--vary", "p=0:1"], "FROM:TO:COUNT"),
        (["--vary", "p=0.5,2"], "(at p = 2)"),
        (["--vary", "c=-9"], "not from 0 to 1"),
        (["--vary", "nodes=5", "--p", 0.1], "do not also give it"),
    ],
)
def test_mistakes_are_named(arguments, message):
    assert message in run("sweep", "gnp", "--nodes", 10, *arguments, status=2).stderr


@pytest.mark.release_only
def test_recovery_of_blocks_begins_at_the_threshold():
    model = ["blocks", "--nodes", 3000, "--k", 2, "--degree", 8, "--samples", 5]
    below, above = points(*model, "--vary", "signal=0.7,1.7").values()
    assert (below["metric"], below["limit"], above["limit"]) == ("recovery", 0, None)
    assert (below["signal"], above["signal"]) == approx((0.7, 1.7))
    assert below["mean"] < 0.01
    assert above["mean"] == approx(0.35, abs=0.07)


def test_the_signal_of_blocks_that_avoid_each_other():
    model = ["blocks", "--nodes", 300, "--k", 3, "--between", 0.04, "--samples", 2]
    (point,) = points(*model, "--vary", "within=0.01").values()
    degree, contrast = 100 * (0.01 + 2 * 0.04), (0.01 - 0.04) / (0.01 + 2 * 0.04)
    assert point["signal"] == approx(degree * contrast**2)
